// The form for anything pasted or uploaded. It tells what kind of request the text is.
const COMPACT_JWS = /^"?[\w-]*\.[\w-]*\.[\w-]*"?$/;
const TELLING_FIELDS = [["ruling", "audit"], ["moves", "replay"], ["events", "settle_game"], ["players", "settle_deal"], ["groups", "validate"], ["cards", "validate"]];

function parsed(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {}; // The service says where it is broken.
  }
}

export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export class DocumentForm {
  constructor(form) {
    this.form = form;
    this.fields = form.elements;
  }

  get request() {
    const text = this.fields.text.value.trim();
    const unwrapped = text.replace(/\s+/g, ""); // Mail and print break a receipt across lines.
    const fields = parsed(text);
    const receipt = COMPACT_JWS.test(unwrapped) ? unwrapped.replaceAll('"', "") : fields.receipt;
    if (receipt) return { operation: "receipt", body: JSON.stringify({ receipt }) };
    const [, operation = "audit"] = TELLING_FIELDS.find(([name]) => name in fields) ?? [];
    return { operation, body: text };
  }

  place({ pointer, detail }) {
    return [this.fields.text, pointer === "#" ? detail : `At ${decodeURIComponent(pointer.slice(2))}: ${detail}`];
  }

  fill(text) {
    this.fields.text.value = text;
  }
}
