import { Button } from "@mantine/core";
import { MessagesSquare, Pencil, Play, Plus } from "lucide-react";
import { useLocation } from "wouter";

import { client } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { address } from "@/ui/address";
import { IconButton, LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Fold } from "@/ui/Fold";
import { Paged } from "@/ui/Loaded";
import { Pill } from "@/ui/Pill";
import { Titled } from "@/ui/texts";

import { ResultDetails, ResultMark } from "./results";
import { useRun } from "./running";

export function Scenarios() {
  const [, go] = useLocation();
  const scenarios = usePages(["scenarios"], (after) => client.GET("/v1/scenarios", { params: { query: { after } } }));
  const run = useRun({ kind: "scenario" });
  const actions = (
    <>
      {run.picker}
      <Button variant="default" leftSection={<Play />} loading={run.busy} onClick={() => run.start()}>
        {t("Run all", "全部运行")}
      </Button>
      <LinkButton href="/tests/scenario" variant="filled" leftSection={<Plus />}>
        {t("New scenario", "新建场景")}
      </LinkButton>
    </>
  );
  const empty = (
    <Empty icon={MessagesSquare} title={t("No scenarios yet", "还没有场景")}>
      {t(
        "Write one, or open a conversation in the inbox and choose “Save as AI test”.",
        "可以新建一个，也可以在收件箱的对话里选择“存为 AI 测试”。",
      )}
    </Empty>
  );
  return (
    <>
      {run.state}
      <Card
        flush
        title={t("Scenarios", "场景")}
        hint={t("Whole conversations, with checks on each reply.", "完整的多轮对话，每轮回复都可检查。")}
        actions={actions}
      >
        <Paged pages={scenarios} empty={empty}>
          {(items) =>
            items.map(({ id, name, turns, draft, last_result, revision }) => (
              <Fold
                key={id}
                summary={
                  <>
                    <Titled title={name}>{turns.map(({ message }) => message).join(" → ")}</Titled>
                    {draft ? (
                      <Pill tone="warn">{t("Draft: does not run", "草稿：不会运行")}</Pill>
                    ) : (
                      <ResultMark result={last_result} revision={revision} />
                    )}
                  </>
                }
                after={
                  <>
                    <IconButton
                      icon={Play}
                      label={t("Run", "运行")}
                      disabled={draft}
                      onClick={() => run.start({ kind: "scenario", ids: [id] })}
                    />
                    <IconButton
                      icon={Pencil}
                      label={t("Edit", "编辑")}
                      onClick={() => go(address("/tests/scenario", { id }))}
                    />
                  </>
                }
              >
                <ResultDetails result={last_result} />
              </Fold>
            ))
          }
        </Paged>
      </Card>
    </>
  );
}
