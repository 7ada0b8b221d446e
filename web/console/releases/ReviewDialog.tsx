import { Button, Group, Modal, Stack } from "@mantine/core";
import { useListState } from "@mantine/hooks";

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { Hint } from "@/ui/texts";

import { ConfirmedFacts, unconfirmed, UnconfirmedFacts } from "./facts/cards";
import { ConfirmButton } from "./facts/ConfirmButton";
import { Duplicates, StaleValues } from "./LooseEnds";

interface Props {
  review: Api<"Review">;
  checking: boolean;
  goOn: (confirmed: string[]) => void;
  close: () => void;
}

/** The look before the run. */
export function ReviewDialog({ review, checking, goOn, close }: Props) {
  const [undone, { append }] = useListState<Api<"Item">>();
  const { facts_hold: hold, uncovered_count } = review;
  const facts = unconfirmed(review.facts);
  const dismissing = !checking && review.stale_values.length + review.duplicate_count > 0;
  const label = dismissing ? t("Dismiss and publish", "忽略并发布") : undefined;
  const uncovered =
    counted(uncovered_count, "change has", "changes have", "项改动") +
    t(
      " no test or past question. Where it can, the run makes up probe questions.",
      "没有测试或历史问题覆盖，评测时会尽量生成试探问题。",
    );
  return (
    <Modal
      opened
      onClose={close}
      size={920}
      yOffset="5dvh"
      xOffset={8}
      title={checking ? t("Before the check", "检查前请确认") : t("Before you publish", "发布前请确认")}
    >
      <Stack>
        <UnconfirmedFacts
          facts={facts}
          hold={hold}
          tickable={hold}
          mending={{ undone, add: (items) => append(...items) }}
        />
        <StaleValues of={review} />
        <Duplicates of={review} />
        <ConfirmedFacts among={review.facts} />
        {uncovered_count > 0 && <Hint>{uncovered}</Hint>}
      </Stack>
      <Group className="review-foot" justify="end" gap="xs">
        {undone.length ? (
          <>
            <Hint>{t("The draft has changed, so it must be read again.", "草稿已有变化，需要重新查看。")}</Hint>
            <Button onClick={close}>{t("Back to the changes", "返回改动列表")}</Button>
          </>
        ) : (
          <>
            <Button variant="default" mr="auto" onClick={close}>
              {t("Not yet", "暂不继续")}
            </Button>
            <ConfirmButton facts={hold ? facts : []} checking={checking} label={label} confirm={goOn} />
          </>
        )}
      </Group>
    </Modal>
  );
}
