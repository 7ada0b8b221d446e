import catalogues from "virtual:console-catalogues";

import { reloadAt } from "@/editing/sessionState";

import { language, STORAGE_KEY } from ".";

export const otherLanguages = Object.entries(catalogues)
  .filter(([tag]) => tag !== language)
  .map(([tag, { name }]) => ({ tag, name }));

export function switchLanguage(tag: string): void {
  localStorage.setItem(STORAGE_KEY, tag);
  reloadAt();
}
