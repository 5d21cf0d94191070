// Fills in an exam from standard input. No cell of an exam holds a comma or a quote.
import { readFileSync } from "node:fs";
import { score } from "./scorer.mjs";

const [names, ...rows] = readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(","));
console.log(names.join(","));
for (const cells of rows) {
  const row = Object.fromEntries(names.map((name, at) => [name, cells[at]]));
  const filled = { ...row, ...score(row) };
  console.log(names.map((name) => filled[name]).join(","));
}
