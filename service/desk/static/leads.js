// Where a result says that something is missing, or names a turn, a button leads there.
import { askDrawn, Problem } from "./api.js";
import { button, el } from "./dom.js";
import { leadTo, nameOf } from "./errors.js";
import { seatOf } from "./seats.js";
import { setUpSteps } from "./steps.js";

// For each gap, the field that fills it: in the form as a whole, or else in the player's seat.
const FIELDS = {
  no_point_value: ["point_value"],
  rake_not_stated: ["rake_percent"],
  had_turn_not_stated: ["had_turn", "outcome"],
  submitted_not_stated: ["submitted"],
  drop_not_stated: [null, "outcome"],
  groups_not_stated: ["cards", "cards"],
  hand_not_stated: ["cards", "cards"],
  winner_not_stated: ["winner", "way"],
  charge_not_stated: ["points", "points"],
  amount_not_stated: [null, "amount"],
  receipt: ["receipt"],
};

function fieldFor(form, { gap, player }) {
  const [ofTheForm, ofASeat] = FIELDS[gap] ?? [];
  const fields = [ofTheForm, `players/${seatOf(form, player)}/${ofASeat}`].map((name) => form.fields.namedItem(name ?? ""));
  return fields.find((field) => field && !field.closest("[hidden]"));
}

// The hand becomes the first seat. Another deal's seats are left in the browser's history.
// With value cards a seat takes its points in all, which the hand's own charge is not.
function toADeal(form) {
  const ofALoser = form.text("had_turn") === "false" ? "in_play+" : "in_play";
  const outcome = form.text("role") === "loser" ? ofALoser : form.variant.outcomes[0];
  const seat = { id: form.text("player"), outcome, cards: form.text("cards"), points: form.paysMoreThanTheHand ? "" : form.text("points") };
  if (/[1-9]/.test(seat.points)) seat.way = "lost";
  const fields = Object.entries(seat).map(([name, value]) => [`players/0/${name}`, value]);
  const isThisDeal = seat.cards === form.fields["players/0/cards"].value.trim();
  const kept = Object.entries(form.contents).filter(([name]) => isThisDeal || !/^(players\/|seats$|winner$|void$)/.test(name));
  form.fill({ ...Object.fromEntries([...kept, ...fields.filter(([, value]) => value)]), mode: "deal" });
  form.element.dispatchEvent(new Event("input"));
  leadTo(form.fields["players/1/outcome"]);
}

function leadFrom(gap, form) {
  const field = fieldFor(form, gap.dataset);
  if (field) return button(`Go to ${nameOf(field)}`, () => leadTo(field), { class: "link" });
  const needsADeal = form.mode === "hand" && ["needs_whole_deal", "winnings_unknown"].includes(gap.dataset.gap);
  return needsADeal ? button("Enter the whole deal", () => toADeal(form), { class: "link" }) : "";
}

// A game may have hundreds of records, so each is drawn only when it is opened.
async function openRecord(holder) {
  if (!holder.open || holder.querySelector(".steps")) return;
  const summary = holder.querySelector("summary");
  try {
    const drawn = await askDrawn("replay", holder.dataset.record);
    holder.replaceChildren(summary, ...drawn.querySelectorAll(".missed, .steps"));
    addTurnLeads(holder, setUpSteps(holder.querySelector(".steps"), { isKept: false }));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    holder.replaceChildren(summary, el("p", { class: "error" }, problem.message));
  }
}

function addTurnLeads(part, showTurn) {
  for (const said of part.querySelectorAll("[data-turn]")) {
    said.after(" ", button(`See turn ${said.dataset.turn}`, () => showTurn(Number(said.dataset.turn)), { class: "link" }));
  }
}

export function addLeads(drawn, form) {
  for (const gap of drawn.querySelectorAll("[data-gap]")) gap.append(" ", leadFrom(gap, form));
  for (const holder of drawn.querySelectorAll("[data-record]")) holder.addEventListener("toggle", () => openRecord(holder));
  const stepper = drawn.querySelector(".steps");
  if (stepper) addTurnLeads(drawn, setUpSteps(stepper, { isKept: true }));
}
