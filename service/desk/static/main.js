// Wires the case to the service, and the answers to the page. No result outlives its case.
import { actions } from "./actions.js";
import { ask, askDrawn, Problem } from "./api.js";
import { CaseForm } from "./case-form.js";
import { textOf } from "./documents.js";
import { banner, button, byId, el, list, present } from "./dom.js";
import { DOCUMENTS, HANDS } from "./examples.js";
import { beginAnother, keep, putInLink, recall } from "./memory.js";
import { placed, questionOf } from "./questions.js";
import { setUpSteps } from "./steps.js";

const result = byId("result");
const welcome = [...result.children];
let version = 0; // Of the case. An answer to an earlier one is dropped.
let isJudged = false;

function show(...parts) {
  result.ariaBusy = null;
  result.replaceChildren(...present(parts));
}

function clearErrors(form) {
  for (const error of form.element.querySelectorAll(".error")) error.remove();
  for (const field of form.element.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

function showErrors(form, problem) {
  if (!(problem instanceof Problem)) throw problem;
  const faults = problem.errors.map((error) => placed(form, error));
  for (const [field, message] of faults.filter(([blamed]) => blamed)) {
    field.ariaInvalid = true;
    field.closest("details")?.setAttribute("open", "");
    field.closest("label").append(el("span", { class: "error", role: "alert" }, message));
  }
  const messages = faults.map(([field, message]) => (field ? "See the message beside the field." : message));
  show(banner("unsure", "Nothing was judged", list([...new Set(messages)])));
  faults.find(([field]) => field)?.[0].focus();
}

async function judge(form) {
  const mine = ++version;
  isJudged = true;
  keep(form.contents, true);
  if (form.mode === "hand") putInLink(form.contents);
  clearErrors(form);
  show(el("p", { class: "busy", role: "status" }, "The referee is looking into it…"));
  result.ariaBusy = true;
  try {
    const question = await questionOf(form);
    const drawn = await askDrawn(question.operation, question.body);
    if (mine !== version) return;
    for (const other of drawn.querySelectorAll(`[data-role]:not([data-role="${question.role ?? "declarer"}"])`)) other.remove();
    drawn.querySelectorAll(".steps").forEach(setUpSteps);
    const [heading, ...detail] = drawn.children;
    show(heading, actions(question, { player: form.text("player"), hasLink: form.mode === "hand" }), detail);
    result.focus({ preventScroll: true });
    heading.scrollIntoView({ block: result.offsetTop > innerHeight / 2 ? "start" : "nearest" });
  } catch (problem) {
    if (mine === version) showErrors(form, problem);
  }
}

function edited(form) {
  version += 1;
  if (isJudged) {
    beginAnother();
    show(el("p", { class: "caution" }, "The case has changed. Look into it again."));
  }
  isJudged = false;
  keep(form.contents, false);
}

function load(form, { contents, isJudged: toJudge }) {
  version += 1;
  isJudged = false;
  form.fill(contents);
  clearErrors(form);
  show(welcome);
  if (toJudge) judge(form);
}

function begin(form, contents, toJudge) {
  beginAnother();
  keep(contents, toJudge);
  load(form, recall());
}

async function takeFile(form) {
  const [file] = form.fields.file.files;
  if (!file) return;
  clearErrors(form);
  try {
    const text = await textOf(file);
    beginAnother();
    load(form, { contents: { mode: "document", text }, isJudged: true });
  } catch (problem) {
    version += 1;
    showErrors(form, problem);
  }
  form.fields.file.value = "";
}

function setUp(catalogue) {
  const form = new CaseForm(byId("case"), catalogue);
  form.element.addEventListener("input", ({ target }) => target.type !== "file" && edited(form));
  form.element.addEventListener("submit", (event) => {
    event.preventDefault();
    judge(form);
  });
  form.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && judge(form));
  form.fields.file.addEventListener("change", () => takeFile(form));
  byId("new-case").addEventListener("click", () => begin(form, { mode: form.mode }, false));
  for (const [holder, examples] of [["hand-examples", HANDS], ["document-examples", DOCUMENTS]]) {
    for (const [label, example] of Object.entries(examples)) {
      const contents = typeof example === "string" ? { mode: "document", text: example } : { role: "declarer", ...example };
      byId(holder).append(button(label, () => begin(form, contents, true)));
    }
  }
  addEventListener("popstate", () => load(form, recall()));
  load(form, recall());
}

async function start() {
  byId("case").inert = true;
  for (;;) {
    try {
      const catalogue = await ask("variants");
      byId("case").inert = false;
      return setUp(catalogue);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      await new Promise((retry) => show(banner("unsure", "The desk cannot start", el("p", {}, problem.message)), button("Try again", retry)));
    }
  }
}

start();
