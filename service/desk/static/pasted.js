// Finds the case in text that came by mail or chat. Lines keep their numbers, so that a fault can be pointed at.
const FENCE = /^[ \t>]*(?:```|~~~)[`~]*(?:[ \t]*\w+(?=[ \t]*(?:$|[{[])))?|(?:```|~~~)[`~]*[ \t]*$/gm;
const QUOTE_MARKS = /^[ \t]*(?:> ?)+/gm;
const ODD_SPACE = /[\u00a0\u2007\u202f\u200b\ufeff]/g;
const stringOr = ({ source }) => new RegExp(`${/"(?:[^"\\]|\\.)*"/.source}|${source}`, "g");
const KEY = /["“]\w+["”]\s*:/;
const START = new RegExp(`(?:\\[\\s*)?\\{\\s*(?=["“}]|$)|${KEY.source}`);
// A brace, or a last line that looks like a field, is a damaged part of the case and no greeting.
const PART_OF_A_CASE = /\{|(?<=^|\n)(?:.*:.*,.*|.*(?:["'”’\]}\d]|true|false|null)[ \t]*,)\s*$/;
// A line with three cells or more, and then another with cells.
const HEADER_AND_A_ROW = /^(?=.*[,;\t|].*[,;\t|])(?=.*[a-z]).*\r?\n.*[,;\t|+]/im;
// Mail and print break a receipt across lines. Its signature always has 86 characters.
const RECEIPT = /eyJ[\w-]*\.[\w-]*\.[\w-]{86}/;
const START_OF_A_RECEIPT = /eyJ[\w-]*\./;

const blanked = (text) => text.replace(/[^\n]/g, " ");

export const withoutMarks = (text) => text.replace(FENCE, blanked).replace(QUOTE_MARKS, blanked);

// Mail may begin with an address in angle brackets.
export const isAPage = (text) => /^\s*<(?![^\s>]*@)|<meta name="rummy-/.test(text);

// JavaScript would round a long number, and so turn one player's id into another's.
export const withLongIdsAsText = (json) => json.replace(stringOr(/[-\d][\d.eE+-]*/), (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token));

export const hasTextAroundAReport = (text) => /<meta name="rummy-/.test(text) && !/^\s*<[^]*>\s*$/.test(text);

// The first whole receipt, and the start of any other. One in a field or a cell is part of its case.
export function receiptsIn(text) {
  if (KEY.test(text) || (/[,;\t|] *"?eyJ|\.[\w-]{86}"? *[,;\t|]/.test(text) && isATable(text))) return [];
  const joined = text.replace(/\s+/g, "").replace(ODD_SPACE, "");
  const [whole] = joined.match(RECEIPT) ?? [];
  return whole ? [whole, ...joined.replaceAll(whole, " ").match(START_OF_A_RECEIPT) ?? []] : [];
}

// A header and some rows, from a spreadsheet or from psql. Any JSON in it has another cell beside it.
export function isATable(text) {
  const [header, json] = [text.search(HEADER_AND_A_ROW), text.search(START)];
  if (json < 0 || header < 0) return header >= 0;
  const lineStart = text.lastIndexOf("\n", json) + 1;
  const followsACell = /\S.*[,;\t|]|^\s*[,;|]/.test(text.slice(lineStart, json));
  const isBeforeACell = /[[{]/.test(text[json]) && /^[\]" ]*[,;\t|].*\S/.test(text.slice(json + endOfObject(text.slice(json))));
  return header < lineStart && (followsACell || isBeforeACell);
}

function endOfObject(text) {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(stringOr(/[{}]/))) {
    depth += { "{": 1, "}": -1 }[token] ?? 0;
    if (depth === 0 && token === "}") return index + 1;
  }
  return text.length;
}

// The JSON alone, with spaces for the greeting. `shift` is 1 if a lost first brace had to be put back.
export function jsonIn(text) {
  const first = text.search(START);
  if (first < 0) return /^\s*[[{]/.test(text) ? { json: text, shift: 0 } : undefined;
  const damaged = /[[{]/.test(text[first]) ? -1 : text.slice(0, first).search(PART_OF_A_CASE);
  const start = damaged < 0 ? first : damaged;
  const shift = /[[{]/.test(text[start]) ? 0 : 1;
  const rest = "{".repeat(shift) + text.slice(start).replace(stringOr(ODD_SPACE), (found) => (found.length > 1 ? found : " "));
  const end = endOfObject(rest);
  // What follows is a signature only if it has nothing of JSON in it.
  const isWhole = rest[0] === "{" && !START.test(rest.slice(end)) && !/^\s*[\]}]/.test(rest.slice(end));
  return { json: blanked(text.slice(0, start)) + (isWhole ? rest.slice(0, end) : rest), shift };
}
