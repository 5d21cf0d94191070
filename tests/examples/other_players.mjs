// Seats players who try what they must not, or play at random, at the example's server.
import { createHash } from "node:crypto";
import { playGame } from "../../examples/game-server/server.mjs";

const [table, ids] = process.argv.slice(2).map((each) => JSON.parse(each));
const CHEATS = [{ move: "void" }, { move: "reshuffle" }, { move: "draw", from: "stock", card: "AS", player: "nobody" }, null];
CHEATS.push({ move: "draw", from: JSON.parse("[".repeat(20) + "]".repeat(20)) });
const sent = [];
let count = 0;
const newSeed = () => createHash("sha256").update(String(count++)).digest("hex");
const anyOf = (choices) => choices[parseInt(newSeed().slice(0, 8), 16) % choices.length];

const player = {
  seed: () => anyOf(["", "a\nb", undefined, "x".repeat(2000), "\ud800", "lucky 7"]),
  begin() {},
  reveal() {},
  wantsToRejoin: () => false,
  move(view) {
    sent.push(view);
    if (sent.length % 3 === 0) return anyOf(CHEATS);
    const quits = sent.length % 40 === 0;
    return anyOf(view.legal_moves.filter(({ move }) => (quits ? move === "leave" : !["drop", "leave", "miss"].includes(move))));
  },
};
const log = new Proxy({}, { get: () => () => {} });
console.log(JSON.stringify({ ...await playGame(table, new Map(ids.map((id) => [id, player])), { newSeed, log }), sent }));
