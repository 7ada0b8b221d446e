import { Button, Menu } from "@mantine/core";
import { FlaskConical } from "lucide-react";
import { useState } from "react";

import type { Api } from "@/api/client";
import { t } from "@/language";
import { AnswerTestDialog } from "@/tests/AnswerTestDialog";
import { GoldenDialog } from "@/tests/GoldenDialog";
import { Titled } from "@/ui/texts";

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
            {t("Keep as a test", "存为测试")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setKind("golden")}>
            <Titled title={t("Golden question", "黄金问题")}>
              {t("The answer must hold certain points", "回答必须包含指定要点")}
            </Titled>
          </Menu.Item>
          <Menu.Item onClick={() => setKind("answer")}>
            <Titled title={t("Answer test", "回答测试")}>
              {t("The AI must answer, hand off or decline", "AI 必须回答、转人工或拒答")}
            </Titled>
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
