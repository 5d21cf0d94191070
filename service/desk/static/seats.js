// The rows of the form for a deal, one for each player.
import { faultIn } from "./api.js";
import { byId, title } from "./dom.js";
import { amount, wholeNumber } from "./figures.js";
import { addPickers } from "./picker.js";
import { handIn } from "./typed-cards.js";

const LABELS = { show: "Declared (showed)", in_play: "Still playing", missed_turns: "Timed out too often", left_table: "Left during play", knock: "Knocked", wall: "The stock ran down", drop: "Dropped, kind not known" };
// Outcomes that the service tells apart by a flag. The plain choice sends its other value.
const FINER = {
  in_play: ["Still playing, never had a turn", "had_turn", false],
  missed_turns: ["Timed out, never drew", "first_turn", true],
  left_table: ["Left before playing", "first_turn", true],
};
const FINISHING = ["show", "knock", "went_out"];
const A_DASH_FOR_NOTHING = /^[-\u2212\u2013\u2014]+$/;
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
  addPickers(row);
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

const idAt = (form, at) => form.text(`players/${at}/id`) || `${at + 1}`;
export const seatOf = (form, id) => Array.from({ length: seatCount() }, (_, at) => idAt(form, at)).indexOf(id);

const askWhichWay = (name) => faultIn(name("way"), "Say whether the player won this or lost it.");

// What the platform says that one seat won or lost, as it is typed.
function typedRuling(form, name) {
  const typed = [form.text(name("points")), form.text(name("amount"))].map((text) => text.replace(A_DASH_FOR_NOTHING, ""));
  const [points, money] = typed.map((text) => text.replace(/^[-+\u2212]\s*|(?<=^\D+)[-\u2212]/, ""));
  const signs = typed.map((text) => (/^\D*[-\u2212]/.test(text) ? "lost" : text.startsWith("+") && "won"));
  const mayBeACharge = signs[0] === "won" && !form.paysMoreThanTheHand; // A score sheet may write one as +18.
  if (mayBeACharge) signs.shift();
  const [way, otherWay] = new Set([form.text(name("way")), ...signs].filter(Boolean));
  if (otherWay) throw faultIn(name("way"), "This player cannot both have won and have lost. Check the signs.");
  if (mayBeACharge && !way) throw askWhichWay(name);
  return { way, points, money };
}

// Points with no word beside them are a charge only where they cannot be winnings.
function mayBeWinnings(row, others) {
  if (others.some(({ way }) => way === "won")) return false;
  if (others.every(({ way }) => way === "lost")) return true;
  if (row.outcome !== "in_play") return FINISHING.includes(row.outcome);
  const theirs = others.reduce((sum, { points }) => sum + Number(points), 0);
  return Number(row.points) === theirs || !others.some(({ outcome }) => outcome === "show" || outcome === "went_out");
}

// By the field of the ruling that each figure goes in.
function figuresOf(form, row, others) {
  const { name, way, points, money } = row;
  const isInAll = form.paysMoreThanTheHand;
  if (!way && /[1-9]/.test(money + (isInAll || mayBeWinnings(row, others) ? points : ""))) throw askWhichWay(name);
  if (way && isInAll && !points && !money) throw faultIn(name("points"), `Enter what this player ${way} in all, in points or as an amount.`);
  const signed = (figure) => (way === "lost" && typeof figure === "number" ? -figure : figure);
  return {
    ...(points && (isInAll || (way === "won" && /[1-9]/.test(points)) ? { net: signed(wholeNumber(points)) } : { points: wholeNumber(points) })),
    ...(money && { amounts: (way === "lost" ? "-" : "") + amount(money) }),
  };
}

// With value cards a loser may gain in all, so there the winner has a field of its own.
function winnerAmong(rows) {
  const [winner, another] = rows.filter(({ way }) => way === "won");
  if (another) throw faultIn(another.name("way"), "Only one player can have won the deal.");
  const bare = rows.find(({ way, points, money }) => way === "lost" && !/[1-9]/.test(points + money));
  if (winner || !bare) return winner?.id;
  const left = rows.filter(({ way }) => way !== "lost");
  if (left.length !== 1) throw faultIn(bare.name("points"), "Enter what this player lost, or mark the player who won.");
  return left[0].id;
}

// The seats, and the ruling's figures for them.
export async function seatsIn(form) {
  const seats = [];
  const rows = [];
  for (let at = 0; at < seatCount(); at += 1) {
    const name = (part) => `players/${at}/${part}`;
    const [outcome, finer] = form.text(name("outcome")).split("+");
    if (!outcome) throw faultIn(name("outcome"), "Say how the deal ended for this player.");
    const [id, [, flag, ifFiner]] = [idAt(form, at), FINER[outcome] ?? []];
    const flags = flag ? { [flag]: finer === undefined ? !ifFiner : ifFiner } : {};
    seats.push({ id, outcome, ...flags, ...await handIn(form, name("cards"), name("lay_offs")) });
    rows.push({ id, name, outcome, ...typedRuling(form, name) });
  }
  const winner = form.paysMoreThanTheHand ? undefined : winnerAmong(rows);
  const ruled = winner ? { winner } : {};
  for (const row of rows) {
    const figures = figuresOf(form, row, rows.filter((other) => other !== row));
    for (const [field, figure] of Object.entries(figures)) ruled[field] = { ...ruled[field], [row.id]: figure };
  }
  return [seats, ruled];
}
