// The form for one hand: what it shows, the request that it makes, and the link that refills it.
import { RANKS } from "./cards.js";
import { setUpDeck } from "./deck.js";
import { byId, title } from "./dom.js";
import { HouseRules, wholeNumber } from "./house-rules.js";

const CUTS = ["wild_joker", "second_wild_joker"];
const IN_A_LINK = ["variant", ...CUTS, "cards", "table_melds", "may_discard", "taken_from_waste", "role", "valid", "points", "point_value"];

export class HandForm {
  constructor(form, { variants, settings }) {
    this.form = form;
    this.fields = form.elements;
    this.variants = new Map(variants.map(({ name, rules }) => [name, rules]));
    this.handFields = new Map(variants.map(({ name, hand_fields }) => [name, hand_fields]));
    this.houseRules = new HouseRules(form, settings);
    this.fields.variant.append(...variants.map(({ name }) => new Option(title(name), name)));
    for (const [name, none] of [[CUTS[0], "None"], [CUTS[1], "Still closed"]]) {
      const ranks = RANKS.map((rank) => new Option(rank, rank));
      this.fields[name].append(new Option("Choose…", ""), ...ranks, new Option("Printed joker", "JK"), new Option(none, "none"));
    }
    setUpDeck(this.fields.cards);
    form.addEventListener("input", ({ target }) => this.refresh(target === this.fields.variant));
    this.refresh(true);
  }

  refresh(newVariant) {
    if (newVariant) this.houseRules.startFrom(this.variants.get(this.fields.variant.value) ?? {});
    const rules = this.houseRules.inForce;
    const shown = { wild: rules.wild_ranks > 0, second: rules.wild_ranks > 1 };
    for (const name of this.handFields.get(this.fields.variant.value) ?? []) shown[name] = true;
    for (const part of this.form.querySelectorAll("[data-when]")) part.hidden = !shown[part.dataset.when];
    const changed = this.houseRules.changedFields.length;
    byId("rules-changed").textContent = changed ? `(${changed} changed)` : "";
  }

  text(name) {
    const field = this.fields[name];
    return field.closest("[data-when][hidden]") ? "" : field.value.trim();
  }

  // Only the fields that are filled in, each read by its own function.
  filled(readers) {
    return Object.fromEntries(Object.entries(readers)
      .filter(([name]) => this.text(name))
      .map(([name, read]) => [name, read(this.text(name))]));
  }

  get request() {
    const [flag, cut] = [(text) => text === "true", (text) => (text === "none" ? null : RANKS.includes(text) ? { rank: text } : text)];
    const cards = this.text("cards");
    const hand = {
      rules: { ...this.houseRules.changed, ...this.houseRules.unknown },
      text: cards,
      ...this.filled({
        variant: String,
        wild_joker: cut,
        second_wild_joker: cut,
        may_discard: flag,
        taken_from_waste: String,
        table_melds: (text) => text.split("|").filter((meld) => meld.trim()),
      }),
    };
    const ruling = this.filled({ valid: flag, points: wholeNumber });
    if (!Object.keys(ruling).length) return { operation: "validate", body: JSON.stringify(hand) };
    const audit = { hand, ruling, ...this.filled({ role: String, point_value: String, note: String }) };
    return { operation: "audit", body: JSON.stringify(audit) };
  }

  // Where an error belongs, and how to say it to someone who has never seen the API.
  place({ pointer, code, detail }) {
    const [first, second] = pointer.replace(/^#\/?(hand\/|ruling\/)?/, "").split("/");
    const name = { text: "cards", rules: `rules/${second}` }[first] ?? first;
    const field = this.fields.namedItem(name) ?? this.fields.cards;
    return [field, code === "required" && field.tagName === "SELECT" ? "Choose one." : detail];
  }

  get fragment() {
    const names = [...IN_A_LINK.filter((name) => this.text(name)), ...this.houseRules.changedFields];
    return new URLSearchParams(names.map((name) => [name, this.text(name)])).toString();
  }

  fill(values) {
    const given = new URLSearchParams(values);
    const set = (name) => {
      const [field, value] = [this.fields.namedItem(name), given.get(name)];
      // A choice that is not on offer is added, so that it is judged or refused but never swapped.
      if (field?.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
      if (field) field.value = value;
      else this.houseRules.keepUnknown(name, value);
    };
    this.form.reset();
    if (given.has("variant")) set("variant");
    this.refresh(true);
    for (const name of given.keys()) set(name);
    this.refresh(false);
    byId("ruling-holder").open = given.has("valid") || given.has("points");
  }
}
