import { useDidUpdate } from "@mantine/hooks";
import { Link } from "wouter";

import { refresh } from "@/api/acts";
import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { labelled } from "@/language/formats";
import { toned } from "@/language/names";
import { sentence } from "@/language/sentences";
import { editorOf } from "@/ui/address";
import { Confirmed } from "@/ui/buttons";
import { Fold } from "@/ui/Fold";
import { Few, Paged } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Pill, Status } from "@/ui/Pill";
import type { Toned } from "@/ui/Pill";
import { Ago, Hint, Titled } from "@/ui/texts";

const STATUS: Record<Api<"Import">["status"], Toned> = toned("import-status", {
  running: "info",
  indexing: "info",
  done: "good",
  failed: "bad",
});
const ACTIONS: Record<Api<"ImportedEntry">["action"], Toned> = toned("import-outcome", {
  added: "good",
  edited: "info",
  unchanged: "plain",
  conflict: "warn",
});

export function ImportRow({ job, startsOpen }: { job: Api<"Import">; startsOpen: boolean }) {
  useDidUpdate(refresh, [job.status]);
  const said = Object.entries(ACTIONS).flatMap(([action, [, outcome]]) => {
    const count = { ...job, conflict: job.conflicts }[action as keyof typeof ACTIONS];
    return count ? `${t("import-count", { count, outcome })} · ` : [];
  });
  const apply = (body: { overwrite?: boolean; remove_vanished?: boolean }) => () =>
    client.POST("/v1/knowledge/imports/{id}/apply", { ...withId(job.id), body });
  const summary = (
    <>
      <Titled title={job.source}>
        {job.failure ? `${job.failure} · ` : said}
        <Ago at={job.created_at} />
      </Titled>
      {job.preview && <Pill>{t("import-preview")}</Pill>}
      {!job.failure && job.conflicts + job.problem_count > 0 && <Pill tone="warn">{t("import-needs-attention")}</Pill>}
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
          <div className="lines">{[t("import-problems"), ...job.problems].join("\n")}</div>
        </Notice>
      )}
      {job.conflicts > 0 && (
        <Notice
          tone="warn"
          action={
            <Confirmed
              label={t("import-overwrite")}
              question={t("import-overwrite-question")}
              consequence={t("import-overwrite-consequence")}
              act={apply({ overwrite: true })}
            />
          }
        >
          {t("import-conflicts", { count: job.conflicts })}
        </Notice>
      )}
      {job.vanished.length > 0 && !job.remove_vanished && (
        <Notice
          action={
            <Confirmed
              label={t("button-remove")}
              question={t("import-remove-question")}
              consequence={job.vanished.slice(0, 20).join(", ")}
              act={apply({ remove_vanished: true })}
            />
          }
        >
          {t("import-vanished", { count: job.vanished.length })}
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
  const notes = files.flatMap(({ name, notes = [] }) => notes.map((note) => labelled(name, sentence(note))));
  return (
    notes.length > 0 && (
      <Notice tone="plain">
        <div className="lines">{notes.join("\n")}</div>
      </Notice>
    )
  );
}
