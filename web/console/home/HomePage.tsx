import { Text } from "@mantine/core";
import { BookOpen, Check, ChevronRight, CodeXml, FlaskConical, MessageCircle, Rocket } from "lucide-react";
import { Link } from "wouter";

import { useMe } from "@/account/me";
import { answeredShare } from "@/analytics/counts";
import { api } from "@/api/client";
import { useInboxCounts, useKnowledgeStatus, useSettings, useWorkspace } from "@/api/queries";
import { wasTestChatUsed } from "@/chat/testChatUsed";
import { ModelNotice } from "@/draft/ModelNotice";
import { t } from "@/language";
import { formatNumber, versionName } from "@/language/formats";
import { LatestReleaseNotice } from "@/releases/LatestReleaseNotice";
import { address, NEW } from "@/ui/address";
import { Card } from "@/ui/Card";
import { Figures } from "@/ui/charts";
import { Page } from "@/ui/Page";
import { Hint } from "@/ui/texts";

export function HomePage() {
  const me = useMe();
  const live = useWorkspace().data?.live_version;
  const counts = useInboxCounts().data;
  const total = api.useQuery("get", "/v1/analytics").data?.total;
  const steps = [
    {
      done: useKnowledgeStatus().data?.ready,
      href: "/knowledge/import",
      icon: BookOpen,
      title: t("home-step-import"),
      hint: t("home-step-import-hint"),
    },
    {
      done: wasTestChatUsed(me.workspace),
      href: "/test-chat",
      icon: MessageCircle,
      title: t("home-step-try"),
      hint: t("home-step-try-hint"),
    },
    {
      done: api.useQuery("get", "/v1/goldens", { params: { query: { limit: 1 } } }).data?.items.length,
      href: address("/releases", { golden: NEW }),
      icon: FlaskConical,
      title: t("home-step-golden"),
      hint: t("home-step-golden-hint"),
    },
    {
      done: live,
      href: "/releases",
      icon: Rocket,
      title: t("home-step-publish"),
      hint: t("home-step-publish-hint"),
    },
    {
      done: useSettings().data?.widget.allowed_origins.length,
      href: "/settings/widget",
      icon: CodeXml,
      title: t("home-step-widget"),
      hint: t("home-step-widget-hint"),
    },
  ];
  const finished = steps.filter((step) => step.done).length;
  return (
    <Page narrow title={me.workspace_name} hint={t("home-hint")}>
      <LatestReleaseNotice />
      <Figures
        of={{
          [t("home-live-version")]: live === undefined ? undefined : versionName(live),
          [t("home-waiting")]: counts && formatNumber(counts.waiting),
          [t("home-conversations")]: total && formatNumber(total.conversations),
          [t("analytics-answered-share")]: total && answeredShare(total),
        }}
      />
      <Card
        flush
        title={t("home-get-started")}
        actions={<Hint>{t("home-steps-done", { done: finished, total: steps.length })}</Hint>}
      >
        {steps.map(({ done, href, icon: Icon, title, hint }) => (
          <Link key={href} href={href} className="row">
            <span className="icon-badge" data-tone={done ? "good" : "plain"}>
              {done ? <Check role="img" aria-label={t("home-step-done")} /> : <Icon />}
            </span>
            <div className="grow">
              <Text fw={500}>{title}</Text>
              <Text size="sm" c="dimmed">
                {hint}
              </Text>
            </div>
            <ChevronRight opacity={0.6} />
          </Link>
        ))}
      </Card>
      <ModelNotice />
    </Page>
  );
}
