import type { Api } from "@/api/client";
import { t } from "@/language";
import { toned } from "@/language/names";
import type { Toned } from "@/ui/Pill";

export const CONVERSATION_STATUS: Record<Api<"InboxItem">["status"], Toned> = toned("inbox-status", {
  waiting: "warn",
  staff: "info",
  ai: "good",
  resolved: "plain",
});

export const visitorName = (customer: string | null) => customer ?? t("customers-anonymous");
