// The service's routes. Asks for a key when the service wants one.
import { byId } from "./dom.js";

const KEY = "rummy-referee-key";
const DRAWN = "text/vnd.rummy-desk+html";
const PATIENCE_MS = 20_000;

export const ROUTES = {
  read: "v1/hands/read",
  read_rows: "v1/audits/read",
  validate: "v1/hands/validate",
  settle_deal: "v1/deals/settle",
  settle_game: "v1/games/settle",
  replay: "v1/deals/replay",
  audit: "v1/audits",
  receipt: "v1/receipts/verify",
  variants: "v1/variants",
};

export class Problem extends Error {
  constructor(errors, place) {
    super(errors[0].detail);
    this.errors = errors;
    this.place = place; // Where JSON broke, as a line and a column.
  }
}

// A fault that the desk finds itself, in the field of that name.
export const faultIn = (field, detail, more) => new Problem([{ field, code: "desk", detail, ...more }]);
const noAnswer = (detail) => new Problem([{ code: "no_answer", detail }]);

let keyAsked = null; // Several requests may need the key at once.

function askForKey(oneWasRefused) {
  keyAsked ??= new Promise((resolve) => {
    const dialog = byId("key-dialog");
    const form = dialog.querySelector("form");
    byId("key-refused").hidden = !oneWasRefused;
    form.reset();
    dialog.returnValue = "";
    dialog.showModal();
    dialog.addEventListener("close", () => {
      keyAsked = null;
      resolve(dialog.returnValue === "use" && form.elements.key.value.trim());
    }, { once: true });
  });
  return keyAsked;
}

async function exchange(path, request) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { ...request, signal: patience.signal });
    return [response, await response.text()];
  } catch {
    throw noAnswer(patience.signal.aborted
      ? "The referee did not answer in time. Try again."
      : "The referee cannot be reached. Check the connection and try again.");
  } finally {
    clearTimeout(timer);
  }
}

function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

// The body is text, so that a pasted amount reaches the service digit for digit.
// A request that staff did not make themselves may not ask for the key, as that would take their keystrokes.
export async function send(path, body, { accept = "application/json", mayAskForKey = true } = {}) {
  for (;;) {
    const key = sessionStorage.getItem(KEY);
    const headers = { Accept: accept, ...(key && { Authorization: `Bearer ${key}` }) };
    const [response, text] = await exchange(path, { method: body === undefined ? "GET" : "POST", headers, body });
    if (response.ok) return { text, headers: response.headers };
    if (response.status === 503) throw noAnswer("The referee is busy. Try again in a moment.");
    if (response.status !== 401) {
      const { errors, line, column } = parsed(text);
      throw response.status < 500 && errors?.length
        ? new Problem(errors, line && { line, column })
        : noAnswer(`The referee gave no verdict (error ${response.status}). Try again, or tell whoever runs it.`);
    }
    if (!mayAskForKey) throw noAnswer("This referee needs an API key. “Look into it” asks for one.");
    const entered = await askForKey(Boolean(key));
    if (!entered) throw noAnswer("This referee needs an API key. Try again to enter one.");
    sessionStorage.setItem(KEY, entered);
  }
}

export const notTheReferee = () => noAnswer("Something other than the referee answered, perhaps a sign-in page. Reload and try again.");

export async function ask(operation, body) {
  const answer = parsed((await send(ROUTES[operation], body)).text);
  if (!answer.engine) throw notTheReferee();
  return answer;
}

// The answer as the service draws it, with the templates of its reports.
export async function askDrawn(operation, body, options) {
  const { text, headers } = await send(ROUTES[operation], body, { ...options, accept: DRAWN });
  if (!headers.get("Content-Type")?.startsWith(DRAWN)) throw notTheReferee();
  return Object.assign(document.createElement("template"), { innerHTML: text }).content;
}
