import { useModels } from "@/api/common";
import { t } from "@/language";
import { Notice } from "@/ui/Notice";

/** Says what cannot be expected while no model is connected. */
export function ModelNotice() {
  if (useModels().data?.responder !== "built-in") return null;
  return (
    <Notice tone="plain">
      {t(
        "No model is connected, so the built-in responder answers by quoting your articles. It cannot translate, follow skills or a tone, or call your own actions.",
        "尚未连接模型，目前由内置应答器摘引文章来回答。它不会翻译，不会遵循技能和语气，也不能调用自定义操作。",
      )}
    </Notice>
  );
}
