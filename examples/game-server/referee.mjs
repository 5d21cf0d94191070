// The referee, over HTTP.
import { setTimeout as sleep } from "node:timers/promises";

const BASE = process.env.REFEREE_URL ?? "http://127.0.0.1:8000";
const KEY = process.env.REFEREE_KEY;
const TRIES = 5;

export class Refused extends Error {
  constructor({ status, detail, errors: [{ code, pointer }] }) {
    super(`${detail} (${code} at ${pointer})`);
    this.status = status;
  }
}

// The referee keeps no state, so any request can be sent again.
export async function ask(route, body, tries = TRIES) {
  const headers = KEY ? { Authorization: `Bearer ${KEY}` } : {};
  const response = await fetch(`${BASE}/v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (response.status === 503 && tries > 1) {
    await sleep(1000 * response.headers.get("Retry-After"));
    return ask(route, body, tries - 1);
  }
  if (!response.ok) throw new Refused(answer);
  return answer;
}
