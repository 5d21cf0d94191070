// The rows of the form for a deal, one for each player.
import { faultIn, Problem } from "./api.js";
import { byId, title } from "./dom.js";
import { wholeNumber } from "./house-rules.js";
import { read, showAsRead } from "./reading.js";

const LABELS = { show: "Showed", in_play: "Still in", missed_turns: "Missed out", left_table: "Left during play", knock: "Knocked", wall: "Reached the wall" };
// Outcomes that the service tells apart by a flag.
const FINER = {
  in_play: ["Still in, never had a turn", { had_turn: false }],
  missed_turns: ["Missed out, never drew", { first_turn: true }],
  left_table: ["Left before playing", { first_turn: true }],
};
export const FEWEST_SEATS = 2;

export const seatCount = () => byId("seats").children.length;

export function seatUpTo(count) {
  const holder = byId("seats");
  while (seatCount() > count) holder.lastElementChild.remove();
  while (seatCount() < count) {
    const row = byId("seat").content.firstElementChild.cloneNode(true);
    for (const control of row.querySelectorAll("[data-name]")) control.name = `players/${seatCount()}/${control.dataset.name}`;
    row.querySelector("legend").textContent = `Seat ${seatCount() + 1}`;
    showAsRead(row.querySelector("textarea"), row.querySelector(".as-read"));
    holder.append(row);
  }
}

export const outcomeChoices = (outcomes) => [["Choose…", ""], ...outcomes.flatMap((outcome) => [
  [LABELS[outcome] ?? title(outcome), outcome],
  ...(outcome in FINER ? [[FINER[outcome][0], `${outcome}+`]] : []),
])];

// What the service makes of typed cards. A fault in them is placed at their own field.
export async function cardsIn(form, name) {
  if (!form.text(name)) return {};
  try {
    const { groups, cards } = await read(form.text(name));
    return groups ? { groups } : { cards };
  } catch (problem) {
    throw problem instanceof Problem && problem.errors[0].pointer ? faultIn(name, problem.message) : problem;
  }
}

function layOffs(form, name) {
  return form.text(name).split(";").filter((part) => part.trim()).map((part) => {
    const [, number, cards] = part.match(/^\s*([1-9]\d?)\s*:(.+)/) ?? [];
    if (!cards) throw faultIn(name, "Write the number of the knocker's group, a colon, and the cards.");
    return { meld: number - 1, cards };
  });
}

export async function seatsIn(form) {
  const seats = [];
  const charged = [];
  for (let at = 0; at < seatCount(); at += 1) {
    const name = (part) => `players/${at}/${part}`;
    const [outcome, finer] = form.text(name("outcome")).split("+");
    if (!outcome) throw faultIn(name("outcome"), "Say how the deal ended for this player.");
    const id = form.text(name("id")) || `${at + 1}`;
    const laid = layOffs(form, name("lay_offs"));
    const flags = finer === undefined ? {} : FINER[outcome][1];
    seats.push({ id, outcome, ...flags, ...await cardsIn(form, name("cards")), ...(laid.length && { lay_offs: laid }) });
    if (form.text(name("points"))) charged.push([id, wholeNumber(form.text(name("points")))]);
  }
  return [seats, charged.length ? Object.fromEntries(charged) : undefined];
}
