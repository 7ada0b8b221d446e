import { Button, Menu } from "@mantine/core";
import { FlaskConical } from "lucide-react";
import { useState } from "react";

import type { Api } from "@/api/client";
import { t } from "@/language";
import { AnswerTestDialog } from "@/tests/AnswerTestDialog";
import { GoldenDialog } from "@/tests/GoldenDialog";
import { RowTitle } from "@/ui/texts";

const EXPECTED = {
  answered: "must_answer",
  asked_back: "must_answer",
  handed_off: "should_hand_off",
  declined: "should_decline",
} as const;

export function KeepAsTest({ question, reply, customer }: { question: string; reply: Api<"Reply">; customer: string }) {
  const [kind, setKind] = useState<"golden" | "answer">();
  const start = { question, customer_id: customer };
  const close = () => setKind(undefined);
  return (
    <div>
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" leftSection={<FlaskConical />}>
            {t("keep-test-button")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setKind("golden")}>
            <RowTitle title={t("golden-title")}>{t("keep-test-golden-hint")}</RowTitle>
          </Menu.Item>
          <Menu.Item onClick={() => setKind("answer")}>
            <RowTitle title={t("answer-test-title")}>{t("keep-test-answer-test-hint")}</RowTitle>
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {kind === "golden" && (
        <GoldenDialog start={{ ...start, points: reply.outcome === "answered" ? [reply.text] : [] }} close={close} />
      )}
      {kind === "answer" && <AnswerTestDialog start={{ ...start, expect: EXPECTED[reply.outcome] }} close={close} />}
    </div>
  );
}
