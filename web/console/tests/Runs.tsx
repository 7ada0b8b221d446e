import { Group, Switch, TextInput } from "@mantine/core";
import { Play } from "lucide-react";

import { client } from "@/api/client";
import { useSettings } from "@/api/common";
import { usePages } from "@/api/pages";
import { EditorForm } from "@/editing/EditorForm";
import { t } from "@/language";
import { versionName } from "@/language/formats";
import { CASE_KINDS } from "@/releases/words";
import { useSection } from "@/settings/section";
import type { SectionProps } from "@/settings/section";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Fold } from "@/ui/Fold";
import { Loaded, Paged } from "@/ui/Loaded";
import { Status } from "@/ui/Pill";
import { Ago, Hint, Titled } from "@/ui/texts";

import { ResultDetails, ResultMark } from "./results";
import { RUN_STATUS, runTotals } from "./running";

export function Runs() {
  const runs = usePages(
    ["runs"],
    (after) => client.GET("/v1/runs", { params: { query: { after, limit: 20 } } }),
    ({ status }) => status === "running",
  );
  return (
    <>
      <Loaded query={useSettings()}>{(saved) => <DailyRun saved={saved} />}</Loaded>
      <Card flush title={t("runs-title")}>
        <Paged pages={runs} empty={<Empty icon={Play} title={t("runs-empty")} />}>
          {(items) =>
            items.map((run) => (
              <Fold
                key={run.id}
                summary={
                  <>
                    <Titled title={runTotals(run)}>
                      {versionName(run.version)} · {run.daily ? t("daily-run-title") : run.actor} ·{" "}
                      <Ago at={run.started_at} />
                    </Titled>
                    <Status is={RUN_STATUS[run.status]} />
                  </>
                }
              >
                {run.notes.length > 0 && <Hint>{run.notes.join(" ")}</Hint>}
                <RunResults id={run.id} />
              </Fold>
            ))
          }
        </Paged>
      </Card>
    </>
  );
}

function RunResults({ id }: { id: string }) {
  const results = usePages(
    ["results", id],
    (after) => client.GET("/v1/runs/{id}/results", { params: { path: { id }, query: { after } } }),
    ({ status }) => status === "pending",
  );
  return (
    <Paged pages={results}>
      {(items) => (
        <div className="card">
          {items.map((result) => (
            <Fold
              key={result.kind + result.test_id}
              summary={
                <>
                  <Titled title={result.title}>{CASE_KINDS[result.kind]}</Titled>
                  <ResultMark result={result} />
                </>
              }
            >
              <ResultDetails result={result} />
            </Fold>
          ))}
        </div>
      )}
    </Paged>
  );
}

function DailyRun({ saved }: SectionProps) {
  const editor = useSection(
    "daily-run",
    saved,
    ({ daily_run }) => daily_run,
    (daily_run) => ({ daily_run }),
  );
  return (
    <EditorForm editor={editor}>
      <Card title={t("daily-run-title")} hint={t("daily-run-hint")}>
        <Group gap="lg">
          <Switch label={t("daily-run-enabled")} {...editor.toggle("enabled")} />
          <TextInput type="time" aria-label={t("daily-run-time")} required {...editor.text("at")} />
          <Hint>{saved.hours.time_zone}</Hint>
        </Group>
      </Card>
    </EditorForm>
  );
}
