// From a case to the request that it makes, and from a fault in that back to its field.
import { faultIn } from "./api.js";
import { RANKS } from "./cards.js";
import { questionIn } from "./documents.js";
import { wholeNumber } from "./house-rules.js";
import { cardsIn, seatsIn } from "./seats.js";
import { inPlainWords, whereIn } from "./words.js";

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
    text: form.text("cards"),
    ...(role === "loser" && form.variant.hand_fields.includes("may_discard") && { may_discard: false }),
    ...filled(form, { may_discard: flag, taken_from_waste: String, table_melds: () => melds.groups ?? [melds.cards] }),
  };
  const ruling = filled(form, { valid: flag, points: wholeNumber });
  const loser = filled(form, { had_turn: flag, submitted: flag });
  if (Object.values(loser).includes(false) && !("points" in ruling)) throw faultIn("points", "Enter the points charged. What this loser pays is not what the hand alone costs.");
  if (!Object.keys(ruling).length) return { ...asked("validate", { ...filled(form, { id: String }), ...hand }), role };
  return asked("audit", { ...filled(form, { id: String, note: String, point_value: String }), hand, role, ...loser, ruling });
}

async function ofDeal(form) {
  const [players, points] = await seatsIn(form);
  const deal = { ...table(form), ...filled(form, { point_value: String, rake_percent: String, void: flag }), players };
  const ruling = { ...filled(form, { winner: String }), ...(points && { points }) };
  if (!Object.keys(ruling).length) return asked("settle_deal", { ...filled(form, { id: String }), ...deal });
  return asked("audit", { ...filled(form, { id: String, note: String }), deal, ruling });
}

export const questionOf = async (form) => ({ hand: ofHand, deal: ofDeal, document: () => questionIn(form.text("text")) })[form.mode](form);

function fieldAt(form, pointer) {
  const [first, second, third] = pointer.split("/").slice(1).map(decodeURIComponent).filter((step, at) => at || !["hand", "deal", "ruling"].includes(step));
  if (first === "rules") return `rules/${second}`;
  if (form.mode === "hand") return ["text", "groups"].includes(first) ? "cards" : first;
  if (first === "points") return `${[...form.fields].find((field) => /\/id$/.test(field.name) && field.value.trim() === second)?.name.slice(0, -3) ?? `players/${second - 1}`}/points`;
  return first === "players" ? `players/${second}/${{ groups: "cards", undefined: "outcome" }[third] ?? third}` : first;
}

// The field to blame, if there is one, and what to say beside it.
export function placed(form, error) {
  const said = inPlainWords(error);
  if (!error.pointer) return [form.fields.namedItem(error.field ?? ""), said];
  if (form.mode === "document") return [form.fields.text, error.pointer === "#" ? said : `At ${whereIn(error.pointer)}: ${said}`];
  const field = form.fields.namedItem(fieldAt(form, error.pointer) ?? "");
  return [field?.closest("[hidden]") ? null : field, said];
}
