// One control for each setting that /v1/variants describes.
import { byId, el, title } from "./dom.js";

const PREFIX = "rules/";
const asText = (value) => String(value ?? "");

// Text that is no whole number is sent as it is, for the service to say what is wrong with it.
export const wholeNumber = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : text);

export class HouseRules {
  constructor(form, schemas) {
    this.form = form;
    this.schemas = schemas;
    byId("rules").replaceChildren(...Object.entries(schemas).map(([name, schema]) => {
      const choices = schema.type === "boolean" ? [["Yes", true], ["No", false]] : schema.enum?.map((each) => [title(each), each]);
      const control = choices
        ? el("select", { name: PREFIX + name }, choices.map(([label, value]) => new Option(label, value)))
        : el("input", { name: PREFIX + name, inputmode: "numeric", placeholder: schema.type.includes("null") ? "none" : "" });
      return el("label", {}, el("span", {}, title(name), el("small", {}, schema.description)), control);
    }));
  }

  startFrom(rules) {
    this.base = rules;
    this.unknown = {};
    for (const name of Object.keys(this.schemas)) this.form.elements[PREFIX + name].value = asText(rules[name]);
  }

  // A link's setting that has no control is sent all the same, to be refused and not dropped.
  keepUnknown(field, value) {
    if (field.startsWith(PREFIX)) this.unknown[field.slice(PREFIX.length)] = value;
  }

  // The controls that differ from the variant, by their names in the form.
  get changedFields() {
    return Object.keys(this.changed).map((name) => PREFIX + name);
  }

  get changed() {
    const changed = {};
    for (const [name, { type }] of Object.entries(this.schemas)) {
      const text = this.form.elements[PREFIX + name].value.trim();
      if (text === asText(this.base[name])) continue;
      changed[name] = type === "boolean" ? text === "true" : text ? wholeNumber(text) : null;
    }
    return changed;
  }

  get inForce() {
    return { ...this.base, ...this.changed };
  }
}
