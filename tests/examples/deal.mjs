// Gives what examples/check-deal/shuffle.js makes of each case on standard input.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { runInNewContext } from "node:vm";

const page = { crypto, TextEncoder };
runInNewContext(readFileSync(new URL("../../examples/check-deal/shuffle.js", import.meta.url), "utf8"), page);

const answers = (await json(process.stdin)).map(async ({ seeds, table, waste, label }) => ({
  commitment: await page.commitmentTo(seeds.serverSeed),
  ...await page.deal(seeds, table),
  newStock: await page.shuffled(seeds, label, waste),
}));
console.log(JSON.stringify(await Promise.all(answers)));
