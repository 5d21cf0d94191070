// Tells what pasted text or a chosen file is, and says so before anything is sent.
import { faultIn } from "./api.js";

const ASK_FOR_JSON = "Ask the platform for this case as JSON, or type the cards in.";
const BY_FIRST_BYTES = [
  [/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF|BM.{4}\0\0|.{4}ftyp)/s, `This is a picture, which the desk cannot read. ${ASK_FOR_JSON}`],
  [/^%PDF/, "This is a PDF. If it is a report, choose the HTML file, or copy the receipt out of it and paste that."],
  [/^(PK|\xd0\xcf)/, "This is a spreadsheet or an archive. The desk takes one case: many rulings go to rummy-referee audit."],
];
// Each operation, and the fields that tell it from those after it.
const TELLING = [
  ["audit", ["ruling", "hand", "deal", "game", "replay"]],
  ["replay", ["moves", "hands", "stock"]],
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

function whyNotJson(text) {
  if (!text) return "This is empty. Paste the case, or choose a file that holds it.";
  if (!/^[[{]/.test(text)) {
    if (/^"?eyJ/.test(text)) return "This is a receipt, but it is damaged or incomplete. Copy the whole of it again.";
    return /^(.*[,;\t]){2}.*\n.*[,;\t]/.test(text)
      ? "This is a table from a spreadsheet. The desk takes one case: many rulings go to rummy-referee audit."
      : `This is plain text, and no case or receipt. ${ASK_FOR_JSON}`;
  }
  if (/[{,:]\s*[“”‘’]/.test(text)) return "This has curly quotes, which mail and word processors put in. Copy it from the original file, or make them straight.";
  if (/\}\s*\n\s*\{/.test(text)) return "This holds several cases. Paste one, or give the file to rummy-referee audit.";
  const marks = text.replace(/"(?:[^"\\]|\\.)*("|$)/g, "");
  const open = marks.split(/[[{]/).length - marks.split(/[\]}]/).length;
  return open > 0 ? "This is cut off before its end. Copy the whole of it again." : "This has been damaged, and is no longer JSON. Copy it from the original again.";
}

export function questionIn(text) {
  const held = { operation: "receipt", body: JSON.stringify({ receipt: text }) };
  // Mail and print break a receipt across lines. Its signature always has 86 characters.
  if (text.startsWith("<") || /^"?eyJ[\w-]*\.[\w-]*\.[\w-]{86}"?$/.test(text.replace(/\s+/g, ""))) return held;
  let sent;
  try {
    sent = JSON.parse(text);
  } catch {
    throw faultIn("text", whyNotJson(text));
  }
  if (sent?.constructor !== Object) throw faultIn("text", Array.isArray(sent) ? "This is a list. Paste one case from it." : whyNotJson(text));
  if (sent.receipt) return held;
  if (sent.engine) throw faultIn("text", "This is an answer with no receipt, so it cannot be checked. Paste the case that it answers.");
  const [operation] = TELLING.find(([, names]) => names.some((name) => name in sent)) ?? [];
  checkSpelling(sent, operation === "audit" ? ["player", "rules", "replay", "note"] : ["rules"]);
  for (const subject of [sent.deal, sent.game, sent.replay]) if (subject) checkSpelling(Object(subject), ["rules"]);
  if (!operation) throw faultIn("text", "This is JSON, but no hand, deal, game, record or audit.");
  return { operation, sent, body: text };
}

// The text of a file, but only if it is something to look into.
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [, what] = BY_FIRST_BYTES.find(([start]) => start.test(String.fromCharCode(...bytes.slice(0, 12)))) ?? [];
  if (what) throw faultIn("file", what);
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  const text = new TextDecoder(isBig ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8").decode(bytes).trim();
  try {
    questionIn(text);
  } catch (problem) {
    throw faultIn("file", problem.message);
  }
  return text;
}
