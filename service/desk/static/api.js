// The public API, as any platform calls it. Asks for a key when the service wants one.
import { byId } from "./dom.js";

const KEY = "rummy-referee-key";

export class Problem extends Error {
  constructor(errors) {
    super(errors[0].detail);
    this.errors = errors;
  }
}

const failure = (detail) => new Problem([{ pointer: "#", code: "no_answer", detail }]);

function askForKey(oneWasRefused) {
  const dialog = byId("key-dialog");
  const form = dialog.querySelector("form");
  byId("key-refused").hidden = !oneWasRefused;
  form.reset();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const entered = () => resolve(dialog.returnValue === "use" && form.elements.key.value.trim());
    dialog.addEventListener("close", entered, { once: true });
  });
}

// The body is text, so that a pasted amount reaches the service digit for digit.
export async function send(path, body, accept = "application/json") {
  for (;;) {
    const key = sessionStorage.getItem(KEY);
    const headers = { Accept: accept, ...(key && { Authorization: `Bearer ${key}` }) };
    const response = await fetch(path, { method: body === undefined ? "GET" : "POST", headers, body })
      .catch(() => { throw failure("The referee cannot be reached. Check the connection and try again."); });
    if (response.ok) return response;
    if (response.status !== 401) {
      const problem = await response.json().catch(() => ({}));
      throw problem.errors ? new Problem(problem.errors) : failure(`The referee answered ${response.status}.`);
    }
    const entered = await askForKey(Boolean(key));
    if (!entered) throw failure("This referee needs an API key. Try again to enter one.");
    sessionStorage.setItem(KEY, entered);
  }
}

export const ask = async (path, body) => (await send(path, body)).json();
