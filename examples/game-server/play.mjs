// Plays one game of Pool among bots, and then has it audited.
import { createHash, randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { Bot } from "./bot.mjs";
import { ask } from "./referee.mjs";
import { playGame } from "./server.mjs";

const TABLE = { variant: "pool_101", rules: { printed_jokers_per_deck: 1, rejoin_below: 100 }, entry_fee: "25", rake_percent: "10" };
const { values: { repeatable, save } } = parseArgs({ options: { repeatable: { type: "string" }, save: { type: "string" } } });

// Real play needs random seeds. With --repeatable they follow from a word, so that a run can be repeated.
let made = 0;
const newSeed = () => (repeatable ? createHash("sha256").update(`${repeatable} ${made++}`).digest() : randomBytes(32)).toString("hex");

const listed = (figures) => Object.entries(figures).map((each) => each.join(" ")).join(", ");
const log = {
  committed: (commitment) => console.log(`A deal, with the commitment ${commitment.slice(0, 16)}…`),
  reshuffled: (cards) => console.log(`  ${cards} cards are reshuffled.`),
  scored: ({ scoreboard }) => console.log(`  ${scoreboard.at(-1).winner} wins. Scores: ${listed(scoreboard.at(-1).totals)}.`),
  rejoined: (id, score) => console.log(`  ${id} rejoins on ${score}.`),
};

const players = new Map([..."abcdef"].map((id) => [id, new Bot(newSeed, 1)]));
const { game, state } = await playGame(TABLE, players, { newSeed, log });
console.log(`Paid out: ${listed(state.payouts)}. The rake is ${state.rake}.`);

// The audit holds what was paid against every card and move of the game.
const dispute = { game, ruling: { payouts: state.payouts } };
const { finding, explanation } = await ask("audits", dispute);
console.log(["", ...explanation].join("\n"));
if (save) await writeFile(save, JSON.stringify(dispute));
process.exitCode = finding === "upheld" ? 0 : 1;
