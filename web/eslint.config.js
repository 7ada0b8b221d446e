import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const inlineText = "Texts go into the catalogue: use t().";
const asMarkup = "Users' text stays text: build elements instead.";

export default defineConfig(
  { ignores: ["**/*.d.ts", "**/*.config.*"] },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX, "react-hooks": hooks },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [
        createNodeResolver({ extensions: [".ts", ".tsx"], alias: { "@": [`${import.meta.dirname}/console`] } }),
      ],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "max-lines": ["error", 300],
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: asMarkup },
        { selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]", message: asMarkup },
        { selector: "JSXText[value=/\\p{L}/u]", message: inlineText },
        {
          selector:
            "JSXAttribute[name.name=/^(aria-label|description|hint|label|title)$/] > Literal[value=/\\p{Ll}|\\p{Lo}/u]",
          message: inlineText,
        },
      ],
    },
  },
);
