// Draws each kind of answer as a heading, then the detail under it.
import { drawHand, RANKS, short } from "./cards.js";
import { banner, el, list, money, table, title, words } from "./dom.js";
import { named } from "./house-rules.js";
import { drawScoreboard } from "./scoreboard.js";
import { drawSteps } from "./steps.js";

const FINDINGS = {
  upheld: ["good", "✓ Ruling upheld"],
  overturned: ["bad", "✗ Ruling overturned"],
  undecidable: ["unsure", "? Undecidable"],
};
const CUTS = { wild_joker: "Wild joker", second_wild_joker: "Second joker", open_card: "First upcard" };

const heading = (text) => el("h2", {}, text);
const plain = (value) => ({ true: "yes", false: "no", null: "nobody" })[value] ?? money(value);

function won({ winner, players }) {
  if (players[0].basis === "void") return "The deal was called off";
  return winner === null ? "Nobody wins" : `Player ${winner} wins`;
}

function cutSaid(cut) {
  if (cut === null) return "none";
  const text = typeof cut === "object" ? [cut.rank, cut.suit].join(" ").trim() : String(cut);
  return RANKS.includes(text.slice(0, -1)) && /[SHDC]$/.test(text) ? short(text) : text;
}

// What the answer rests on beside the cards.
function terms(played, isUngrouped) {
  const changed = named(played.rules ?? {});
  return [
    el("p", { class: "terms" }, [
      `Variant: ${title(played.variant ?? "points")}`,
      ...Object.entries(CUTS).filter(([name]) => name in played).map(([name, label]) => `${label}: ${cutSaid(played[name])}`),
    ].join(" · ")),
    changed && el("p", { class: "caution" }, `House rules changed: ${changed}`),
    isUngrouped && el("p", { class: "caution" }, "The cards were not grouped, so they were judged on their best arrangement."),
  ];
}

const hands = (judged) => judged.filter((each) => each.hand).map(({ player, id = player, hand }) => [
  heading(id ? `The hand of player ${id}` : "The hand"),
  drawHand(hand),
]);

function settlement(deal) {
  const hasValue = deal.players.some((line) => line.value);
  const columns = [
    ["Player", (line) => line.id],
    ["Points", (line) => line.points],
    ["Rule", (line) => words(line.basis)],
    deal.players.some((line) => "deadwood" in line) && ["Deadwood", (line) => line.deadwood],
    hasValue && ["Value cards", (line) => line.value],
    hasValue && ["Net", (line) => money(line.net)],
    deal.rake !== null && ["Amount", (line) => money(line.amount)],
  ].filter(Boolean);
  return [
    heading(deal.final === false ? "Settlement, if no more groups are submitted" : "Settlement"),
    table(columns.map(([name]) => name), deal.players.map((line) => columns.map(([, of]) => of(line)))),
    deal.rake !== null && el("p", { class: "muted" }, "Rake: ", money(deal.rake)),
    hasValue && [
      heading("Who pays whom"),
      table(["From", "To", "Points", "For"], deal.transfers.map((each) => [each.payer, each.payee, each.points, words(each.basis)])),
    ],
  ];
}

const record = (replay, played) => [replay.settlement && settlement(replay.settlement), drawSteps(replay, played.moves)];

function verdictBanner(verdict, role) {
  if (role === "loser") {
    return verdict.loser_pays === null
      ? banner("unsure", `This hand counts ${verdict.score}`, el("p", {}, "What the player pays does not follow from these cards alone. Check their number, or enter the whole deal."))
      : banner("plain", `This player pays ${verdict.loser_pays} points`, verdict.value > 0 && el("p", {}, "That is for the hand, before any value cards."));
  }
  if (verdict.valid) return banner("good", verdict.special_show ? `✓ Valid: a special show of ${verdict.special_show}` : "✓ Valid");
  const cost = verdict.penalty ? `: declaring it costs ${verdict.penalty} points` : "";
  return banner("bad", `✗ Not valid${cost}`,
    list(verdict.reasons.map((reason) => reason.detail)),
    verdict.best.valid && el("p", {}, "Grouped another way, these cards would have won."));
}

