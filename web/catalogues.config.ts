/** Vite plugins that find the languages in the contracts' `locales` folder. `messages.py` types their modules. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { Plugin } from "vite";

const LOCALES = resolve(import.meta.dirname, "../contracts/greenroom_contracts/locales");

/** Each language that has this file. */
function catalogues(file: string) {
  return readdirSync(LOCALES)
    .map((language) => ({ language, path: resolve(LOCALES, language, file) }))
    .filter(({ path }) => existsSync(path))
    .map(({ language, path }) => {
      const resource = new FluentResource(readFileSync(path, "utf8"));
      const bundle = new FluentBundle(language, { useIsolating: false });
      bundle.addResource(resource);
      return { language, path, bundle, ids: resource.body.map(({ id }) => id).filter((id) => bundle.hasMessage(id)) };
    });
}

function virtualModule(name: string, source: () => string): Plugin {
  return {
    name,
    resolveId: { filter: { id: new RegExp(`^${name}$`) }, handler: () => `\0${name}` },
    load: { filter: { id: new RegExp(`^\0${name}$`) }, handler: source },
  };
}

/** Each catalogue becomes a chunk of its own, so that the console loads only one. */
export function consoleCatalogues(): Plugin {
  return virtualModule("virtual:console-catalogues", () => {
    const entries = catalogues("console.ftl").map(({ language, path, bundle }) => {
      const name = bundle.formatPattern(bundle.getMessage("language-name")!.value!);
      const [tag, label, file] = [language, name, `${path}?raw`].map((text) => JSON.stringify(text));
      return `${tag}: { name: ${label}, load: () => import(${file}) }`;
    });
    return `export default { ${entries.join(", ")} };`;
  });
}

/** The widget has no room for Fluent's runtime, so its messages are formatted here, and take no variables. */
function widgetTexts(): Record<string, object> {
  const all = catalogues("widget.ftl").map(({ language, bundle, ids }) => {
    const patterns = ids.flatMap((id) => {
      const { value, attributes } = bundle.getMessage(id)!;
      const named = Object.entries(attributes).map(([name, pattern]) => [`${id}.${name}`, pattern] as const);
      return value ? [[id, value] as const, ...named] : named;
    });
    return [language, Object.fromEntries(patterns.map(([key, pattern]) => [key, bundle.formatPattern(pattern)]))];
  });
  return Object.fromEntries(all);
}

/** The script holds English and the other languages' tags. */
export function widgetCatalogues(): Plugin {
  return virtualModule("virtual:widget-catalogues", () => {
    const texts = widgetTexts();
    return `export const languages = ${JSON.stringify(Object.keys(texts))}, english = ${JSON.stringify(texts.en)};`;
  });
}

/** The files that the widget fetches for any other language. */
export function widgetTextFiles(): Plugin {
  return {
    name: "widget-text-files",
    generateBundle() {
      for (const [language, texts] of Object.entries(widgetTexts()))
        this.emitFile({ type: "asset", fileName: `${language}.json`, source: JSON.stringify(texts) });
    },
  };
}
