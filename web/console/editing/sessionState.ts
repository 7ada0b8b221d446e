/** Typed text outlives navigation, reloads and an expired session. Closing the tab on it asks first. */

import { useSyncExternalStore } from "react";

interface SessionValue {
  value: unknown;
  /** The page on which it waits to be saved. None: losing it costs nothing much. */
  page?: string;
}

let storageKey = "";
let values: Record<string, SessionValue> = {};
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function store(next: Record<string, SessionValue>): void {
  values = next;
  listeners.forEach((listener) => listener());
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(values));
  } catch {
    // Storage is full. The text is still in memory, and leaving still asks first.
  }
}

function warnIfUnsaved(event: BeforeUnloadEvent): void {
  if (Object.values(values).some(({ page }) => page)) event.preventDefault();
}

addEventListener("beforeunload", warnIfUnsaved);

export function loadSessionState(email: string, workspace: string): void {
  const name = `greenroom.kept ${workspace} ${email}`;
  if (name !== storageKey) values = JSON.parse(sessionStorage.getItem(name) ?? "{}") as typeof values;
  storageKey = name;
}

/** Loads a page of the console anew, without the warning: the stored values are read again there. */
export function reloadAt(page?: string): void {
  removeEventListener("beforeunload", warnIfUnsaved);
  if (page) location.assign(page);
  else location.reload();
}

export function useSessionState<T>(key: string, { unsaved = true } = {}) {
  const value = useSyncExternalStore(subscribe, () => values[key]?.value as T | undefined);
  function setValue(change: T | undefined | ((now: T | undefined) => T | undefined)): void {
    const next = change instanceof Function ? change(values[key]?.value as T | undefined) : change;
    const all = { ...values, [key]: { value: next, page: unsaved ? location.pathname + location.search : undefined } };
    if (next === undefined || next === "") delete all[key];
    store(all);
  }
  return [value, setValue] as const;
}

export function useUnsavedPages(): string[] {
  return Object.values(useSyncExternalStore(subscribe, () => values)).flatMap(({ page }) => page ?? []);
}
