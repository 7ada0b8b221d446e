import { Modal, NativeSelect, Switch, Textarea, TextInput } from "@mantine/core";

import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { CustomerSelect } from "@/customers/CustomerSelect";
import { useEditor } from "@/editing/editor";
import { EditorForm } from "@/editing/EditorForm";
import { newId } from "@/editing/values";
import { t } from "@/language";
import { optionsOf } from "@/language/names";

type AnswerTest = Api<"SavedAnswerTest">;

export const EXPECTATIONS = {
  must_answer: t("Must answer", "必须回答"),
  should_hand_off: t("Should hand off", "应转人工"),
  should_decline: t("Should decline", "应拒答"),
};

const PASSES = {
  must_answer: t(
    "Passes when the AI replies, and neither hands off nor declines.",
    "AI 作出回答，且没有转人工或拒答，即通过。",
  ),
  should_hand_off: t("Passes when the AI hands the conversation to a person.", "AI 把对话转给人工，即通过。"),
  should_decline: t("Passes when the guardrails decline the question.", "护栏拒绝回答，即通过。"),
};

export function AnswerTestDialog({
  saved,
  start,
  close,
}: {
  saved?: AnswerTest;
  start?: Partial<AnswerTest>;
  close: () => void;
}) {
  const editor = useEditor({
    key: `answer-test:${saved?.id ?? start?.question ?? ""}`,
    saved,
    form(stored) {
      const { question = "", expect = "must_answer", phrase, enabled = true, customer_id } = stored ?? start ?? {};
      return { question, expect, phrase: phrase ?? "", enabled, customer_id: customer_id ?? "" };
    },
    save: (form, header) =>
      client.PUT("/v1/answer-tests/{id}", {
        params: { path: { id: saved?.id ?? newId(form.question) }, header },
        body: {
          ...form,
          phrase: form.expect === "should_decline" ? null : form.phrase,
          customer_id: form.customer_id || null,
        },
      }),
    done: close,
  });
  const { expect } = editor.form;
  const remove = saved && {
    consequence: t("It will no longer guard releases.", "它将不再为发布把关。"),
    act: () => client.DELETE("/v1/answer-tests/{id}", { params: { path: { id: saved.id }, header: editor.header } }),
    done: close,
  };
  return (
    <Modal opened onClose={close} title={t("Answer test", "回答测试")}>
      <EditorForm editor={editor} remove={remove}>
        <Textarea label={t("Question", "问题")} minRows={1} required data-autofocus {...editor.text("question")} />
        <NativeSelect
          label={t("Expectation", "期望")}
          description={PASSES[expect]}
          data={optionsOf(EXPECTATIONS)}
          {...editor.text("expect")}
        />
        {expect !== "should_decline" && (
          <TextInput
            label={t("The reply contains", "回复须包含")}
            description={t("Optional. Letter case does not matter.", "可选，不区分大小写。")}
            {...editor.text("phrase")}
          />
        )}
        <CustomerSelect value={editor.form.customer_id} onChange={(customer_id) => editor.set({ customer_id })} />
        <Switch label={t("Run this test", "启用此测试")} {...editor.toggle("enabled")} />
      </EditorForm>
    </Modal>
  );
}
