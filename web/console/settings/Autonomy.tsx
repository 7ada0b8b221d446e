import { Button, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";

import { api } from "@/api/client";
import type { Api } from "@/api/client";
import { EditorForm } from "@/editing/EditorForm";
import { withValue } from "@/editing/forms";
import { linesOf, replaced } from "@/editing/values";
import { t } from "@/language";
import { optionsOf, questionTypeName } from "@/language/names";
import { Card } from "@/ui/Card";
import { Fold } from "@/ui/Fold";
import { Titled } from "@/ui/texts";

import { useSection } from "./section";
import type { SectionProps } from "./section";

const LEVELS = {
  R0: t("R0 · People only", "R0 · 仅人工"),
  R1: t("R1 · The AI drafts, a person sends", "R1 · AI 起草，人工发送"),
  R2: t("R2 · The AI sends checked replies", "R2 · AI 发送通过检查的回复"),
  R3: t("R3 · It may also offer refunds", "R3 · 还可提议退款等操作"),
};

export function Autonomy({ saved }: SectionProps) {
  const evidence = api.useQuery("get", "/v1/analytics/autonomy").data?.items;
  const editor = useSection(
    "autonomy",
    saved,
    ({ question_types }) => ({
      types: question_types.map((type) => ({ ...type, examples: type.examples.join("\n"), added: false })),
    }),
    ({ types }) => ({
      question_types: types.map(({ id, autonomy, examples }) => ({
        id: id.trim().replace(/[\s/]+/g, "_"),
        autonomy,
        examples: linesOf(examples),
      })),
    }),
  );
  const { types } = editor.form;
  const add = (
    <Button
      variant="default"
      leftSection={<Plus />}
      onClick={() => editor.set({ types: [...types, { id: "", examples: "", autonomy: "R1", added: true }] })}
    >
      {t("Add a type", "添加类型")}
    </Button>
  );
  return (
    <EditorForm editor={editor}>
      <Card
        flush
        title={t("How much the AI may do, by question type", "按问题类型设置 AI 能做多少")}
        hint={t(
          "The figures are from the last 30 days. Raise a level once its drafts go out unchanged. A question that fits no type counts as the first.",
          "数据来自近 30 天。草稿大多原样发出时，可以考虑提级。不属于任何类型的问题按第一类处理。",
        )}
        actions={add}
      >
        {types.map((type, at) => {
          const change = (changes: Partial<typeof type>) => editor.set({ types: replaced(types, at, changes) });
          const name = questionTypeName(type.id);
          return (
            <Fold
              key={`${at} ${type.added}`}
              startsOpen={type.added}
              summary={
                <Titled title={name || t("New type", "新类型")}>
                  {said(evidence?.find((each) => each.question_type === type.id))}
                </Titled>
              }
              after={
                <NativeSelect
                  maw="45%"
                  aria-label={t(`Autonomy for ${name}`, `${name}的自主程度`)}
                  data={optionsOf(LEVELS)}
                  value={type.autonomy}
                  onChange={withValue((level) => change({ autonomy: level as keyof typeof LEVELS }))}
                />
              }
            >
              {type.added && (
                <TextInput
                  label={t("Name", "名称")}
                  required
                  value={type.id}
                  onChange={withValue((id) => change({ id }))}
                />
              )}
              <Textarea
                label={t("Example questions", "示例问题")}
                description={t("One on each line.", "每行一个。")}
                value={type.examples}
                onChange={withValue((examples) => change({ examples }))}
              />
              <Button
                variant="default"
                w="fit-content"
                disabled={types.length === 1}
                onClick={() => editor.set({ types: types.toSpliced(at, 1) })}
              >
                {t("Remove this type", "删除此类型")}
              </Button>
            </Fold>
          );
        })}
      </Card>
    </EditorForm>
  );
}

function said(evidence?: Api<"AutonomyEvidence">): string {
  const {
    drafts_unchanged: kept = 0,
    drafts_edited: edited = 0,
    drafts_rejected: rejected = 0,
    checked = 0,
    check_failures: stopped = 0,
  } = evidence ?? {};
  const drafts =
    kept + edited + rejected > 0 &&
    t(
      `Drafts: ${kept} sent unchanged, ${edited} edited, ${rejected} rejected`,
      `草稿：原样发送 ${kept}，修改 ${edited}，弃用 ${rejected}`,
    );
  const checks =
    checked > 0 &&
    t(`The check stopped ${stopped} of ${checked} replies`, `${checked} 条回复中被检查拦下 ${stopped} 条`);
  return [drafts, checks].filter(Boolean).join(" · ") || t("No evidence yet", "还没有数据");
}
