// Figures as staff type or paste them. What is not understood is sent as it is, for the service to refuse.
const AROUND_AN_AMOUNT = /^(?:₹|Rs\.?|INR|\$)\s*|\s*(?:₹|Rs\.?|INR|\/-)$/gi;
const IN_THOUSANDS = /^[1-9]\d{0,2}(?:(?:,\d{3})*|(?:,\d{2})+),\d{3}(?:\.\d+)?$/;

export const wholeNumber = (text) => (/^\d{1,9}(\.0+)?$/.test(text) ? Number(text) : text);
export const flag = (text) => (["true", "false"].includes(text) ? text === "true" : text);
export const percent = (text) => text.replace(/\s*%$/, "");

// A bare 1,000 may be a thousand or one, so it is left to be refused.
export function amount(text) {
  const bare = text.replace(AROUND_AN_AMOUNT, "");
  const isPlain = bare !== text || !/^\d+,\d{3}$/.test(bare);
  return isPlain && IN_THOUSANDS.test(bare) ? bare.replaceAll(",", "") : bare;
}
