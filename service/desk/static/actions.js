// What can be done with a result: its reports, its receipt and its link.
import { Problem, ROUTES, send } from "./api.js";
import { button, el } from "./dom.js";

const FULL = "";

function save(text, type, name) {
  el("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

// Whom a report can be for. The first is chosen.
function readers({ operation, sent }, handsPlayer) {
  const staff = ["Staff: the full report", FULL];
  if (operation !== "audit") return [staff];
  if (sent.player != null) return [[`Player ${sent.player}`, FULL]];
  if (sent.hand) return [["The player", handsPlayer || "the player"], staff];
  const ids = (sent.deal ?? sent.game ?? sent.replay).players.map((seat) => String(seat.id ?? seat));
  return [staff, ...ids.map((id) => [`Player ${id} alone`, id])];
}

async function report({ operation, body }, player) {
  // Added to the text, which is not parsed and written again: that could change an amount.
  const sent = player === FULL ? body : body.replace(/\}\s*$/, () => `,"player":${JSON.stringify(player)}}`);
  const route = `${ROUTES[operation]}?report=true`;
  const { text, headers } = await send(`${route}&receipt=true`, sent).catch((problem) => {
    if (problem.errors?.[0].code !== "no_signing_key") throw problem;
    return send(route, sent);
  });
  const [, name] = headers.get("Content-Disposition")?.match(/filename="?([^";]+)/) ?? [];
  if (!name) throw new Problem([{ detail: "Something other than the referee answered. Reload and try again." }]);
  return { text, name };
}

export function actions(question, { player, hasLink }) {
  if (question.operation === "receipt") return null;
  const said = el("span", { class: "muted", role: "status" });
  const reader = el("select", { "aria-label": "Report for" }, readers(question, player).map(([label, id]) => new Option(label, id)));
  const saying = (act) => async () => {
    said.textContent = "Working…";
    try {
      said.textContent = await act() ?? "";
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      said.textContent = problem.errors[0].code === "no_signing_key" ? "This referee has no signing key, so it gives no receipts." : problem.message;
    }
  };
  // If the case has changed meanwhile, these buttons are gone, and what they fetched is dropped.
  const download = async () => {
    const { text, name } = await report(question, reader.value);
    if (said.isConnected) save(text, "text/html", name);
  };
  const openToPrint = async () => {
    const tab = open(); // At once: after a wait, it would be blocked as a pop-up.
    if (!tab) return "The browser blocked the new tab. Download the report instead.";
    const { text } = await report(question, reader.value).catch((problem) => {
      tab.close();
      throw problem;
    });
    if (said.isConnected) tab.location = URL.createObjectURL(new Blob([text], { type: "text/html" }));
    else tab.close();
  };
  const receipt = async () => {
    const { text } = await send(`${ROUTES[question.operation]}?receipt=true`, question.body);
    const name = ["rummy-receipt", question.sent.id ?? []].flat().join("-").replace(/[^A-Za-z0-9]+/g, "-");
    if (said.isConnected) save(text, "application/json", `${name}.json`);
  };
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      return "Copied.";
    } catch {
      return "Copy the address from the address bar.";
    }
  };
  return el("div", { class: "buttons" },
    question.operation !== "validate" && [
      reader.options.length > 1 && reader,
      button("Download the report", saying(download), { class: "primary" }),
      button("Open to print", saying(openToPrint)),
    ],
    button("Download a receipt", saying(receipt)),
    hasLink && button("Copy a link", saying(copyLink)),
    said);
}
