import { Button, Switch } from "@mantine/core";
import { FlaskConical, Pencil, Play, Plus } from "lucide-react";

import { useAct } from "@/api/acts";
import { api, client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { NEW, useParam } from "@/ui/address";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Fold } from "@/ui/Fold";
import { Paged } from "@/ui/Loaded";
import { Titled } from "@/ui/texts";

import { AnswerTestDialog, EXPECTATIONS } from "./AnswerTestDialog";
import { ResultDetails, ResultMark } from "./results";
import { useRun } from "./running";

export function AnswerTests() {
  const tests = usePages(["answer-tests"], (after) =>
    client.GET("/v1/answer-tests", { params: { query: { after, limit: 25 } } }),
  );
  const [open, setOpen] = useParam("id");
  const opened = api.useQuery("get", "/v1/answer-tests/{id}", withId(open), {
    enabled: Boolean(open) && open !== NEW,
  }).data;
  const run = useRun({ next_batch: true });
  const toggle = useAct(({ id, revision, question, expect, phrase, customer_id, enabled }: Api<"SavedAnswerTest">) =>
    client.PUT("/v1/answer-tests/{id}", {
      params: { path: { id }, header: { "If-Match": `"${revision}"` } },
      body: { question, expect, phrase, customer_id, enabled: !enabled },
    }),
  );
  const actions = (
    <>
      {run.picker}
      <Button variant="default" leftSection={<Play />} loading={run.busy} onClick={() => run.start()}>
        {t("Run next batch", "运行下一批")}
      </Button>
      <Button leftSection={<Plus />} onClick={() => setOpen(NEW)}>
        {t("New test", "新建测试")}
      </Button>
    </>
  );
  const empty = (
    <Empty icon={FlaskConical} title={t("No answer tests yet", "还没有回答测试")}>
      {t(
        "One question, and whether the AI must answer it, hand it off or decline it.",
        "一个问题，加上 AI 应当回答、转人工还是拒答。",
      )}
    </Empty>
  );
  return (
    <>
      {run.state}
      <Card
        flush
        title={t("Answer tests", "回答测试")}
        hint={t("A batch is the 50 that have waited longest.", "每批运行最久未跑的 50 个。")}
        actions={actions}
      >
        <Paged pages={tests} empty={empty}>
          {(items) =>
            items.map((test) => (
              <Fold
                key={test.id}
                before={
                  <Switch
                    size="xs"
                    aria-label={t("Run this test", "启用此测试")}
                    checked={test.enabled}
                    onChange={() => toggle.mutate(test)}
                  />
                }
                summary={
                  <>
                    <Titled title={test.question}>
                      {EXPECTATIONS[test.expect]}
                      {test.phrase && ` · “${test.phrase}”`}
                    </Titled>
                    <ResultMark result={test.last_result} revision={test.revision} />
                  </>
                }
                after={
                  <>
                    <IconButton
                      icon={Play}
                      label={t("Run", "运行")}
                      onClick={() => run.start({ kind: "answer_test", ids: [test.id] })}
                    />
                    <IconButton icon={Pencil} label={t("Edit", "编辑")} onClick={() => setOpen(test.id)} />
                  </>
                }
              >
                <ResultDetails result={test.last_result} />
              </Fold>
            ))
          }
        </Paged>
      </Card>
      {(open === NEW || opened) && <AnswerTestDialog key={open} saved={opened} close={() => setOpen("")} />}
    </>
  );
}
