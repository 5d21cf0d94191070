import { createRequire } from "node:module";

// `make lint-js` installs these here.
const require = createRequire(new URL(".tools/eslint/", import.meta.url));

export default [
  { ignores: [".*/", "service/desk/static/docs.js"] },
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: require("globals").browser },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["examples/check-deal/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["**/*.mjs"], languageOptions: { globals: require("globals").node } },
];
