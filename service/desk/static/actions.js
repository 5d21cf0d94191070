// What can be done with a result: its reports, its receipt and its link.
import { notTheReferee, Problem, ROUTES, send } from "./api.js";
import { button, el } from "./dom.js";

// No id has a line break. An empty one is a player whose name is not known.
const STAFF = "\nstaff";
const UNCHOSEN = "\n";

function save(text, type, name) {
  el("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

// Whom a report can be for. The first is chosen, and is never staff, whose report has everyone's cards.
function readers({ sent }, handsPlayer) {
  const staff = ["Staff only: the full report", STAFF];
  if (sent.player != null) return [[`Player ${sent.player}`, String(sent.player)]];
  if (sent.hand) return [["The player", handsPlayer], staff];
  const ids = (sent.deal ?? sent.game ?? sent.replay ?? sent).players.map((seat) => String(seat.id ?? seat));
  return [["Report for…", UNCHOSEN], ...ids.map((id) => [`Player ${id} alone`, id]), staff];
}

// Only an audit can ask for its seeds to be printed.
function mayRevealSeeds({ operation, sent }) {
  const records = [sent.replay, ...(sent.game?.events ?? []).map((event) => event.replay)];
  return operation === "audit" && !("reveal_seeds" in sent) && records.some((record) => record?.shuffle);
}

async function report({ operation, body }, { player, withSeeds, ...more }) {
  const query = new URLSearchParams({ report: true, ...more, ...(player !== STAFF && { player }) });
  // Added to the text, which is not parsed and written again: that could change an amount.
  const sent = withSeeds ? body.replace(/\}\s*$/, ',"reveal_seeds":true}') : body;
  const { text, headers } = await send(`${ROUTES[operation]}?${query}`, sent);
  const [, plain, inFull] = headers.get("Content-Disposition")?.match(/filename="([^"]+)"(?:; filename\*=UTF-8''(.+))?/) ?? [];
  if (!plain) throw notTheReferee();
  return { text, name: inFull ? decodeURIComponent(inFull) : plain };
}

export function actions(question, { player, hasLink, languages, hasReceipts }) {
  if (question.operation === "receipt") return null;
  const said = el("span", { class: "muted", role: "status" });
  const hasReport = question.operation !== "validate";
  const choice = (label, choices) => el("select", { "aria-label": label }, choices.map((each) => new Option(...each)));
  const reader = choice("Report for", hasReport ? readers(question, player) : []);
  const language = choice("Language of the report", Object.entries(languages).map(([code, name]) => [name, code]));
  const seeds = el("input", { type: "checkbox" });
  const wanted = () => ({ player: reader.value, language: language.value, withSeeds: seeds.checked, receipt: hasReceipts });
  const forItsReader = (act) => () => {
    if (reader.value !== UNCHOSEN) return act();
    reader.focus();
    return "Choose first whom the report is for.";
  };
  const saying = (act) => async () => {
    said.textContent = "Working…";
    try {
      said.textContent = await act() ?? "";
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      said.textContent = problem.message;
    }
  };
  // If the case has changed meanwhile, these buttons are gone, and what they fetched is dropped.
  const download = async () => {
    const { text, name } = await report(question, wanted());
    if (said.isConnected) save(text, "text/html", name);
  };
  const openToPrint = async () => {
    const tab = open(); // At once: after a wait, it would be blocked as a pop-up.
    if (!tab) return "The browser blocked the new tab. Download the report instead.";
    const { text } = await report(question, wanted()).catch((problem) => {
      tab.close();
      throw problem;
    });
    if (said.isConnected) tab.location = URL.createObjectURL(new Blob([text], { type: "text/html" }));
    else tab.close();
  };
  const receipt = async () => {
    const { text } = await send(`${ROUTES[question.operation]}?receipt=true`, question.body);
    const name = ["rummy-receipt", question.sent.id ?? []].flat().join("-").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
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
    hasReport && [
      reader.options.length > 1 && reader,
      language,
      mayRevealSeeds(question) && el("label", { class: "tick" }, seeds, "Print the seeds, which reveal every hand"),
      button("Download the report", saying(forItsReader(download)), { class: "primary" }),
      button("Open to print", saying(forItsReader(openToPrint))),
    ],
    hasReceipts && button("Download a receipt", saying(receipt), { title: "A signed record of this case and its answer, to keep with the ticket" }),
    hasLink && button("Copy a link", saying(copyLink)),
    said);
}
