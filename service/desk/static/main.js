// Wires the forms to the service, and the answers to the page.
import { ask, Problem, send } from "./api.js";
import { DocumentForm, textOf } from "./document-form.js";
import { banner, button, byId, el, present } from "./dom.js";
import { DOCUMENTS, HANDS } from "./examples.js";
import { HandForm } from "./hand-form.js";
import { DRAW } from "./results.js";

const ROUTES = {
  validate: "v1/hands/validate",
  settle_deal: "v1/deals/settle",
  settle_game: "v1/games/settle",
  replay: "v1/deals/replay",
  audit: "v1/audits",
  receipt: "v1/receipts/verify",
};
const result = byId("result");
let asked = 0; // An answer that arrives after a later question is dropped.

function show(...parts) {
  result.classList.remove("stale");
  result.replaceChildren(...present(parts));
}

function clearErrors(form) {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

function showErrors(desk, errors) {
  const fields = errors.map((error) => {
    const [field, message] = desk.place(error);
    field.ariaInvalid = true;
    field.closest("details")?.setAttribute("open", "");
    field.closest("label").append(el("span", { class: "error", role: "alert" }, message));
    return field;
  });
  show(banner("unsure", "Nothing was judged", el("p", {}, "See the message beside the field.")));
  fields[0].focus();
}

async function reportAddress(body) {
  const fetched = await send(`${ROUTES.audit}?receipt=true`, body, "text/html").catch((problem) => {
    if (problem.errors?.[0].code !== "no_signing_key") throw problem;
    return send(ROUTES.audit, body, "text/html");
  });
  return URL.createObjectURL(await fetched.blob());
}

function actions(desk, { operation, body }) {
  const said = el("span", { class: "muted", role: "status" });
  const report = (link) => async () => {
    try {
      el("a", { href: await reportAddress(body), ...link }).click();
    } catch (problem) {
      said.textContent = problem.message;
    }
  };
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      said.textContent = "Copied.";
    } catch {
      said.textContent = "Copy the address from the address bar.";
    }
  };
  return el("div", { class: "buttons" },
    operation === "audit" && [
      button("Download the report", report({ download: "rummy-audit-report.html" }), { class: "primary" }),
      button("Open to print", report({ target: "_blank" })),
    ],
    desk instanceof HandForm && button("Copy a link", copyLink),
    said);
}

async function judge(desk) {
  const [mine, request] = [++asked, desk.request];
  clearErrors(desk.form);
  history.replaceState(null, "", desk instanceof HandForm ? `#${desk.fragment}` : location.pathname);
  try {
    const answer = await ask(ROUTES[request.operation], request.body);
    if (mine !== asked) return;
    const [heading, ...detail] = DRAW[request.operation](answer);
    show(heading, actions(desk, request), detail);
    result.focus({ preventScroll: true });
    heading.scrollIntoView({ block: result.offsetTop > innerHeight / 2 ? "start" : "nearest" });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (mine === asked) showErrors(desk, problem.errors);
  }
}

function connect(desk, examples, holder) {
  desk.form.addEventListener("submit", (event) => {
    event.preventDefault();
    judge(desk);
  });
  desk.form.addEventListener("input", () => result.classList.toggle("stale", Boolean(result.querySelector(".buttons"))));
  for (const [label, example] of Object.entries(examples)) {
    holder.append(button(label, () => {
      desk.fill(example);
      judge(desk);
    }));
  }
}

function showMode(mode) {
  byId("modes").querySelector(`[value=${mode}]`).checked = true;
  byId("hand-form").hidden = mode !== "hand";
  byId("document-form").hidden = mode === "hand";
}

function setUp(catalogue) {
  const hand = new HandForm(byId("hand-form"), catalogue);
  const pasted = new DocumentForm(byId("document-form"));
  connect(hand, HANDS, byId("hand-examples"));
  connect(pasted, DOCUMENTS, byId("document-examples"));
  hand.fields.cards.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    judge(hand);
  });
  pasted.fields.file.addEventListener("change", async ({ target }) => {
    if (!target.files.length) return;
    pasted.fill(await textOf(target.files[0]));
    target.value = "";
    judge(pasted);
  });
  byId("modes").addEventListener("change", ({ target }) => showMode(target.value));

  const followLink = () => {
    if (location.hash.length < 2) return;
    showMode("hand");
    hand.fill(location.hash.slice(1));
    judge(hand);
  };
  addEventListener("hashchange", followLink);
  showMode("hand");
  followLink();
}

async function start() {
  const welcome = [...result.children];
  const panel = byId("modes").parentElement;
  panel.inert = true;
  for (;;) {
    try {
      const catalogue = await ask("v1/variants");
      panel.inert = false;
      show(welcome);
      return setUp(catalogue);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      await new Promise((retry) => show(banner("unsure", "The desk cannot start", el("p", {}, problem.message)), button("Try again", retry)));
    }
  }
}

start();
