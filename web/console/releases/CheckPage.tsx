import "./releases.css";

import { Group } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";

import { refresh } from "@/api/acts";
import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { t } from "@/language";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Status } from "@/ui/Pill";
import { Ago } from "@/ui/texts";
import { DownloadMenu } from "@/ui/transfers";

import { useCheck, useSameChanges } from "./evaluations";
import { PublishAgain } from "./PublishAgain";
import { REPORT_FORMATS, WhatRan } from "./report";
import { VerdictCard } from "./VerdictCard";
import { VerdictDetails } from "./VerdictDetails";
import { RELEASES, STATUS } from "./words";

export function CheckPage({ id }: { id: string }) {
  const query = useCheck(id);
  const check = query.data;
  useDidUpdate(refresh, [check?.status === "evaluating"]);
  const actions = check && (
    <Group gap="sm">
      <Status is={STATUS[check.status]} />
      {check.verdict?.record && (
        <DownloadMenu
          label={t("release-report")}
          formats={REPORT_FORMATS}
          read={(format) =>
            client.GET("/v1/checks/{id}/report", { params: { path: { id }, query: { format } }, parseAs: "blob" })
          }
        />
      )}
    </Group>
  );
  const hint = check && (
    <>
      {check.actor} · <Ago at={check.requested_at} />
    </>
  );
  return (
    <Page back={RELEASES} title={t("check-title")} hint={hint} actions={actions}>
      <Loaded query={query}>{(check) => <WholeReport check={check} />}</Loaded>
    </Page>
  );
}

function WholeReport({ check }: { check: Api<"DraftCheck"> }) {
  const { verdict } = check;
  const same = useSameChanges(check, check.status === "passed" && check.change_count > 0);
  return (
    <>
      <VerdictCard evaluation={check} foot={same && <PublishAgain evaluation={check} same={same} />} />
      {verdict && <VerdictDetails evaluation={check} verdict={verdict} />}
      {verdict?.record && <WhatRan record={verdict.record} evaluation={check} />}
    </>
  );
}