function replayBanner({ violation, settlement: deal }) {
  if (violation) return banner("bad", `✗ Move ${violation.move + 1} is illegal`, el("p", {}, violation.detail));
  if (deal?.final === false) return banner("unsure", `Legal. ${won(deal)}, but the points are not final`, el("p", {}, "A loser may still submit groups, and that can change them."));
  return deal ? banner("good", `✓ Legal. ${won(deal)}`) : banner("unsure", "Legal so far, but not finished");
}

// A receipt from an earlier engine has fewer kinds of sum.
function sums({ owed = [], unpriced = [], remedies = [] }) {
  return [
    owed.map(({ player, to, amount }) => el("p", { class: "owed" },
      `${player === null ? "The player" : `Player ${player}`} ${to === "player" ? "is owed" : "owes"} `, money(amount), ".")),
    remedies.map(({ player, amount }) => el("p", { class: "owed" }, `Remedy for player ${player}, if the operator grants it: `, money(amount), ".")),
    unpriced.map(({ detail }) => el("p", {}, el("strong", {}, "Not priced. "), detail)),
  ];
}

function audit(answer, { sent }) {
  const [first, ...account] = answer.explanation;
  const played = sent[answer.subject];
  const differences = answer.differences.map((each) => [
    [each.field, each.player && `of ${each.player}`, "event" in each && `at event ${each.event + 1}`].filter(Boolean).join(" "),
    plain(each.ruled),
    plain(each.correct),
  ]);
  const detail = { deal: settlement, game: drawScoreboard, replay: record }[answer.subject];
  const [tone, finding] = FINDINGS[answer.finding];
  return [
    banner(tone === "good" && (answer.unpriced?.length || answer.violation) ? "unsure" : tone, finding, el("p", {}, first), sums(answer)),
    terms(played, answer.result?.read_as === "cards"),
    list(account, "account"),
    differences.length > 0 && table(["What", "Ruled", "Correct"], differences),
    answer.settlement && settlement(answer.settlement),
    answer.result && detail?.(answer.settlement ? { ...answer.result, settlement: null } : answer.result, played),
    hands(answer.hands),
  ];
}

function receipt({ authentic, reproduced, text_differs: differs, reason, contents }, { body }) {
  if (!authentic) return [banner("bad", "✗ Not authentic", el("p", {}, reason))];
  const signed = el("p", {}, `Signed at ${contents.issued_at} by engine ${contents.engine}. It says:`);
  const uncompared = differs === null && body.startsWith('{"receipt":"<') && el("p", {}, "The page around the receipt could not be compared with it. Go by what follows.");
  let outcome = banner("good", "✓ Authentic and reproduced", uncompared, signed);
  if (!reproduced) outcome = banner("unsure", "Authentic, but not reproduced", el("p", {}, reason), signed);
  if (differs) outcome = banner("bad", "✗ This text differs from what was signed", el("p", {}, "The receipt in it is authentic, but what stands beside it has been changed."), signed);
  return [outcome, contents.operation in DRAW && draw(contents.operation, contents.answer, { sent: contents.request })];
}

// By the operation's name, as a receipt has it.
const DRAW = {
  validate: (verdict, { sent, role }) => [verdictBanner(verdict, role), terms(sent, !verdict.declared), drawHand(verdict)],
  settle_deal: (deal, { sent }) => [banner("good", won(deal)), terms(sent), settlement(deal), hands(deal.players)],
  settle_game: (game, { sent }) => [
    banner(game.payouts ? "good" : "unsure", title(game.status), el("p", {}, "Prize ", money(game.prize), ", after a rake of ", money(game.rake), ".")),
    terms(sent),
    drawScoreboard(game),
  ],
  replay: (replay, { sent }) => [replayBanner(replay), terms(sent), record(replay, sent), hands(replay.settlement?.players ?? replay.shows)],
  audit,
  receipt,
};

function draw(operation, answer, question) {
  const [first, ...rest] = DRAW[operation](answer, question);
  return [first, answer.warnings?.map(({ detail }) => el("p", { class: "caution" }, detail)), rest];
}

export const drawResult = (question, answer) => draw(question.operation, answer, question);
