// A platform's own scorer for Points rummy, with one planted bug.
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const [FULL_COUNT, LEAST_LOSS] = [80, 2];

const rankOf = (card) => RANKS.indexOf(card.slice(0, -1)) + 1;
const differ = (items) => new Set(items).size === items.length;
const alike = (items) => new Set(items).size <= 1;
const span = (ranks) => Math.max(...ranks) - Math.min(...ranks) + 1;

// Whether these cards lie within one run of that length.
function fitARun(cards, length) {
  const low = cards.map(rankOf);
  const high = low.map((rank) => (rank === 1 && low.includes(13) ? 14 : rank)); // The bug.
  return length <= 13 && differ(low) && alike(cards.map((card) => card.at(-1))) && Math.min(span(low), span(high)) <= length;
}

function kindOf(group, isJoker) {
  const plain = group.filter((card) => !isJoker(card));
  if (group.length < 3) return "none";
  if (!group.includes("JK") && fitARun(group, group.length)) return "pure";
  if (fitARun(plain, group.length)) return "impure";
  return group.length <= 4 && alike(plain.map(rankOf)) && differ(plain) ? "set" : "none";
}

export function score({ groups: text, wild_joker: cut, role }) {
  const isJoker = (card) => card === "JK" || rankOf(card) === (cut === "JK" ? 1 : rankOf(cut));
  const worth = (card) => (isJoker(card) ? 0 : rankOf(card) === 1 ? 10 : Math.min(rankOf(card), 10));
  const groups = text.split(" | ").map((group) => group.split(" "));
  const kinds = groups.map((group) => kindOf(group, isJoker));

  const hasPure = kinds.includes("pure");
  const hasEnough = hasPure && kinds.filter((kind) => kind === "pure" || kind === "impure").length >= 2;
  const valid = hasEnough && !kinds.includes("none");
  if (role === "declarer") return { valid, points: valid ? 0 : FULL_COUNT };
  const counted = groups.filter((_, at) => (hasEnough ? kinds[at] === "none" : kinds[at] !== "pure"));
  const total = hasPure ? counted.flat().reduce((sum, card) => sum + worth(card), 0) : FULL_COUNT;
  return { valid, points: Math.max(LEAST_LOSS, Math.min(total, FULL_COUNT)) };
}
