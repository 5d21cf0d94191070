// Draws each kind of answer as a heading, then the detail under it.
import { drawHand, verdictBanner } from "./cards.js";
import { banner, el, list, table, title, words } from "./dom.js";
import { drawSteps } from "./steps.js";

const FINDINGS = {
  upheld: ["good", "✓ Ruling upheld"],
  overturned: ["bad", "✗ Ruling overturned"],
  undecidable: ["unsure", "? Undecidable"],
};

const won = (deal) => (deal.winner === null ? "Nobody wins" : `Player ${deal.winner} wins`);
const heading = (text) => el("h2", {}, text);
const plain = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : value);
const own = (byPlayer, id) => (byPlayer && Object.hasOwn(byPlayer, id) ? byPlayer[id] : undefined);

function hands(judged) {
  return judged.filter((each) => each.hand).map(({ player, id = player, hand }) => [
    heading(id ? `The hand of player ${id}` : "The hand"),
    drawHand(hand),
  ]);
}

function settlement(deal) {
  const money = deal.rake !== null;
  const rows = deal.players.map((line) => [line.id, line.points, words(line.basis), ...(money ? [line.amount] : [])]);
  return [
    heading("Settlement"),
    table(["Player", "Points", "Rule", ...(money ? ["Amount"] : [])], rows),
    money && el("p", { class: "muted" }, `Rake: ${deal.rake}`),
  ];
}

function standings(game) {
  const ids = game.players.map((player) => player.id);
  const cell = (row, id) => own(row.points, id) !== undefined && `${id === row.winner ? "won" : row.points[id]} (${row.totals[id]})`;
  return [
    heading("Players"),
    table(["Player", "State", "chips" in game.players[0] ? "Chips" : "Score", "Payout"],
      game.players.map((player) => [player.id, words(player.state), player.chips ?? player.score, own(game.payouts, player.id)])),
    heading("Scoreboard"),
    table(["Deal", ...ids], game.scoreboard.map((row, at) => [at + 1, ...ids.map((id) => cell(row, id))])),
    el("p", { class: "muted" }, "Points lost in each deal, with the total after it in brackets."),
  ];
}

const record = (replay) => [replay.settlement && settlement(replay.settlement), drawSteps(replay)];

function replayBanner({ violation, settlement: deal }) {
  if (violation) return banner("bad", `✗ Move ${violation.move} is illegal`, el("p", {}, violation.detail));
  return deal ? banner("good", `✓ Legal. ${won(deal)}`) : banner("unsure", "Legal so far, but not finished");
}

function audit(answer) {
  const [first, ...account] = answer.explanation;
  const differences = answer.differences.map((each) => [
    each.player ? `${each.field} of ${each.player}` : each.field,
    plain(each.ruled),
    plain(each.correct),
    each.owed && `${each.owed.amount} to the ${each.owed.to}`,
  ]);
  const detail = { deal: settlement, game: standings, replay: record }[answer.subject];
  return [
    banner(...FINDINGS[answer.finding], el("p", {}, first)),
    list(account, "account"),
    differences.length > 0 && table(["What", "Ruled", "Correct", "Owed"], differences),
    answer.result && detail?.(answer.result),
    hands(answer.hands),
  ];
}

function receipt({ authentic, reproduced, reason, contents }) {
  if (!authentic) return [banner("bad", "✗ Not authentic", el("p", {}, reason))];
  const signed = el("p", {}, `Signed at ${contents.issued_at} by engine ${contents.engine}. It says:`);
  return [
    reproduced ? banner("good", "✓ Authentic and reproduced", signed) : banner("unsure", "Authentic, but not reproduced", el("p", {}, reason), signed),
    DRAW[contents.operation]?.(contents.answer),
  ];
}

// By the operation's name, as a receipt has it.
export const DRAW = {
  validate: (verdict) => [verdictBanner(verdict), drawHand(verdict)],
  settle_deal: (deal) => [banner("good", won(deal)), settlement(deal), hands(deal.players)],
  settle_game: (game) => [
    banner(game.payouts ? "good" : "unsure", title(game.status), el("p", {}, `Prize ${game.prize}, after a rake of ${game.rake}.`)),
    standings(game),
  ],
  replay: (replay) => [replayBanner(replay), record(replay), hands(replay.settlement?.players ?? replay.shows)],
  audit,
  receipt,
};
