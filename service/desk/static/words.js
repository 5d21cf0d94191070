// The service writes its errors for programmers. Staff get them in the desk's own words.
import { title } from "./dom.js";

// By an error's code, and the field that it points at.
const SAID_OTHERWISE = {
  required: {
    wild_joker: "Choose the wild joker.",
    second_wild_joker: "Choose the second joker, or say that it was still closed.",
    may_discard: "Say whether the player has drawn this turn.",
    open_card: "These rules need the first upcard.",
    groups: "Enter the cards in their groups, as the player put them down.",
    server_seed: "Enter the seed that the platform revealed after the deal.",
    first_turn: "Say whether it was a first drop or a middle drop.",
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

// Fields that the form calls by other words than their own. Any other only loses its underscores.
const LABELS = {
  point_value: "Money a point",
  rake_percent: "Rake",
  second_wild_joker: "Second joker",
  open_card: "First upcard",
  table_melds: "Melds on the table",
  may_discard: "Drawn this turn?",
  lay_offs: "Laid off",
  server_seed: "The platform's seed",
  client_seeds: "The players' seeds",
  first_player: "Who started",
  had_turn: "Had a turn?",
};
const labelOf = (name) => LABELS[name] ?? title(name);

const WITH_AN_OPTION = /(?<=^|[.?] )[^.?]*(?<![\w-])--[a-z].*/;
const QUOTED_OR_TECHNICAL = /(?<!\w)'[^']*'|`(\w+)`|\b([a-z]+(?:_[a-z]+)+)\b|\b(?:null|[Ss]end|sent)\b/g;
const EVERYDAY = { null: "none", Send: "Give", send: "give", sent: "given" };

export function inPlainWords({ code, pointer = "", detail }) {
  const [byField, field] = [SAID_OTHERWISE[code] ?? {}, pointer.split("/").at(-1)];
  if (Object.hasOwn(byField, field)) return byField[field];
  if (code === "desk") return detail;
  return detail
    .replace("This field cannot be null.", "This needs a value.")
    .replace(WITH_AN_OPTION, "Ask whoever runs the referee to set it up for your platform's tables.")
    .replace(QUOTED_OR_TECHNICAL, (text, marked, name = marked) => (name ? `“${labelOf(name)}”` : EVERYDAY[text] ?? text));
}

export const stepsOf = (pointer) => pointer.split("/").slice(1)
  .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));

const BY_PLAYER = ["points", "net", "amounts", "payouts", "totals", "hands", "toss", "shares"];

// A place in a list counts from 1. A player's id is left as it is, though it may be a number.
export function whereIn(pointer, sent) {
  let holder = sent;
  return stepsOf(pointer).map((step, at, steps) => {
    const isKey = holder?.constructor === Object || !/^\d+$/.test(step);
    holder = holder?.[step];
    if (!isKey) return `no. ${Number(step) + 1}`;
    return /^[a-z]+(_[a-z]+)+$/.test(step) && !BY_PLAYER.includes(steps[at - 1]) ? labelOf(step).toLowerCase() : step;
  }).join(" › ");
}
