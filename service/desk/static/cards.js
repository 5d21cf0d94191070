// The cards, for the controls in which staff choose one. The service draws all others.
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };

export function face(rank, suit) {
  const [pip, suitWord] = SUITS[suit];
  return { pip, spoken: `${RANK_WORDS[rank] ?? rank} of ${suitWord}`, colour: "HD".includes(suit) ? "red" : "" };
}
