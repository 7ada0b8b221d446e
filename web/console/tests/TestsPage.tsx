import { useLocation } from "wouter";

import { client } from "@/api/client";
import { counted, t } from "@/language";
import { Page } from "@/ui/Page";
import { DownloadMenu, ImportButton } from "@/ui/transfers";

import { AnswerTests } from "./AnswerTests";
import { GoldensCard } from "./GoldensCard";
import { PastQuestions } from "./PastQuestions";
import { Runs } from "./Runs";
import { Scenarios } from "./Scenarios";

const TABS = [
  { href: "/tests", label: t("Answer tests", "回答测试"), Content: AnswerTests },
  { href: "/tests/scenarios", label: t("Scenarios", "场景"), Content: Scenarios },
  { href: "/tests/goldens", label: t("Golden questions", "黄金问题"), Content: GoldensCard },
  { href: "/tests/questions", label: t("Past questions", "历史问题"), Content: PastQuestions },
  { href: "/tests/runs", label: t("Runs and the daily run", "运行记录与每日运行"), Content: Runs },
];

export function TestsPage() {
  const [path] = useLocation();
  const Content = TABS.find(({ href }) => href === path)?.Content ?? AnswerTests;
  const actions = (
    <>
      <DownloadMenu
        formats={{ xlsx: "Excel", csv: "CSV", yaml: "YAML" }}
        read={(format) => client.GET("/v1/tests/export", { params: { query: { format } }, parseAs: "blob" })}
      />
      <ImportButton
        send={(body) => client.POST("/v1/tests/imports", { body })}
        report={({ changes }) =>
          counted(changes.length, "test added or changed", "tests added or changed", "个测试已新增或更新")
        }
      />
    </>
  );
  return (
    <Page
      title={t("Test AI answers", "测试 AI 回答")}
      hint={t(
        "A test that the live version passes and the draft fails blocks the publish.",
        "线上版本能通过而草稿通不过的测试，会挡住发布。",
      )}
      tabs={TABS}
      actions={actions}
    >
      <Content />
    </Page>
  );
}
