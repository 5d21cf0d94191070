// Draws cards and verdicts. Every fact in them comes from the service's answer.
import { el } from "./dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const KINDS = {
  pure_sequence: "✓ Pure sequence",
  impure_sequence: "✓ Impure sequence",
  set: "✓ Set",
  invalid: "✗ Not a meld",
  tunnela: "✓ Tunnela",
  dublee: "✓ Dublee",
  jokers: "✓ Jokers",
  marriage: "✓ Marriage",
};
const BASES = {
  outside_melds: "Cards outside melds count",
  outside_pure_sequences: "Too few sequences: all but the pure ones count",
  all_cards: "All cards count",
};
const FIXED = {
  full_count: "The sequences fall short: the full count applies.",
  special_show: "A special show: nothing counts.",
  escape: "Enough dublees: nothing counts.",
};

export function face(name) {
  if (name === "JK") return { rank: "JK", pip: "★", spoken: "printed joker", colour: "printed" };
  const [rank, suit] = [name.slice(0, -1), name.at(-1)];
  const [pip, suitWord] = SUITS[suit];
  return { rank, pip, spoken: `${RANK_WORDS[rank] ?? rank} of ${suitWord}`, colour: "HD".includes(suit) ? "red" : "" };
}

export const short = (name) => (name === "JK" ? "a printed joker" : face(name).rank + face(name).pip);

export function drawCards(names, { jokers = [], value_cards: valued = [], points = [], standsFor = [] } = {}) {
  const slot = (name, at) => {
    const { rank, pip, spoken, colour } = face(name);
    const joker = jokers.includes(name);
    const classes = ["card", colour, joker && "joker", valued.includes(name) && "value", points[at] && "counted"].filter(Boolean).join(" ");
    const label = joker && name !== "JK" ? `${spoken}, a joker${valued.includes(name) ? " and a value card" : ""}` : spoken;
    const means = standsFor[at] && standsFor[at] !== name && el("span", { class: "stands" }, `as ${short(standsFor[at])}`);
    return el("span", { class: "slot" },
      el("span", { class: classes, role: "img", "aria-label": label }, rank, el("i", {}, pip)),
      points[at] ? `+${points[at]}` : means);
  };
  return el("div", { class: "cards" }, names.map(slot));
}

export function drawGroup(label, tone, ...body) {
  return el("div", { class: "group" }, el("p", { class: `kind ${tone}` }, label), body);
}

function addedUp(hand) {
  if (hand.basis in FIXED) return FIXED[hand.basis];
  if (!hand.counted) return "Nothing counts.";
  const terms = [...hand.groups.flatMap((group) => group.card_points ?? []), ...(hand.deadwood_points ?? [])].filter(Boolean);
  const sum = terms.length > 1 ? `${terms.join(" + ")} = ${hand.counted}` : hand.counted;
  return `${BASES[hand.basis]}: ${sum}${hand.counted > hand.score ? ", above the cap" : ""}.`;
}

function drawArrangement(heading, hand, marks) {
  const meld = (group) => drawGroup(KINDS[group.kind], group.reason ? "fault" : "",
    drawCards(group.cards, { ...marks, points: group.card_points, standsFor: group.stands_for }),
    group.reason && group.cards.length > 2 && el("p", { class: "why" }, group.reason.detail));
  return el("div", { class: "arrangement" },
    el("h3", {}, heading),
    el("div", { class: "groups" }, hand.groups.filter((group) => group.cards.length).map(meld),
    hand.lay_offs?.map((each) => drawGroup(`✓ Laid off on meld ${each.meld + 1}`, "", drawCards(each.cards))),
    hand.deadwood?.length > 0 && drawGroup("Left over", "plain", drawCards(hand.deadwood, { ...marks, points: hand.deadwood_points })),
    hand.discard && drawGroup("Discard", "plain", drawCards([hand.discard], marks))),
    el("p", { class: "sum" }, addedUp(hand), el("strong", {}, `${hand.valid ? "✓ Valid" : "✗ Not valid"} · score ${hand.score}`)));
}

export function drawHand(verdict) {
  const marks = { jokers: verdict.jokers, value_cards: verdict.value_cards };
  return [
    el("div", { class: "side-by-side" },
      verdict.declared && drawArrangement("As grouped", verdict.declared, marks),
      drawArrangement("At its best", verdict.best, marks)),
    el("p", { class: "muted" },
      verdict.jokers.length > 0 && "★ marks a joker. ",
      verdict.value_cards && `◆ marks a value card, and these are worth ${verdict.value}. `,
      "A card that counts has its points under it."),
  ];
}
