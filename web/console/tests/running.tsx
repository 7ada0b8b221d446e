import { NativeSelect } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useState } from "react";

import { refresh, useAct } from "@/api/acts";
import { api, client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { withValue } from "@/editing/forms";
import { t } from "@/language";
import { money } from "@/language/formats";
import { ActButton } from "@/ui/buttons";
import { Notice } from "@/ui/Notice";
import type { Toned } from "@/ui/Pill";
import { Hint } from "@/ui/texts";

interface Choice {
  kind?: Api<"Result">["kind"];
  ids?: string[];
  next_batch?: boolean;
}

export const RUN_STATUS: Record<Api<"Run">["status"], Toned> = {
  running: ["info", t("Running", "运行中")],
  passed: ["good", t("Passed", "通过")],
  failed: ["bad", t("Failed", "未通过")],
  error: ["warn", t("Not measured", "未能评测")],
  cancelled: ["plain", t("Cancelled", "已取消")],
  empty: ["plain", t("Nothing was tested", "没有可运行的测试")],
};

export function runTotals({ counts: { passed, total, errors } }: Api<"Run">): string {
  return (
    t(`${passed} of ${total} passed`, `${total} 个中 ${passed} 个通过`) +
    (errors ? t(`, ${errors} not measured`, `，${errors} 个未能评测`) : "")
  );
}

/** Starts runs and follows the last one. `usual` is the run whose cost is shown beforehand. */
export function useRun(usual: Choice) {
  const [version, setVersion] = useState("");
  const on = { version: Number(version) || undefined };
  const starting = useAct((choice: Choice) => client.POST("/v1/runs", { body: { ...choice, ...on } }));
  const id = starting.data?.id ?? "";
  const run =
    api.useQuery("get", "/v1/runs/{id}", withId(id), {
      enabled: Boolean(id),
      refetchInterval: ({ state }) => (state.data?.status === "running" ? 500 : false),
    }).data ?? starting.data;
  const running = run?.status === "running";
  useDidUpdate(refresh, [running]);
  const estimate = api.useQuery("post", "/v1/run-estimates", { body: { ...usual, ...on } }).data;
  const versions = api.useQuery("get", "/v1/releases").data?.items ?? [];

  const options = [
    { value: "", label: t("On the draft", "对草稿") },
    ...versions.map((each) => ({
      value: String(each.version),
      label: t(`On version ${each.version}`, `对版本 ${each.version}`) + (each.live ? t(" (live)", "（线上）") : ""),
    })),
  ];
  const cost =
    estimate &&
    estimate.model_calls > 0 &&
    t(`A run takes up to ${estimate.model_calls} model calls`, `运行一次最多调用模型 ${estimate.model_calls} 次`) +
      (estimate.cost === null ? "" : t(`, about ${money(estimate.cost)}`, `，约 ${money(estimate.cost)}`));
  const state = run ? (
    <Notice
      tone={RUN_STATUS[run.status][0]}
      action={
        running && (
          <ActButton act={() => client.POST("/v1/runs/{id}/cancel", withId(id))}>{t("Cancel", "取消")}</ActButton>
        )
      }
    >
      <span role="status">
        {running && t("Running… ", "运行中… ")}
        {run.status === "empty" ? RUN_STATUS.empty[1] : runTotals(run)}
      </span>
      <Hint>{[run.status === "error" && run.summary, ...run.notes].filter(Boolean).join(" ")}</Hint>
    </Notice>
  ) : estimate?.refusal ? (
    <Notice tone="warn">{estimate.refusal}</Notice>
  ) : (
    cost && <Hint>{cost}</Hint>
  );
  return {
    start: (choice = usual) => starting.mutate(choice),
    busy: starting.isPending || running,
    onDraft: !version,
    state,
    picker: versions.length > 0 && (
      <NativeSelect
        size="xs"
        aria-label={t("What to run on", "运行对象")}
        data={options}
        value={version}
        onChange={withValue(setVersion)}
      />
    ),
  };
}
