import { createRequire } from "node:module";

// scripts/test installs the tools in .tools, where a plain import would not look.
const tool = createRequire(new URL(".tools/", import.meta.url));
const { configs } = tool("@eslint/js");
const globals = tool("globals");

const page = "src/main/resources/dev/skillproof/report/html/*.js";

export default [
  { ignores: [".tools", "target", "dist", "**/.skillproof"] },
  configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [page], languageOptions: { globals: globals.node } },
  {
    files: [page],
    languageOptions: { globals: globals.browser },
    rules: {
      // Agents' text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
      // The page joins its modules by dropping their import lines, so a name cannot change.
      "no-restricted-syntax": ["error", "ImportDefaultSpecifier", "ImportNamespaceSpecifier"],
    },
  },
];
