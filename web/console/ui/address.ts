/** What a page keeps in its address. Ids go into the query, since they may hold any character. */

import { navigate, useSearch } from "wouter/use-browser-location";

import type { Api } from "@/api/client";

export function address(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

export function useParam(name: string) {
  const value = new URLSearchParams(useSearch()).get(name) ?? "";
  function set(next: string): void {
    navigate(
      address(location.pathname, { ...Object.fromEntries(new URLSearchParams(location.search)), [name]: next }),
      { replace: true },
    );
  }
  return [value, set] as const;
}

/** In place of an id, for something that has none yet. No id holds a slash. */
export const NEW = "/";

export function editorOf({ kind, id }: Api<"Item">): string {
  const editors = { entry: "/knowledge/article", skill: "/skills/skill", policy: "/policies", profile: "/profile" };
  return address(editors[kind], { id: kind === "profile" ? null : id });
}
