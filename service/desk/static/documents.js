// Tells what pasted text or a chosen file is, and what is wrong with it.
import { ask, faultIn, ROUTES, send } from "./api.js";
import { hasTextAroundAReport, isAPage, isATable, jsonIn, receiptsIn, withLongIdsAsText, withoutMarks } from "./pasted.js";

const ASK_FOR_JSON = "Ask the platform for this case as JSON, or type the cards in.";
const AROUND_A_REPORT = "Other text stands before or after this report. If you pasted it, remove it, or choose the report's file. If it is in the file itself, the report has been changed.";
const BY_FIRST_BYTES = [
  [/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF|BM.{4}\0\0|.{4}ftyp)/s, `This is a picture, which the desk cannot read. ${ASK_FOR_JSON}`],
  [/^%PDF/, "This is a PDF, which cannot be checked. If it is a report, ask for its HTML file."],
  [/^(PK[^\t -~]|\xd0\xcf)/, "This is a spreadsheet or an archive. Copy the rows of one deal or one game with their header, and paste those."],
];
// Each operation, and the fields that tell it from those after it.
const TELLING = [
  ["audit", ["ruling", "hand", "deal", "game", "replay"]],
  ["replay", ["moves", "hands", "stock", "shuffle"]],
  ["settle_game", ["events", "entry_fee"]],
  ["settle_deal", ["players"]],
  ["validate", ["groups", "cards", "text"]],
];
const NEEDED = ["events", "moves", "players", "ruling"];

function distance(one, other) {
  let row = Array.from({ length: other.length + 1 }, (_, at) => at);
  for (const letter of one) {
    const next = [row[0] + 1];
    [...other].forEach((theirs, at) => next.push(Math.min(next[at] + 1, row[at + 1] + 1, row[at] + (theirs !== letter))));
    row = next;
  }
  return row.at(-1);
}

function checkSpelling(fields, known) {
  for (const name of Object.keys(fields).filter((key) => key.length < 12 && !known.includes(key))) {
    const meant = NEEDED.find((needed) => !(needed in fields) && distance(name.toLowerCase(), needed) <= 2);
    if (meant) throw faultIn("text", `There is a field “${name}” where “${meant}” is needed. Correct its name.`);
  }
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function checkMayBeACase(field, typed) {
  const text = withoutMarks(typed).trim();
  if (isAPage(typed) || receiptsIn(text).length || isATable(text) || jsonIn(text)) return;
  if (!text) throw faultIn(field, "This is empty. Paste the case, or choose a file that holds it.");
  if (/\beyJ/.test(text)) throw faultIn(field, "This is a receipt, but it is damaged or incomplete. Copy the whole of it again.");
  throw faultIn(field, `This is plain text, and no case or receipt. ${ASK_FOR_JSON}`);
}

// Only what the text at the parser's place shows for certain.
function causeAt(text, caret) {
  const [before, rest] = [text.slice(0, caret), text.slice(caret)];
  if (/^[“”‘’]/.test(rest)) return "It has curly quotes, which mail and word processors put in. Make them straight.";
  const line = before.split("\n").length;
  if (isJson(before)) return `${rest.includes("{") ? "It holds several cases. Paste one: remove" : "Remove"} what follows the case, from line ${line}.`;
  if (/^\r?\n/.test(rest)) return `A line break stands inside quotes, as when mail wraps a long line. Join line ${line} and the next.`;
  if (/^("[^"]*)?$/.test(rest.trim())) return "It is cut off, or a bracket is not closed.";
  return `The cursor is there. If line ${line} is no part of the case, remove it.`;
}

// Browsers' own parsers do not all say where they stopped, so the service's is asked.
async function whyNotJson({ json, shift }) {
  const text = json.trimEnd();
  const problem = await send(ROUTES.audit, text).catch((caught) => caught);
  if (!problem.place) return problem;
  const lines = text.split("\n").slice(0, problem.place.line);
  const caret = [...lines.slice(0, -1), [...lines.at(-1)].slice(0, problem.place.column - 1).join("")].join("\n").length;
  return faultIn("text", `This cannot be read at line ${problem.place.line}, column ${problem.place.column}. ${causeAt(text, caret)}`, { caret: caret - shift });
}

// Settling a game would pass over what the platform ruled in its deals.
function asAnAudit(game, text) {
  const id = typeof game.id === "string" || Number.isSafeInteger(game.id) ? { id: game.id } : {};
  return { operation: "audit", sent: { ...id, game }, body: `{${"id" in id ? `"id":${JSON.stringify(id.id)},` : ""}"game":${text}}` };
}

// `receipt` is one that was given apart, for a report to be checked against.
export async function questionIn(typed, receipt) {
  checkMayBeACase("text", typed);
  const held = (text) => ({ operation: "receipt", body: JSON.stringify(receipt ? { receipt, report: text } : { receipt: text }) });
  if (hasTextAroundAReport(typed)) throw faultIn("text", AROUND_A_REPORT);
  if (isAPage(typed)) return held(typed.trim());
  const bare = withoutMarks(typed);
  const [pasted, another] = receiptsIn(bare);
  if (another) throw faultIn("text", "This holds several receipts. Paste one at a time.");
  if (pasted) return held(pasted);
  if (isATable(bare)) {
    const { request } = await ask("read_rows", JSON.stringify({ text: bare }));
    return { operation: "audit", sent: request, body: JSON.stringify(request) };
  }
  const found = jsonIn(bare);
  const text = found.json.trim();
  if (!isJson(text)) throw await whyNotJson(found);
  const sent = JSON.parse(withLongIdsAsText(text));
  if (Array.isArray(sent)) throw faultIn("text", "This is a list. Paste one case from it.");
  if (sent.receipt) return held(text);
  if (sent.engine) throw faultIn("text", "This is an answer with no receipt, so it cannot be checked. Paste the case that it answers.");
  const [operation] = TELLING.find(([, names]) => names.some((name) => name in sent)) ?? [];
  checkSpelling(sent, operation === "audit" ? ["player", "rules", "replay", "note"] : ["rules", "note"]);
  for (const subject of [sent.deal, sent.game, sent.replay]) if (subject) checkSpelling(Object(subject), ["rules", "note"]);
  if (!operation) throw faultIn("text", "This is JSON, but no hand, deal, game, record or audit.");
  // The request for a shuffle is a record that has no moves yet.
  if (sent.shuffle && !("moves" in sent)) return { operation, sent, body: text.replace(/\}$/, ',"moves":[]}') };
  const isRuled = operation === "settle_game" && [sent.events].flat().some((event) => Object.keys(event?.ruled ?? {}).length);
  return isRuled ? asAnAudit(sent, text) : { operation, sent, body: text };
}

// The text of the file that is chosen in a field, but only if it may be something to look into.
export async function textOf({ name, files: [file] }) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [, what] = BY_FIRST_BYTES.find(([start]) => start.test(String.fromCharCode(...bytes.slice(0, 12)))) ?? [];
  if (what) throw faultIn(name, what);
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  const text = new TextDecoder(isBig ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8").decode(bytes);
  if (text.includes("\ufffd")) throw faultIn(name, "Some letters in this file cannot be read, as it is not UTF-8. Open it, and paste its text.");
  checkMayBeACase(name, text);
  return text;
}
