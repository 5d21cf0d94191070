// The service writes its errors for programmers. Staff get some of them in the desk's own words.
import { words } from "./dom.js";

// By an error's code, and the field that it points at.
const SAID_OTHERWISE = {
  required: {
    wild_joker: "Choose the wild joker.",
    second_wild_joker: "Choose the second joker, or say that it was still closed.",
    may_discard: "Say whether the player has drawn this turn.",
    open_card: "These rules need the first upcard.",
    groups: "Enter the cards in their groups, as the player put them down.",
    cards: "This needs the player's cards.",
  },
  contradictory_fields: {
    submitted: "A player who submitted nothing has no groups. Enter the cards without them.",
  },
  no_winner: {
    players: "Nobody has won this deal. Check each player's outcome and any show, or say that the deal was called off.",
  },
  not_in_this_game: {
    variant: "This variant is played one deal at a time, so it has no game to settle.",
  },
};

export function inPlainWords({ code, pointer = "", detail }) {
  const [byField, field] = [SAID_OTHERWISE[code] ?? {}, pointer.split("/").at(-1)];
  return Object.hasOwn(byField, field) ? byField[field] : detail;
}

export function whereIn(pointer) {
  const steps = pointer.split("/").slice(1).map(decodeURIComponent);
  return steps.map((step) => (/^\d+$/.test(step) ? `no. ${Number(step) + 1}` : words(step))).join(" › ");
}
