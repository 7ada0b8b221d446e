import "./releases.css";

import { Group } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";

import { refresh } from "@/api/acts";
import { api, client } from "@/api/client";
import type { Api } from "@/api/client";
import { t } from "@/language";
import { versionName } from "@/language/formats";
import { address } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Ago } from "@/ui/texts";
import { DownloadMenu } from "@/ui/transfers";

import { Changes, useTitles } from "./changes";
import { Marks } from "./HistoryCard";
import { keyOf } from "./plan";
import { REPORT_FORMATS, WhatRan } from "./report";
import { VerdictCard } from "./VerdictCard";
import { VerdictDetails } from "./VerdictDetails";
import { noteOf, RELEASES } from "./words";

const MOST_NAMED = 25;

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
          label={t("release-report")}
          formats={REPORT_FORMATS}
          read={(format) =>
            client.GET("/v1/releases/{version}/report", { params: { ...params, query: { format } }, parseAs: "blob" })
          }
        />
      )}
    </Group>
  );
  const hint = release && (
    <>
      {release.note && `${noteOf(release)} · `}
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
  const { version, verdict, force, intended } = release;
  const titleOf = useTitles(intended.slice(0, MOST_NAMED), release.base_version ?? 0, version);
  return (
    <>
      <VerdictCard evaluation={release} />
      {force && <Notice tone="warn">{t("release-forced-by", { actor: force.actor, reason: force.reason })}</Notice>}
      {intended.map((intent) => (
        <Notice key={keyOf(intent)} tone="plain">
          {t("release-intended-change", { title: titleOf(intent), reason: intent.reason })}
        </Notice>
      ))}
      {verdict && <VerdictDetails evaluation={release} verdict={verdict} />}
      <Card
        flush
        title={t("release-changes", { count: release.change_count })}
        actions={
          <LinkButton href={address("/releases/compare", { base: version })}>
            {t("release-compare-with-draft")}
          </LinkButton>
        }
      >
        <Changes base={release.base_version ?? 0} target={version} />
      </Card>
      {verdict?.record && <WhatRan record={verdict.record} evaluation={release} />}
    </>
  );
}
