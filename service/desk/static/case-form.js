// The form that holds one case: which of its parts are shown, and its contents as plain data.
import { face, RANKS, SUITS } from "./cards.js";
import { setUpDeck } from "./deck.js";
import { byId, title } from "./dom.js";
import { HouseRules, RULE } from "./house-rules.js";
import { showAsRead } from "./reading.js";
import { FEWEST_SEATS, outcomeChoices, seatCount, seatUpTo } from "./seats.js";

const EVERY_CARD = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => [rank + face(rank, suit).pip, rank + suit]));

// A choice that is not on offer is added, so that it is judged or refused but never swapped.
function choose(field, value) {
  if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(title(value), value));
  field.value = value;
}

function offer(select, choices) {
  const chosen = select.value;
  const offered = JSON.stringify(choices);
  if (select.dataset.offered === offered) return;
  select.dataset.offered = offered;
  select.replaceChildren(...choices.map(([label, value]) => new Option(label, value)));
  choose(select, chosen);
}

export class CaseForm {
  constructor(element, catalogue) {
    this.element = element;
    this.fields = element.elements;
    this.variants = new Map(catalogue.variants.map((variant) => [variant.name, variant]));
    this.houseRules = new HouseRules(catalogue);
    this.fields.variant.append(...catalogue.variants.map(({ name }) => new Option(title(name), name)));
    this.forgetEdits = setUpDeck(this.fields.cards);
    showAsRead(this.fields.cards, byId("as-read"));
    element.addEventListener("input", ({ target }) => this.refresh(target === this.fields.variant));
    for (const [id, step] of [["add-seat", 1], ["remove-seat", -1]]) {
      byId(id).addEventListener("click", () => {
        seatUpTo(seatCount() + step);
        element.dispatchEvent(new Event("input"));
      });
    }
  }

  get mode() {
    return this.fields.mode.value;
  }

  get variant() {
    return this.variants.get(this.fields.variant.value) ?? this.variants.get("points");
  }

  refresh(isNewVariant) {
    const { variant } = this;
    if (isNewVariant) this.houseRules.showFor(variant);
    const rules = this.houseRules.inForce;
    const holds = new Set([this.mode, ...variant.hand_fields, ...Object.entries({
      typed: this.mode !== "document",
      declarer: this.fields.role.value !== "loser",
      loser: this.fields.role.value === "loser",
      deal_show: rules.deal_show,
      unsubmitted: rules.unsubmitted_hand === "full_count",
      wild: rules.wild_ranks > 0,
      second: rules.wild_ranks > 1,
      money: variant.has_point_value,
      lay_offs: variant.outcomes.includes("knock"),
    }).filter(([, is]) => is).map(([name]) => name)]);
    for (const part of this.element.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").every((name) => holds.has(name));

    const cuts = [["Choose…", ""], ...(rules.neighbour_jokers ? EVERY_CARD : RANKS.map((rank) => [rank, rank])), ["Printed joker", "JK"]];
    offer(this.fields.wild_joker, [...cuts, ["None", "none"]]);
    offer(this.fields.second_wild_joker, [...cuts, ["Still closed", "none"]]);
    for (const select of byId("seats").querySelectorAll("select")) offer(select, outcomeChoices(variant.outcomes));
    this.fields.role.options[1].text = `Claimed to ${variant.declares}`;
    byId("add-seat").disabled = seatCount() >= rules.max_players;
    byId("remove-seat").disabled = seatCount() <= FEWEST_SEATS;
    byId("rules-changed").textContent = this.houseRules.summary && `(${this.houseRules.summary})`;
  }

  // Nothing that is hidden changes the answer.
  text(name) {
    const field = this.fields[name];
    return field.closest("[hidden]") ? "" : field.value.trim();
  }

  get contents() {
    const typed = [...new FormData(this.element)].filter(([name, value]) => typeof value === "string" && value && !name.startsWith(RULE));
    const rules = [...this.houseRules.typed].map(([name, text]) => [RULE + name, text]);
    return { seats: seatCount(), ...Object.fromEntries([...typed, ...rules]) };
  }

  fill({ seats = FEWEST_SEATS, ...contents }) {
    this.element.reset();
    this.forgetEdits();
    seatUpTo(0);
    seatUpTo(Math.min(Number(seats), 6));
    const given = Object.entries(contents);
    this.houseRules.typed = new Map(given.filter(([name]) => name.startsWith(RULE)).map(([name, text]) => [name.slice(RULE.length), text]));
    choose(this.fields.variant, contents.variant ?? "points");
    this.refresh(true);
    for (const [name, value] of given) {
      const field = this.fields.namedItem(name);
      if (field && field.type !== "file" && !name.startsWith(RULE)) choose(field, value);
    }
    this.refresh(false);
    for (const box of this.element.querySelectorAll("textarea")) box.dispatchEvent(new Event("input"));
  }
}
