export const HANDS = {
  "Valid show": { wild_joker: "7", cards: "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC" },
  "Grouped wrongly": { wild_joker: "10", cards: "AH 2H 3H 10H | 4C 5C 10H | 7D 7S 7H | 2D 2S 2H" },
  "Overcharged": {
    wild_joker: "Q", cards: "3H 4H 5H | 5C 6C 7C QD | 2D 2C 2H | 8D 5C KS",
    role: "loser", points: "80", point_value: "0.50",
  },
  "21 cards": {
    variant: "twenty_one", wild_joker: "8H",
    cards: "AS AS | 4H 4H | 4D 4D | 7C 7C | 9S 9S | QH QH | QC QC | 9H 9H | 7H 2S KD 5C JD",
  },
  "Gin": { variant: "gin", cards: "AS 2S 3S | 7C 8C 9C | KC KD KH | 5D" },
  "Basic rummy": { variant: "basic", cards: "3H 4H 9S 9D 9C KC", table_melds: "5H 6H 7H", may_discard: "true" },
};

const record = {
  replay: {
    wild_joker: "7C",
    point_value: "0.50",
    players: ["a", "b", "c"],
    hands: {
      a: "AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S",
      b: "4D 5D 6D 10S JS 7S 8C 8H 8D 2C 3S 3D QH",
      c: "AS 2S 5S 6H 10H JH QD JD 10D AC 4C 9C QC",
    },
    open_card: "2D",
    stock: "JC 4H KC",
    stock_size: 65,
    moves: [
      { player: "a", move: "draw", from: "stock" },
      { player: "a", move: "discard", card: "JC" },
      { player: "c", move: "drop" },
      { player: "b", move: "draw", from: "stock" },
      { player: "b", move: "discard", card: "QH" },
      { player: "a", move: "draw", from: "stock" },
      { player: "a", move: "show", discard: "4S", groups: "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC" },
    ],
  },
  ruling: { winner: "a", points: { b: 9, c: 30 }, amounts: { c: "-15.00" } },
};

const game = {
  game: {
    variant: "pool_101",
    entry_fee: "25",
    rake_percent: "10",
    players: ["a", "b", "c"],
    events: [
      { type: "deal", winner: "a", points: { b: 72, c: 80 } },
      { type: "deal", winner: "b", points: { a: 75, c: 10 } },
      { type: "split" },
    ],
  },
  ruling: { payouts: { a: "22.50", b: "22.50", c: "22.50" } },
};

export const SEEDS = {
  "“The deal was rigged”": {
    mode: "seeds", seated: "a, b", server_seed: "5f1c9e0b7a3d4c68b2e1f09d8c7a6b54", client_seeds: "lucky 7\nनमस्ते",
    commitment: "3a7ab848a35879415f2440b2648cb6bf80e3a4f1dc2a4a48a1c43dd5fb3f3404",
    holder: "a", held: "2S 4S KS AH 3H 10H JH KH 2D 6D 10D 6C QC",
  },
};

export const DOCUMENTS = {
  "“That was a first drop”": JSON.stringify(record, null, 1),
  "A disputed split": JSON.stringify(game, null, 1),
};
