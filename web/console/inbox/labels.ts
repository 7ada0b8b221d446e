import type { Api } from "@/api/client";
import { t } from "@/language";
import { statusLabels } from "@/language/names";
import type { StatusLabel } from "@/ui/Pill";

export const CONVERSATION_STATUS: Record<Api<"InboxItem">["status"], StatusLabel> = statusLabels("inbox-status", {
  waiting: "warn",
  staff: "info",
  ai: "good",
  resolved: "plain",
});

export const visitorName = (customer: string | null) => customer ?? t("customers-anonymous");
