/** Typed text outlives navigation, reloads and an expired session. Closing the tab on it asks first. */

import { useSyncExternalStore } from "react";

interface Kept {
  value: unknown;
  /** The page on which it waits to be saved. None: losing it costs nothing much. */
  page?: string;
}

let owner = "";
let kept: Record<string, Kept> = {};
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function store(next: Record<string, Kept>): void {
  kept = next;
  listeners.forEach((listener) => listener());
  try {
    sessionStorage.setItem(owner, JSON.stringify(kept));
  } catch {
    // Storage is full. The text is still in memory, and leaving still asks first.
  }
}

function warn(event: BeforeUnloadEvent): void {
  if (Object.values(kept).some(({ page }) => page)) event.preventDefault();
}

addEventListener("beforeunload", warn);

export function keepFor(email: string, workspace: string): void {
  const name = `greenroom.kept ${workspace} ${email}`;
  if (name !== owner) kept = JSON.parse(sessionStorage.getItem(name) ?? "{}") as typeof kept;
  owner = name;
}

/** Loads a page of the console anew, where what is kept will be found again. */
export function reloadAt(page?: string): void {
  removeEventListener("beforeunload", warn);
  if (page) location.assign(page);
  else location.reload();
}

export function useKept<T>(key: string, { unsaved = true } = {}) {
  const value = useSyncExternalStore(subscribe, () => kept[key]?.value as T | undefined);
  function keep(change: T | undefined | ((now: T | undefined) => T | undefined)): void {
    const next = change instanceof Function ? change(kept[key]?.value as T | undefined) : change;
    const all = { ...kept, [key]: { value: next, page: unsaved ? location.pathname + location.search : undefined } };
    if (next === undefined || next === "") delete all[key];
    store(all);
  }
  return [value, keep] as const;
}

export function useUnsavedPages(): string[] {
  return Object.values(useSyncExternalStore(subscribe, () => kept)).flatMap(({ page }) => page ?? []);
}
