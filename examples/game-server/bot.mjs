// A simple player of Indian rummy. It sees only its view, and has the referee group its own hand.
import { createHash } from "node:crypto";
import { ask } from "./referee.mjs";

// With no cap, a hand that is nearer to a show scores less.
const BY_PROGRESS = { no_pure_sequence: "card_total", max_score: null };
const PATIENCE = 25; // Turns, after which it drops.

export class Bot {
  #commitment;
  #ownSeed;
  #turns;

  constructor(newSeed, rejoins) {
    this.newSeed = newSeed;
    this.rejoins = rejoins;
  }

  seed(commitment) {
    [this.#commitment, this.#ownSeed, this.#turns] = [commitment, this.newSeed().slice(0, 16), 0];
    return this.#ownSeed;
  }

  begin(clientSeeds) {
    if (!clientSeeds.includes(this.#ownSeed)) throw new Error("The server left out this player's seed.");
  }

  reveal(serverSeed) {
    if (createHash("sha256").update(serverSeed).digest("hex") !== this.#commitment) throw new Error("The server changed its seed.");
  }

  wantsToRejoin() {
    return this.rejoins-- > 0;
  }

  async move({ hand, wild_joker, legal_moves: moves }) {
    const offered = (name) => moves.find((move) => move.move === name);
    if (offered("draw")) return ++this.#turns > PATIENCE ? offered("drop") ?? offered("leave") : offered("draw");

    const { best } = await ask("hands/validate", { wild_joker, cards: hand, rules: BY_PROGRESS });
    const groups = [...best.groups.map((group) => group.cards), ...best.deadwood.map((card) => [card])];
    if (offered("submit")) return { move: "submit", groups };
    return best.valid ? { move: "show", discard: best.discard, groups } : { move: "discard", card: best.discard };
  }
}
