import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";

import type { Api } from "@/api/client";
import { t } from "@/language";

import { intentFor, itemOf, keyOf, usePlan, without } from "./plan";
import { ReasonDialog } from "./ReasonDialog";
import { titleOf } from "./words";

export function IntendedButton({ change }: { change: Api<"Change"> }) {
  const { plan, replan } = usePlan();
  const [asking, { open, close }] = useDisclosure();
  if (intentFor(change, plan))
    return (
      <Button variant="default" onClick={() => replan({ intended: without(plan.intended, change) })}>
        {t("Not intended after all", "取消“有意为之”")}
      </Button>
    );
  return (
    <>
      <Button variant="default" onClick={open}>
        {t("This is intended", "这是有意为之")}
      </Button>
      {asking && (
        <ReasonDialog
          name={`intent:${keyOf(change)}`}
          title={t(`Mark “${titleOf(change)}” as intended`, `将“${titleOf(change)}”标记为有意为之`)}
          explanation={t(
            "For a retired product or an ended sale. In the next publish, answers lost to this one change are shown but do not block. Everything else is still tested, and the mark is void if the text is edited again.",
            "适用于商品下架、活动结束等情况。下次发布时，因这项改动丢失的答案只展示、不拦截，其余照常评测。内容再次修改后，标记即失效。",
          )}
          confirm={t("Mark as intended", "标记为有意为之")}
          close={close}
          submit={(reason) => {
            const intent = { ...itemOf(change), reason, digest: change.digest };
            replan({ intended: [...without(plan.intended, change), intent] });
            close();
          }}
        />
      )}
    </>
  );
}
