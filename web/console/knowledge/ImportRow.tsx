import { useDidUpdate } from "@mantine/hooks";
import { Link } from "wouter";

import { refresh } from "@/api/acts";
import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { counted, t } from "@/language";
import { digits } from "@/language/formats";
import { sentence } from "@/language/sentences";
import { editorOf } from "@/ui/address";
import { Confirmed } from "@/ui/buttons";
import { Fold } from "@/ui/Fold";
import { Few, Paged } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Pill, Status } from "@/ui/Pill";
import type { Toned } from "@/ui/Pill";
import { Ago, Hint, Titled } from "@/ui/texts";

const STATUS: Record<Api<"Import">["status"], Toned> = {
  running: ["info", t("Reading", "读取中")],
  indexing: ["info", t("Indexing", "索引中")],
  done: ["good", t("Done", "已完成")],
  failed: ["bad", t("Failed", "失败")],
};
const ACTIONS: Record<Api<"ImportedEntry">["action"], Toned> = {
  added: ["good", t("added", "新增")],
  edited: ["info", t("updated", "更新")],
  unchanged: ["plain", t("unchanged", "未变")],
  conflict: ["warn", t("kept as it was", "保留原样")],
};

export function ImportRow({ job, startsOpen }: { job: Api<"Import">; startsOpen: boolean }) {
  useDidUpdate(refresh, [job.status]);
  const said = Object.entries(ACTIONS).flatMap(([action, [, label]]) => {
    const count = { ...job, conflict: job.conflicts }[action as keyof typeof ACTIONS];
    return count ? t(`${digits(count)} ${label} · `, `${label} ${digits(count)} 篇 · `) : [];
  });
  const apply = (body: { overwrite?: boolean; remove_vanished?: boolean }) => () =>
    client.POST("/v1/knowledge/imports/{id}/apply", { ...withId(job.id), body });
  const summary = (
    <>
      <Titled title={job.source}>
        {job.failure ? `${job.failure} · ` : said}
        <Ago at={job.created_at} />
      </Titled>
      {job.preview && <Pill>{t("Preview", "预览")}</Pill>}
      {!job.failure && job.conflicts + job.problem_count > 0 && (
        <Pill tone="warn">{t("Needs a look", "需要查看")}</Pill>
      )}
      {job.status === "running" && job.files > 1 && (
        <Hint>
          {job.files_read}/{job.files}
        </Hint>
      )}
      <Status is={STATUS[job.status]} />
    </>
  );
  return (
    <Fold summary={summary} startsOpen={startsOpen}>
      {job.failure && job.problems.length === 0 && <Notice tone="bad">{job.failure}</Notice>}
      {job.problems.length > 0 && (
        <Notice tone="warn">
          <div className="lines">{[t("Not taken:", "未导入："), ...job.problems].join("\n")}</div>
        </Notice>
      )}
      {job.conflicts > 0 && (
        <Notice
          tone="warn"
          action={
            <Confirmed
              label={t("Overwrite", "覆盖")}
              question={t("Overwrite these articles?", "覆盖这些文章？")}
              consequence={t("The imported text replaces the edits in the draft.", "导入的内容将替换草稿中的修改。")}
              act={apply({ overwrite: true })}
            />
          }
        >
          {counted(
            job.conflicts,
            "article was edited by hand or came from elsewhere, and is kept.",
            "articles were edited by hand or came from elsewhere, and are kept.",
            "篇文章被手动改过或来自别处，已保留原样。",
          )}
        </Notice>
      )}
      {job.vanished.length > 0 && !job.remove_vanished && (
        <Notice
          action={
            <Confirmed
              label={t("Remove", "移除")}
              question={t("Remove these articles from the draft?", "从草稿中移除这些文章？")}
              consequence={job.vanished.slice(0, 20).join(", ")}
              act={apply({ remove_vanished: true })}
            />
          }
        >
          {counted(
            job.vanished.length,
            "article is no longer in this source.",
            "articles are no longer in this source.",
            "篇文章已不在此来源中。",
          )}
        </Notice>
      )}
      {job.status !== "running" && <Taken id={job.id} />}
    </Fold>
  );
}

function Taken({ id }: { id: string }) {
  const files = usePages(["imported", id], (after) =>
    client.GET("/v1/knowledge/imports/{id}/files", { params: { path: { id }, query: { after } } }),
  );
  return (
    <Paged pages={files}>
      {(items) => (
        <>
          <LeftOut files={items} />
          <div className="card" hidden={items.every((file) => file.entries.length === 0)}>
            <Few of={items.flatMap((file) => file.entries)} step={10}>
              {(entry, at) => (
                <Link key={at} className="row" href={editorOf({ kind: "entry", id: entry.id })}>
                  <Titled title={entry.title}>{entry.start}</Titled>
                  <Status is={ACTIONS[entry.action]} />
                </Link>
              )}
            </Few>
          </div>
        </>
      )}
    </Paged>
  );
}

function LeftOut({ files }: { files: Api<"ImportedFile">[] }) {
  const notes = files.flatMap(({ name, notes = [] }) => notes.map((note) => `${name}: ${sentence(note)}`));
  return (
    notes.length > 0 && (
      <Notice tone="plain">
        <div className="lines">{notes.join("\n")}</div>
      </Notice>
    )
  );
}
