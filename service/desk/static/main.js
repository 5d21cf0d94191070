// Wires the case to the service, and the answers to the page. No result outlives its case.
import { actions } from "./actions.js";
import { ask, askDrawn, Problem } from "./api.js";
import { CaseForm } from "./case-form.js";
import { textOf } from "./documents.js";
import { banner, button, byId, el, list, present } from "./dom.js";
import { DOCUMENTS, HANDS, SEEDS } from "./examples.js";
import { addLeads } from "./leads.js";
import { beginAnother, keep, putInLink, recall } from "./memory.js";
import { questionOf } from "./questions.js";

const result = byId("result");
const welcome = [...result.children];
let version = 0; // Of the case. An answer to an earlier one is dropped.
let isJudged = false;

function show(...parts) {
  result.ariaBusy = null;
  result.replaceChildren(...present(parts));
}

function showProblem(form, problem, sent) {
  if (!(problem instanceof Problem)) throw problem;
  show(banner("unsure", "Nothing was judged", list(form.errors.show(problem, sent))));
}

async function judge(form) {
  const mine = ++version;
  isJudged = true;
  keep(form.contents, true);
  if (form.mode === "hand") putInLink(form.contents);
  form.errors.clear();
  show(el("p", { class: "busy", role: "status" }, "The referee is looking into it…"));
  result.ariaBusy = true;
  let question;
  try {
    question = await questionOf(form);
    const drawn = await askDrawn(question.operation, question.body);
    if (mine !== version) return;
    for (const other of drawn.querySelectorAll(`[data-role]:not([data-role="${question.role ?? "declarer"}"])`)) other.remove();
    drawn.querySelector(".working:not(:has(li, table, .card))")?.remove();
    addLeads(drawn, form);
    const [heading, ...detail] = drawn.children;
    show(heading, actions(question, { player: form.text("player"), hasLink: form.mode === "hand", languages: form.languages, hasReceipts: form.hasReceipts }), detail);
    result.focus({ preventScroll: true });
    heading.scrollIntoView({ block: result.offsetTop > innerHeight / 2 ? "start" : "nearest" });
  } catch (problem) {
    if (mine === version) showProblem(form, problem, question?.sent);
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
  const unknown = form.fill(contents);
  form.errors.clear();
  show(welcome);
  if (unknown.length) show(banner("unsure", "Nothing was judged", el("p", {}, `The link has “${unknown[0]}”, which is no field of the desk. Check the form, and then look into it.`)));
  else if (toJudge) judge(form);
}

function begin(form, contents, toJudge) {
  beginAnother();
  keep(contents, toJudge);
  load(form, recall());
}

// A case's file begins a new case. A receipt's goes beside the report that is there.
async function takeFile(form, field) {
  if (!field.files.length) return;
  form.errors.clear();
  try {
    const text = await textOf(field);
    const contents = field === form.fields.file ? { mode: "document", text } : { ...form.contents, receipt: text };
    beginAnother();
    load(form, { contents, isJudged: true });
  } catch (problem) {
    version += 1;
    showProblem(form, problem);
  }
  field.value = "";
}

function setUp(catalogue) {
  const form = new CaseForm(byId("case"), catalogue);
  form.element.addEventListener("input", ({ target }) => target.type !== "file" && edited(form));
  form.element.addEventListener("submit", (event) => {
    event.preventDefault();
    judge(form);
  });
  form.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && judge(form));
  for (const field of [form.fields.file, form.fields.receipt_file]) field.addEventListener("change", () => takeFile(form, field));
  byId("new-case").addEventListener("click", () => begin(form, { mode: form.mode }, false));
  for (const [holder, examples] of [["hand-examples", HANDS], ["seeds-examples", SEEDS], ["document-examples", DOCUMENTS]]) {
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
