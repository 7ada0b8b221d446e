import { useModels } from "@/api/queries";
import { t } from "@/language";
import { Notice } from "@/ui/Notice";

/** Says what cannot be expected while no model is connected. */
export function ModelNotice() {
  if (useModels().data?.responder !== "built-in") return null;
  return <Notice tone="plain">{t("model-missing-notice")}</Notice>;
}
