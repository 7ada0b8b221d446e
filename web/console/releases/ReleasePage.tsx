import "./releases.css";

import { Group } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";

import { refresh } from "@/api/acts";
import { api, client } from "@/api/client";
import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { listed, versionName } from "@/language/formats";
import { address } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Ago } from "@/ui/texts";
import { DownloadMenu } from "@/ui/transfers";

import { Changes } from "./changes";
import { Marks } from "./HistoryCard";
import { LooseEnds } from "./LooseEnds";
import { Regressions } from "./Regressions";
import { Notices, WhatRan } from "./report";
import { VerdictCard } from "./VerdictCard";
import { RELEASES } from "./words";

export function ReleasePage({ version }: { version: number }) {
  const params = { path: { version } };
  const query = api.useQuery(
    "get",
    "/v1/releases/{version}",
    { params },
    { refetchInterval: ({ state }) => (state.data?.status === "evaluating" ? 400 : false) },
  );
  const release = query.data;
  useDidUpdate(refresh, [release?.status === "evaluating"]);
  const actions = release && (
    <Group gap="sm">
      <Marks release={release} />
      {release.verdict?.record && (
        <DownloadMenu
          label={t("Report", "报告")}
          formats={{ markdown: "Markdown", json: "JSON", junit: "JUnit" }}
          read={(format) =>
            client.GET("/v1/releases/{version}/report", { params: { ...params, query: { format } }, parseAs: "blob" })
          }
        />
      )}
    </Group>
  );
  const hint = release && (
    <>
      {release.note && `${release.note} · `}
      {release.actor} · <Ago at={release.requested_at} />
    </>
  );
  return (
    <Page back={RELEASES} title={versionName(version)} hint={hint} actions={actions}>
      <Loaded query={query}>{(release) => <WholeReport release={release} />}</Loaded>
    </Page>
  );
}

function WholeReport({ release }: { release: Api<"Release"> }) {
  const { version, verdict, force, omitted } = release;
  return (
    <>
      <VerdictCard release={release} />
      {force && (
        <Notice tone="warn">{t(`Forced by ${force.actor}: `, `${force.actor} 强制发布：`) + force.reason}</Notice>
      )}
      {release.intended.map(({ kind, id, reason }) => (
        <Notice key={kind + id} tone="plain">
          {t(`The change to ${id} is intended: `, `对 ${id} 的改动是有意为之：`) + reason}
        </Notice>
      ))}
      {omitted.length > 0 && (
        <Notice tone="warn">
          {t("Left out because they were not ready: ", "因尚未就绪而未包含：") + listed(omitted)}
        </Notice>
      )}
      <Regressions release={release} />
      {verdict && <Notices release={release} findings={verdict.notices} />}
      {verdict && <LooseEnds of={verdict} />}
      <Card
        flush
        title={counted(
          release.change_count,
          "change in this version",
          "changes in this version",
          "项改动包含在此版本中",
        )}
        actions={
          <LinkButton href={address("/releases/compare", { base: version })}>
            {t("Compare with the draft", "与草稿对比")}
          </LinkButton>
        }
      >
        <Changes base={release.base_version ?? 0} target={version} />
      </Card>
      {verdict?.record && <WhatRan record={verdict.record} release={release} />}
    </>
  );
}
