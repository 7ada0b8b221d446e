import { Problem } from "@/api/client";

import { names, t } from ".";

/** Where a code says it all. Otherwise the server's own sentence, which names the cause, is shown. */
const BY_CODE: Record<string, string> = names("problem");

const KINDS: Record<number, "not_found" | "conflict" | "too_large" | "invalid"> = {
  404: "not_found",
  409: "conflict",
  413: "too_large",
  422: "invalid",
};

/** "hours.shifts.0.days: …" becomes "Hours › shifts › 1 › days: …". */
function readableDetail({ body, message }: Problem): string {
  if (!body.errors) return message;
  const step = (name: string) => (/^\d+$/.test(name) ? Number(name) + 1 : name.replaceAll("_", " "));
  const detail = message.replace(/^[a-z_][\w.]*(?=: )/, (path) => path.split(".").map(step).join(" › "));
  return detail.charAt(0).toUpperCase() + detail.slice(1);
}

export function errorMessage(error: unknown): string {
  if (error instanceof Problem)
    return (
      BY_CODE[error.body.code ?? ""] ??
      t(`problem-detail.${KINDS[error.status] ?? "other"}`, { detail: readableDetail(error) })
    );
  if (error instanceof TypeError) return t("problem-unreachable");
  return error instanceof Error ? error.message : String(error);
}
