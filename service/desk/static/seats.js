// The rows of the form for a deal, one for each player.
import { faultIn } from "./api.js";
import { byId, title } from "./dom.js";
import { amount, wholeNumber } from "./figures.js";
import { showAsRead } from "./reading.js";
import { handIn } from "./typed-cards.js";

const LABELS = { show: "Showed", in_play: "Still in", missed_turns: "Missed out", left_table: "Left during play", knock: "Knocked", wall: "Reached the wall", drop: "Dropped, kind not known" };
// Outcomes that the service tells apart by a flag. The plain choice sends its other value.
const FINER = {
  in_play: ["Still in, never had a turn", "had_turn", false],
  missed_turns: ["Missed out, never drew", "first_turn", true],
  left_table: ["Left before playing", "first_turn", true],
};
export const FEWEST_SEATS = 2;

const removed = []; // With all that was typed in them, the latest last.

export const seatCount = () => byId("seats").children.length;
export const canPutBack = () => removed.length > 0;
export const removeLast = () => removed.push(byId("seats").removeChild(byId("seats").lastElementChild));

function seat(row) {
  for (const control of row.querySelectorAll("[data-name]")) control.name = `players/${seatCount()}/${control.dataset.name}`;
  row.querySelector("legend").textContent = `Seat ${seatCount() + 1}`;
  byId("seats").append(row);
}

export const putBack = () => seat(removed.pop());

export function addSeat() {
  const row = byId("seat").content.firstElementChild.cloneNode(true);
  showAsRead(row.querySelector("textarea"), row.querySelector(".as-read"));
  seat(row);
}

export function emptySeats(count) {
  removed.length = 0;
  byId("seats").replaceChildren();
  while (seatCount() < count) addSeat();
}

export const outcomeChoices = (outcomes) => [["Choose…", ""], ...outcomes.flatMap((outcome) => [
  [LABELS[outcome] ?? title(outcome), outcome],
  ...(outcome in FINER ? [[FINER[outcome][0], `${outcome}+`]] : []),
])];

export const idAt = (form, at) => form.text(`players/${at}/id`) || `${at + 1}`;

// What the platform says that one seat won or lost, by the field of the ruling that each figure goes in.
function figuresOf(form, name) {
  const typed = [form.text(name("points")), form.text(name("amount"))];
  const [points, money] = typed.map((text) => text.replace(/^[-+\u2212]\s*|(?<=^\D+)[-\u2212]/, ""));
  const signs = typed.map((text) => (/^\D*[-\u2212]/.test(text) ? "lost" : text.startsWith("+") && "won"));
  const [way, otherWay] = new Set([form.text(name("way")), ...signs].filter(Boolean));
  if (otherWay) throw faultIn(name("way"), "This player cannot both have won and have lost. Check the signs.");
  const needsWay = /[1-9]/.test(money + (form.paysMoreThanTheHand ? points : ""));
  if (needsWay && !way) throw faultIn(name("way"), "Say whether the player won this or lost it.");
  const signed = (figure) => (way === "lost" && typeof figure === "number" ? -figure : figure);
  const isNet = form.paysMoreThanTheHand || way === "won";
  return {
    ...(points && (isNet ? { net: signed(wholeNumber(points)) } : { points: wholeNumber(points) })),
    ...(money && { amounts: (way === "lost" ? "-" : "") + amount(money) }),
  };
}

// The seats, and the ruling's figures for them.
export async function seatsIn(form) {
  const seats = [];
  const ruled = {};
  for (let at = 0; at < seatCount(); at += 1) {
    const name = (part) => `players/${at}/${part}`;
    const [outcome, finer] = form.text(name("outcome")).split("+");
    if (!outcome) throw faultIn(name("outcome"), "Say how the deal ended for this player.");
    const [id, [, flag, ifFiner]] = [idAt(form, at), FINER[outcome] ?? []];
    const flags = flag ? { [flag]: finer === undefined ? !ifFiner : ifFiner } : {};
    seats.push({ id, outcome, ...flags, ...await handIn(form, name("cards"), name("lay_offs")) });
    for (const [field, figure] of Object.entries(figuresOf(form, name))) ruled[field] = { ...ruled[field], [id]: figure };
  }
  return [seats, ruled];
}
