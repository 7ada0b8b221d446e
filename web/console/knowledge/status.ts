import type { Api } from "@/api/client";
import { t } from "@/language";
import type { Toned } from "@/ui/Pill";

export const ENTRY_STATUS: Record<Api<"Entry">["status"], Toned> = {
  ready: ["good", t("Ready", "已就绪")],
  indexing: ["info", t("Indexing", "索引中")],
  failed: ["bad", t("Failed", "失败")],
};

export const KNOWLEDGE: [string, string] = ["/knowledge", t("Knowledge", "知识库")];
