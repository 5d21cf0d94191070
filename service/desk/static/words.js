// The service writes its errors for programmers. Staff get them in the desk's own words.
import { words } from "./dom.js";

const BY_FIELD = {
  wild_joker: "Choose the wild joker.",
  second_wild_joker: "Choose the second joker, or say that it was still closed.",
  may_discard: "Say whether the player has drawn this turn.",
  open_card: "These rules need the first upcard.",
  groups: "Enter the cards in their groups, as the player put them down.",
  cards: "This needs the player's cards.",
};
const FOR_PROGRAMMERS = /`|\/v1\/|may_discard|\broute\b/;

export function inPlainWords({ code, pointer = "", detail }) {
  const field = pointer.split("/").at(-1);
  if (code === "desk" || code === "unknown_field") return detail.replaceAll("`", "");
  if (code === "required" && field in BY_FIELD) return BY_FIELD[field];
  if (code === "not_in_this_game" && field === "variant") return "This variant is played one deal at a time, so it has no game to settle.";
  if (code === "not_in_this_game" && FOR_PROGRAMMERS.test(detail)) return "This game is judged on its cards alone. Enter them without groups.";
  const kept = detail.split(/(?<=\.) /).filter((sentence) => !FOR_PROGRAMMERS.test(sentence));
  // What is in quotes is the caller's own, and stays as it was written.
  return kept.join(" ").replace(/'[^']*'|\w+/g, (part) => (part[0] === "'" ? part : words(part)))
    || "This does not fit with the rest of what was entered.";
}

export function whereIn(pointer) {
  const steps = pointer.split("/").slice(1).map(decodeURIComponent);
  return steps.map((step) => (/^\d+$/.test(step) ? `no. ${Number(step) + 1}` : words(step))).join(" › ");
}
