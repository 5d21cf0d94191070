// A game event by event, so that every total follows from the row above it.
import { el, money, table, title, words } from "./dom.js";

const FIGURES = { score: "Score", chips: "Chips", points: "Own points", drops_left: "Drops left", hands_won: "Hands won", final: "With bonuses" };

const own = (byPlayer, id) => (byPlayer && Object.hasOwn(byPlayer, id) ? byPlayer[id] : undefined);

function cell(row, id) {
  if (row.player === id) return row.type === "leave" ? "left" : `back on ${row.total}`;
  return own(row.points, id) !== undefined && `${id === row.winner ? "won" : row.points[id]} (${row.totals[id]})`;
}

export function drawScoreboard(game) {
  const ids = game.players.map((player) => player.id);
  const events = [...game.scoreboard, ...(game.other_events ?? [])].sort((one, other) => one.event - other.event);
  const name = (row) => `${row.event + 1}. ${row.tie_breaker ? "Tie-breaker" : title(row.type ?? "deal")}${row.doubled ? ", doubled" : ""}${row.void ? ", called off" : ""}`;
  const sum = (label, of) => [el("strong", {}, label), ...game.players.map(of)];
  const isShared = game.status === "finished" && Object.keys(game.payouts).length > 1 && events.at(-1)?.type !== "split";
  const amounts = [[isShared ? "Shared by the rules" : "Payout", game.payouts], ["Split on offer", game.split.payouts]];
  return [
    el("h2", {}, "Scoreboard"),
    table(["Event", ...ids], [
      ...events.map((row) => [name(row), ...ids.map((id) => cell(row, id))]),
      sum("State", (player) => words(player.state)),
      ...Object.entries(FIGURES).filter(([figure]) => figure in game.players[0]).map(([figure, label]) => sum(label, (player) => player[figure])),
      ...amounts.filter(([, paid]) => paid).map(([label, paid]) => sum(label, (player) => money(own(paid, player.id) ?? ""))),
    ]),
    el("p", { class: "muted" }, "Points lost in each deal, with the total after it in brackets."),
  ];
}
