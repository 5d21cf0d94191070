// The form that holds one case: which of its parts are shown, and its contents as plain data.
import { face, RANKS, SUITS } from "./cards.js";
import { byId, title } from "./dom.js";
import { isAPage } from "./pasted.js";
import { Errors } from "./errors.js";
import { HouseRules, RULE } from "./house-rules.js";
import { addPickers } from "./picker.js";
import { addSeat, canPutBack, emptySeats, FEWEST_SEATS, outcomeChoices, putBack, removeLast, seatCount } from "./seats.js";

const EVERY_CARD = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => [rank + face(rank, suit).pip, rank + suit]));

// What these mean depends on the variant, so a change of variant empties them.
const OF_ONE_VARIANT = /^(table_melds|taken_from_waste|may_discard|open_card|(players\/\d+\/)?lay_offs)$/;
const PAYS_MORE_THAN_THE_HAND = ["marriage_value", "marriage_value_extra", "card_value", "card_value_extra", "max_total_loss"];

// A choice that is not on offer is added, so that it is judged or refused but never swapped.
function choose(field, value) {
  if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(title(value), value));
  field.value = value;
}

// What was chosen for another variant, and is not on offer in this one, is dropped.
function offer(select, choices) {
  const chosen = choices.some(([, value]) => value === select.value) ? select.value : "";
  const offered = JSON.stringify(choices);
  if (select.dataset.offered === offered) return;
  select.dataset.offered = offered;
  select.replaceChildren(...choices.map(([label, value]) => new Option(label, value)));
  select.value = chosen;
}

export class CaseForm {
  constructor(element, catalogue) {
    this.element = element;
    this.fields = element.elements;
    this.variants = new Map(catalogue.variants.map((variant) => [variant.name, variant]));
    this.languages = catalogue.languages;
    this.hasReceipts = catalogue.has_signing_key;
    this.houseRules = new HouseRules(catalogue);
    this.errors = new Errors(this);
    this.fields.variant.append(...catalogue.variants.map(({ name }) => new Option(title(name), name)));
    addPickers(element);
    element.addEventListener("input", ({ target }) => (target === this.fields.variant ? this.changeVariant() : this.refresh()));
    for (const [id, act] of [["add-seat", addSeat], ["remove-seat", removeLast], ["put-back", putBack]]) {
      byId(id).addEventListener("click", () => {
        act();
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

  // Then what a player won or lost in all is not what the hand was charged.
  get paysMoreThanTheHand() {
    return PAYS_MORE_THAN_THE_HAND.some((name) => this.houseRules.mayHold(name));
  }

  changeVariant() {
    this.wereRulesCleared ||= this.houseRules.typed.size > 0;
    this.houseRules.typed.clear();
    this.houseRules.showFor(this.variant);
    for (const field of [...this.fields].filter(({ name }) => OF_ONE_VARIANT.test(name))) {
      field.value = "";
      field.dispatchEvent(new Event("refill"));
    }
    this.refresh();
  }

  refresh() {
    const { variant } = this;
    const [isLoser, isGin] = [this.fields.role.value === "loser", variant.outcomes.includes("knock")];
    this.houseRules.playedAt = Date.parse(this.fields.at.value.match(/^\s*(\d{4}-\d\d-\d\d)/)?.[1]);
    this.houseRules.offerFor(this.mode === "document" ? "hand" : this.mode, this.mode === "hand" ? this.fields.role.value : "");
    const may = (name, test) => this.houseRules.mayHold(name, test);
    const holds = new Set([this.mode, ...variant.hand_fields, ...Object.entries({
      typed: this.mode !== "document",
      cards: this.mode === "hand" || this.mode === "deal",
      // A newer report is signed itself, and needs no receipt beside it.
      old_page: isAPage(this.fields.text.value) && !/name="rummy-seal"|class="receipt"/.test(this.fields.text.value),
      has_charge: !isGin, // One hand of gin has none, as that takes both.
      priced: this.mode === "deal" || (!isGin && Boolean(this.fields.points.value || (!isLoser && this.fields.valid.value))),
      staked: Boolean(this.fields.point_value.value),
      ruled: this.mode === "deal" || !(isGin && isLoser),
      declarer: !isLoser,
      loser: isLoser,
      may_lay_off: isGin === isLoser, // In gin only the defender does, and in basic rummy a loser no longer can.
      in_all: this.paysMoreThanTheHand,
      hand_alone: !this.paysMoreThanTheHand,
      deal_show: may("deal_show"),
      unsubmitted: may("unsubmitted_hand", (value) => value === "full_count"),
      upcard: may("oklahoma") || may("spade_doubles"),
      wild: may("wild_ranks"),
      second: may("wild_ranks", (count) => count > 1),
      dated: variant.changes_at,
      money: variant.has_point_value,
    }).filter(([, is]) => is).map(([name]) => name)]);
    for (const part of this.element.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").every((name) => holds.has(name));

    const cuts = [["Choose…", ""], ...(may("neighbour_jokers") ? EVERY_CARD : RANKS.map((rank) => [rank, rank])), ["Printed joker", "JK"]];
    offer(this.fields.wild_joker, [...cuts, ["None", "none"]]);
    offer(this.fields.second_wild_joker, [...cuts, ["Still closed", "none"]]);
    for (const select of byId("seats").querySelectorAll("[data-name=outcome]")) offer(select, outcomeChoices(variant.outcomes));
    this.fields.role.options[1].text = variant.declares === "show" ? "Declared (showed)" : `Claimed to ${variant.declares}`;
    const hasRoom = may("max_players", (most) => !(seatCount() >= most));
    byId("add-seat").disabled = !hasRoom;
    byId("put-back").hidden = !canPutBack() || !hasRoom;
    byId("remove-seat").disabled = seatCount() <= FEWEST_SEATS;
    const said = this.houseRules.summary || (this.wereRulesCleared ? "put back to this variant's own" : "");
    byId("rules-changed").textContent = said && `(${said})`;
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

  // Gives the names that no field has, as a link may be misspelt.
  fill({ seats = FEWEST_SEATS, ...contents }) {
    this.element.reset();
    this.wereRulesCleared = false;
    emptySeats(Math.min(Number(seats), 6));
    const given = Object.entries(contents);
    this.houseRules.typed = new Map(given.filter(([name]) => name.startsWith(RULE)).map(([name, text]) => [name.slice(RULE.length), text]));
    choose(this.fields.variant, contents.variant ?? "points");
    this.houseRules.showFor(this.variant);
    this.refresh();
    for (const [name, value] of given) {
      const field = this.fields.namedItem(name);
      if (field && field.type !== "file" && !name.startsWith(RULE)) choose(field, value);
    }
    this.refresh();
    for (const box of this.element.querySelectorAll("[data-cards]")) box.dispatchEvent(new Event("refill"));
    return Object.keys(contents).filter((name) => !name.startsWith(RULE) && !this.fields.namedItem(name));
  }
}
