// From a case to the request that it makes.
import { faultIn } from "./api.js";
import { RANKS } from "./cards.js";
import { questionIn } from "./documents.js";
import { amount, flag, percent, wholeNumber } from "./figures.js";
import { seatsIn } from "./seats.js";
import { cardsIn, handIn } from "./typed-cards.js";

// A rank goes as an object, which no platform's own card names can be taken for.
const cut = (text) => (text === "none" ? null : RANKS.includes(text) ? { rank: text } : text);

// Only the fields that are filled in, each read by its own function.
const filled = (form, readers) => Object.fromEntries(Object.entries(readers)
  .filter(([name]) => form.text(name))
  .map(([name, read]) => [name, read(form.text(name))]));

const ABOUT_THE_CASE = { id: String, note: String, message: String };

function table(form) {
  // The service would take today's rules, and a complaint is about the past.
  if (form.variant.changes_at && !form.text("at")) throw faultIn("at", "Say when it was played, as this variant's rules have changed over time.");
  const cuts = { wild_joker: cut, second_wild_joker: cut, open_card: String };
  return { ...filled(form, { variant: String, at: String, ...cuts }), rules: form.houseRules.changed };
}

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
  const forAReport = ["note", "message"].find((name) => form.text(name));
  if (forAReport && !Object.keys(ruling).length) throw faultIn(forAReport, "A hand has a report only with the platform's ruling. Enter the ruling, or clear this text.");
  if (!Object.keys(ruling).length) return { ...asked("validate", { ...filled(form, { id: String }), ...hand }), role };
  return asked("audit", { ...filled(form, { ...ABOUT_THE_CASE, point_value: amount }), hand, role, ...loser, ruling });
}

async function ofDeal(form) {
  const [players, figures] = await seatsIn(form);
  const deal = { ...table(form), ...filled(form, { point_value: amount, rake_percent: percent, void: flag }), players };
  const ruling = { ...filled(form, { winner: String }), ...figures };
  if (!Object.keys(ruling).length) return asked("settle_deal", { ...filled(form, ABOUT_THE_CASE), ...deal });
  return asked("audit", { ...filled(form, ABOUT_THE_CASE), deal, ruling });
}

const parted = (text, between) => text.split(between).map((part) => part.trim()).filter(Boolean);

// As a record with no moves, which has reports and receipts like any other.
async function ofSeeds(form) {
  const [holder, { groups, cards: held = groups?.flat() }] = [form.text("holder"), await cardsIn(form, "held")];
  if (held && !holder) throw faultIn("holder", "Say whose cards these are.");
  const shuffle = filled(form, { server_seed: String, commitment: String, client_seeds: (text) => parted(text, "\n") });
  const players = parted(form.text("seated"), ",");
  const hands = held && { hands: { [holder]: held } };
  return asked("replay", { ...table(form), ...filled(form, { first_player: String }), players, shuffle, ...hands, moves: [] });
}

export const questionOf = async (form) => ({ hand: ofHand, deal: ofDeal, seeds: ofSeeds, document: () => questionIn(form.fields.text.value, form.text("receipt")) })[form.mode](form);
