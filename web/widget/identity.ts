import type { Options } from "./options";

export async function signedIdentity({ identity }: Options): Promise<string | undefined> {
  const token = typeof identity === "function" ? await identity() : identity;
  return token === "" ? undefined : token; // a template leaves it empty for a visitor who is signed out
}

/** Whom a token names, to tell one customer's saved conversation from another's. The server verifies it. */
export function subjectOf(token: string | undefined): string {
  try {
    const claims = (token?.split(".")[1] ?? "").replace(/-/g, "+").replace(/_/g, "/");
    return (JSON.parse(atob(claims)) as { sub?: string }).sub ?? "";
  } catch {
    return "";
  }
}
