import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./referee.js";

const baseUrl = process.argv[2];
const groups = [["AH", "2H", "3H"], ["5C", "6C", "JK"], ["9S", "9H", "9D"], ["KS", "KH", "KD", "KC"]];

const referee = createClient<paths>({ baseUrl });
const { data } = await referee.POST("/v1/hands/validate", { body: { wild_joker: "7H", groups } });
assert(data?.valid);
// These compile only if the fields are known to be there.
assert.deepEqual([data.best.deadwood.length, data.ruleset.length], [0, 16]);

const deal = await referee.POST("/v1/deals/settle", {
  body: {
    wild_joker: "7H",
    point_value: "0.50",
    players: [{ id: "a", outcome: "show", groups }, { id: "b", outcome: "first_drop" }],
  },
});
assert.equal(deal.data?.players[1].amount, "-5.00");

const game = {
  variant: "pool_101",
  entry_fee: "25",
  rake_percent: "0",
  players: ["a", "b"],
  events: [{ type: "deal" as const, winner: "a", points: { b: 80 } }, { type: "leave" as const, player: "b" }],
};
assert.equal((await referee.POST("/v1/games/settle", { body: game })).data?.payouts?.a, "50.00");

const replay = await referee.POST("/v1/deals/replay", {
  body: {
    wild_joker: "7H",
    players: ["a", "b"],
    hands: { a: groups.flat(), b: groups.flat() },
    open_card: "2D",
    stock: ["4D"],
    moves: [{ player: "a", move: "draw", from: "stock" }],
  },
});
assert.equal(replay.data?.state.phase, "discard");

const audit = await referee.POST("/v1/audits", { body: { game, ruling: { payouts: { a: "45" } } } });
assert.equal(audit.data?.differences[0].owed?.amount, "5.00");

const { error } = await referee.POST("/v1/hands/validate", { body: { wild_joker: "7H", cards: ["1X"] } });
assert.equal(error?.errors[0].code, "unknown_card");
console.log("The TypeScript client works.");
