import type { Api } from "@/api/client";
import { t } from "@/language";
import { toned } from "@/language/names";
import type { Toned } from "@/ui/Pill";

export const ENTRY_STATUS: Record<Api<"Entry">["status"], Toned> = toned("article-status", {
  ready: "good",
  indexing: "info",
  failed: "bad",
});

export const KNOWLEDGE: [string, string] = ["/knowledge", t("page-knowledge")];
