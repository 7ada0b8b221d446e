/** What the gate cannot vouch for: text with an old value, and changes that nothing tests. */

import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useState } from "react";

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { PARTS } from "@/language/names";
import { GoldenDialog } from "@/tests/GoldenDialog";
import { editorOf } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Few } from "@/ui/Loaded";
import { Hint } from "@/ui/texts";

import { ChangeName } from "./changes";
import { keyOf } from "./plan";

export function LooseEnds({ of: { stale_values, uncovered, uncovered_count } }: { of: Omit<Api<"Review">, "facts_hold"> }) {
  const [testing, setTesting] = useState(false);
  return (
    <>
      {stale_values.length > 0 && (
        <Card
          flush
          title={counted(
            stale_values.length,
            "text still states an old value",
            "texts still state an old value",
            "处内容仍写着旧数值",
          )}
          hint={t(
            "Use the policy number there, or customers get two different answers.",
            "请改为引用政策数字，否则顾客会得到两种说法。",
          )}
        >
          <Few of={stale_values} step={5}>
            {({ policy, item, excerpt }) => (
              <div key={policy + keyOf(item)} className="row">
                <div className="grow">
                  <Text size="sm">“{excerpt}”</Text>
                  <Hint>{`${PARTS[item.kind]} ${item.id} · {{policy.${policy}}}`}</Hint>
                </div>
                <LinkButton href={editorOf(item)}>{t("Fix", "去修改")}</LinkButton>
              </div>
            )}
          </Few>
        </Card>
      )}
      {uncovered_count > 0 && (
        <Card
          flush
          title={counted(uncovered_count, "change is not covered", "changes are not covered", "项改动没有被覆盖")}
          hint={t(
            "No test or past question touches these, so a mistake would go unseen.",
            "没有测试或历史问题涉及它们，出错也不会被发现。",
          )}
          actions={
            <Button variant="default" onClick={() => setTesting(true)}>
              {t("Add a golden question", "添加黄金问题")}
            </Button>
          }
        >
          <Few of={uncovered} step={4}>
            {(change) => (
              <div key={keyOf(change)} className="row">
                <ChangeName change={change} />
              </div>
            )}
          </Few>
        </Card>
      )}
      {testing && <GoldenDialog close={() => setTesting(false)} />}
    </>
  );
}

export function LooseEndsDialog({
  review,
  publish,
  close,
}: {
  review: Api<"Review">;
  publish: () => void;
  close: () => void;
}) {
  return (
    <Modal opened onClose={close} size={680} title={t("Before you publish", "发布前请确认")}>
      <Stack>
        <LooseEnds of={review} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={close}>
            {t("Not yet", "暂不发布")}
          </Button>
          <Button onClick={publish}>{t("Dismiss and publish", "忽略并发布")}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
