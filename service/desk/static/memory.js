// Each case is an entry in the browser's history, so that it survives a reload and Back gives the one before.
const STORE = "rummy-referee-case-";
const NOT_IN_A_LINK = /^(mode|seats|note|message|player|text|receipt|winner|rake_percent|seated|server_seed|commitment|client_seeds|holder|held|first_player|players\/.*)$/;

const fresh = () => ({ id: `${Date.now()}-${Math.random()}` });

export function keep(contents, isJudged) {
  if (!history.state?.id) history.replaceState(fresh(), "");
  try {
    sessionStorage.setItem(STORE + history.state.id, JSON.stringify({ contents, isJudged }));
  } catch {
    sessionStorage.removeItem(STORE + history.state.id); // Too large to keep. An older text must not come back.
  }
}

export function beginAnother() {
  history.pushState(fresh(), "", location.pathname);
}

// Where the stepper stands in this case's record, if it has been moved.
export const stepKept = () => history.state?.step;

export function keepStep(step) {
  history.replaceState({ ...history.state, step }, "");
}

export function putInLink(contents) {
  const linked = Object.entries(contents).filter(([name]) => !NOT_IN_A_LINK.test(name));
  history.replaceState(history.state, "", `#${new URLSearchParams(linked)}`);
}

// The case of this entry, or else the case or the hand in the link that led here.
export function recall() {
  const kept = history.state?.id && sessionStorage.getItem(STORE + history.state.id);
  if (kept) return JSON.parse(kept);
  const linked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ("case" in linked) return { contents: { mode: "document", text: linked.case }, isJudged: true };
  return Object.keys(linked).length ? { contents: { role: "declarer", ...linked, mode: "hand" }, isJudged: true } : { contents: {} };
}
