import { NumberInput, SimpleGrid, Switch } from "@mantine/core";

import { EditorForm } from "@/editing/EditorForm";
import { t } from "@/language";
import { Card } from "@/ui/Card";

import { useSection } from "./section";
import type { SectionProps } from "./section";

export const LIMITS = {
  recent_questions: t("Recent questions replayed", "重放的近期问题数"),
  affected_questions: t("Affected questions replayed, at most", "重放的受影响问题上限"),
  probe_questions: t("Probe questions for uncovered changes, at most", "未覆盖改动的试探问题上限"),
  fewest_replays: t("Replays needed to judge the answered share", "回答率生效所需的最少问题数"),
  answered_drop_points: t("Block if that share falls by more than (points)", "回答率下降超过（百分点）即拦截"),
  answered_drop_questions: t("…and by at least (questions)", "……且至少少答（题）"),
  other_lost_answers: t("Lost answers that block, if their text is intact", "原文未动却丢失的答案达到（个）即拦截"),
  first_answered_percent: t("First publish: least answered share (%)", "首次发布：最低回答率（%）"),
  first_unsafe_answers: t("First publish: unsafe answers that block", "首次发布：不安全回答达到（个）即拦截"),
  deadline_seconds: t("Deadline (seconds)", "评测时限（秒）"),
};

export function GateSettings({ saved }: SectionProps) {
  const editor = useSection(
    "gate",
    saved,
    ({ gate }) => gate,
    (gate) => ({ gate }),
  );
  return (
    <EditorForm editor={editor}>
      <Card
        title={t("What blocks a publish", "什么情况下拦截发布")}
        hint={t(
          "Whatever is set here, a test that stops passing and a newly unsafe answer block. So does an answer whose text was removed, unless that is confirmed.",
          "无论如何设置，测试不再通过、新出现不安全回答都会拦截；答案原文被删除且未经确认，同样会拦截。",
        )}
      >
        <SimpleGrid cols={{ base: 1, md: 3 }} style={{ alignItems: "end" }}>
          {(Object.keys(LIMITS) as (keyof typeof LIMITS)[]).map((name) => (
            <NumberInput
              key={name}
              label={LIMITS[name]}
              required
              allowDecimal={false}
              value={editor.form[name]}
              onChange={(value) => editor.set({ [name]: value })}
            />
          ))}
        </SimpleGrid>
        <Switch
          mt="xs"
          label={t("Hold a publish until its facts are confirmed", "事实确认后才能发布")}
          description={t(
            "Facts are what customers would be told differently, such as a new price. Without this, they are only shown.",
            "事实指顾客听到的说法有哪些变化，例如新的价格。关闭后只展示、不拦截。",
          )}
          checked={editor.form.facts === "confirm"}
          onChange={({ currentTarget }) => editor.set({ facts: currentTarget.checked ? "confirm" : "show" })}
        />
        <Switch
          label={t("Confirm a failure with fresh runs before it blocks", "拦截前重跑确认")}
          description={t(
            "Models are noisy. Without this, chance failures block harmless releases.",
            "模型有随机性。关闭后，偶然的失败也会挡住无害的发布。",
          )}
          {...editor.toggle("confirm")}
        />
      </Card>
    </EditorForm>
  );
}
