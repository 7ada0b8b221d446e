/** The console's language, and its messages. Loading them first lets any module call `t` at its top level. */

import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { FluentVariable } from "@fluent/bundle";
import catalogues from "virtual:console-catalogues";
import type { Messages } from "virtual:console-catalogues";

import { closestLanguage } from "../../widget/languages";

type Key = keyof Messages;
type KeyWithoutVariables = { [K in Key]: Messages[K] extends undefined ? K : never }[Key];
type MessageOf<K> = K extends `${infer Id}.${string}` ? Id : never;
type AttributeOf<K, Id extends string> = K extends `${Id}.${infer Name}` ? Name : never;

/** A message with an attribute for each code, such as `role`. */
export type Group = MessageOf<KeyWithoutVariables>;
export type CodeIn<Id extends Group> = AttributeOf<Key, Id>;

export const STORAGE_KEY = "greenroom.language";

export const language = closestLanguage(
  localStorage.getItem(STORAGE_KEY) ?? navigator.language,
  Object.keys(catalogues),
);

/** For dates and numbers. The browser's region counts if it writes this language in this script: en-GB, but not zh-TW. */
export const locale =
  /^[a-z]+-[A-Z]{2}$/.test(navigator.language) && withScript(navigator.language) === withScript(language)
    ? navigator.language
    : language;

function withScript(tag: string): string {
  const { language, script } = new Intl.Locale(tag).maximize();
  return `${language}-${script}`;
}

// Isolation marks would end up in whatever is copied from the page.
const bundle = new FluentBundle(locale, { useIsolating: false });
bundle.addResource(new FluentResource((await catalogues[language]!.load()).default));

/** A number is formatted as an amount ("1,024"), so pass a version as a string. */
export function t(key: KeyWithoutVariables): string;
export function t<K extends Exclude<Key, KeyWithoutVariables>>(key: K, variables: Messages[K]): string;
export function t(key: string, variables?: Record<string, FluentVariable>): string {
  const [id = "", attribute] = key.split(".");
  const message = bundle.getMessage(id);
  const pattern = attribute ? message?.attributes[attribute] : message?.value;
  return pattern ? bundle.formatPattern(pattern, variables) : key; // a newer server may send a new code
}

/** What each code of a group is called, in the catalogue's order. */
export function names<Id extends Group>(id: Id): Record<CodeIn<Id>, string> {
  const attributes = Object.entries(bundle.getMessage(id)?.attributes ?? {});
  const named = attributes.map(([code, pattern]) => [code, bundle.formatPattern(pattern)] as const);
  return Object.fromEntries(named) as Record<CodeIn<Id>, string>;
}
