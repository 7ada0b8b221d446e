import { Text } from "@mantine/core";
import { BookOpen, Check, ChevronRight, CodeXml, FlaskConical, MessageCircle, Rocket } from "lucide-react";
import { Link } from "wouter";

import { useMe } from "@/account/me";
import { answeredShare } from "@/analytics/counts";
import { api } from "@/api/client";
import { useInboxCounts, useKnowledgeStatus, useSettings, useWorkspace } from "@/api/common";
import { hasTriedTestChat } from "@/chat/tried";
import { ModelNotice } from "@/draft/ModelNotice";
import { t } from "@/language";
import { digits, versionName } from "@/language/formats";
import { LatestAttempt } from "@/releases/LatestAttempt";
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
      title: t("Import your articles", "导入文章"),
      hint: t(
        "Drop in documents or a help-centre export. The AI answers only from these.",
        "拖入文档或帮助中心的导出文件，AI 只依据它们回答。",
      ),
    },
    {
      done: hasTriedTestChat(me.workspace),
      href: "/test-chat",
      icon: MessageCircle,
      title: t("Try the AI", "试聊一下"),
      hint: t(
        "Ask what your customers ask, and see what each answer rests on.",
        "像顾客一样提问，看看每个回答的依据。",
      ),
    },
    {
      done: api.useQuery("get", "/v1/goldens", { params: { query: { limit: 1 } } }).data?.items.length,
      href: address("/releases", { golden: NEW }),
      icon: FlaskConical,
      title: t("Say what must stay right", "写下必须答对的问题"),
      hint: t(
        "A golden question blocks any later change that breaks its answer.",
        "今后任何改动只要答错黄金问题，就会被挡住。",
      ),
    },
    {
      done: live,
      href: "/releases",
      icon: Rocket,
      title: t("Publish", "发布给顾客"),
      hint: t("From then on, customers get only what has passed the tests.", "从此顾客只会用到通过评测的版本。"),
    },
    {
      done: useSettings().data?.widget.allowed_origins.length,
      href: "/settings/widget",
      icon: CodeXml,
      title: t("Put the widget on your site", "把聊天窗口放到网站上"),
      hint: t("One line of HTML, and the address of your site.", "只需一行 HTML，再填上网站地址。"),
    },
  ];
  const finished = steps.filter((step) => step.done).length;
  return (
    <Page
      narrow
      title={me.workspace_name}
      hint={t(
        "Edit the draft, try it, publish. No change reaches customers untested.",
        "改草稿，试一试，再发布。每项改动都先经过评测。",
      )}
    >
      <LatestAttempt />
      <Figures
        of={{
          [t("Customers get", "顾客正在使用")]: live === undefined ? undefined : versionName(live),
          [t("Waiting for a person", "等待人工")]: counts && digits(counts.waiting),
          [t("Conversations, 30 days", "近 30 天对话")]: total && digits(total.conversations),
          [t("Answered by the AI", "AI 回答率")]: total && answeredShare(total),
        }}
      />
      <Card
        flush
        title={t("Get started", "快速上手")}
        actions={<Hint>{t(`${finished} of ${steps.length} done`, `已完成 ${finished}/${steps.length}`)}</Hint>}
      >
        {steps.map(({ done, href, icon: Icon, title, hint }) => (
          <Link key={href} href={href} className="row">
            <span className="emblem" data-tone={done ? "good" : "plain"}>
              {done ? <Check role="img" aria-label={t("Done", "已完成")} /> : <Icon />}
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
