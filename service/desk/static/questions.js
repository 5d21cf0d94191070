// From a case to the request that it makes.
import { faultIn } from "./api.js";
import { RANKS } from "./cards.js";
import { questionIn } from "./documents.js";
import { amount, percent, wholeNumber } from "./figures.js";
import { seatsIn } from "./seats.js";
import { cardsIn, handIn } from "./typed-cards.js";

const flag = (text) => text === "true";
// A rank goes as an object, which no platform's own card names can be taken for.
const cut = (text) => (text === "none" ? null : RANKS.includes(text) ? { rank: text } : text);

// Only the fields that are filled in, each read by its own function.
const filled = (form, readers) => Object.fromEntries(Object.entries(readers)
  .filter(([name]) => form.text(name))
  .map(([name, read]) => [name, read(form.text(name))]));

const table = (form) => ({
  ...filled(form, { variant: String, wild_joker: cut, second_wild_joker: cut, open_card: String }),
  rules: form.houseRules.changed,
});

function asked(operation, sent) {
  return { operation, sent, body: JSON.stringify(sent) };
}

async function ofHand(form) {
  const role = form.text("role");
  if (!role) throw faultIn("role", "Say first what this player did. It decides what the hand costs.");
  const melds = await cardsIn(form, "table_melds");
  const hand = {
    ...table(form),
    ...(form.text("lay_offs") ? await handIn(form, "cards", "lay_offs") : { text: form.text("cards") }),
    ...(role === "loser" && form.variant.hand_fields.includes("may_discard") && { may_discard: false }),
    ...filled(form, { may_discard: flag, taken_from_waste: String, table_melds: () => melds.groups ?? [melds.cards] }),
  };
  const ruling = filled(form, { valid: flag, points: wholeNumber });
  const loser = filled(form, { had_turn: flag, submitted: flag });
  if (Object.values(loser).includes(false) && !("points" in ruling)) throw faultIn("points", "Enter the points charged. What this loser pays is not what the hand alone costs.");
  if (!Object.keys(ruling).length) return { ...asked("validate", { ...filled(form, { id: String }), ...hand }), role };
  return asked("audit", { ...filled(form, { id: String, note: String, point_value: amount }), hand, role, ...loser, ruling });
}

async function ofDeal(form) {
  const [players, figures] = await seatsIn(form);
  const deal = { ...table(form), ...filled(form, { point_value: amount, rake_percent: percent, void: flag }), players };
  const ruling = { ...filled(form, { winner: String }), ...figures };
  if (!Object.keys(ruling).length) return asked("settle_deal", { ...filled(form, { id: String }), ...deal });
  return asked("audit", { ...filled(form, { id: String, note: String }), deal, ruling });
}

export const questionOf = async (form) => ({ hand: ofHand, deal: ofDeal, document: () => questionIn(form.fields.text.value, form.text("receipt")) })[form.mode](form);
