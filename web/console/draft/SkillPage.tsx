import { Checkbox, Group, Switch, TextInput } from "@mantine/core";
import { useLocation } from "wouter";

import { api, client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { useSettings } from "@/api/common";
import { useEditor } from "@/editing/editor";
import { EditorForm, TO_DRAFT } from "@/editing/EditorForm";
import { newId } from "@/editing/values";
import { t } from "@/language";
import { questionTypeName } from "@/language/names";
import { editorOf, useParam } from "@/ui/address";
import { Card } from "@/ui/Card";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";

import { DraftText } from "./DraftText";

export function SkillPage() {
  const [id] = useParam("id");
  const query = api.useQuery("get", "/v1/skills/{id}", withId(id), { enabled: Boolean(id) });
  return (
    <Page
      narrow
      back={["/skills", t("Skills", "技能")]}
      title={query.data?.name ?? (id || t("New skill", "新建技能"))}
      hint={t(
        "A skill shapes wording and steps. It cannot start an action, or allow a refund or a discount.",
        "技能只影响措辞和步骤，不能触发操作，也不能批准退款或折扣。",
      )}
    >
      {id ? <Loaded query={query}>{(saved) => <SkillEditor key={id} saved={saved} />}</Loaded> : <SkillEditor />}
    </Page>
  );
}

function SkillEditor({ saved }: { saved?: Api<"SavedSkill"> }) {
  const [, go] = useLocation();
  const types = useSettings().data?.question_types.map(({ id }) => id) ?? [];
  const editor = useEditor({
    key: `skill:${saved?.id ?? ""}`,
    saved,
    form: (skill) => ({
      name: skill?.name ?? "",
      when_to_use: skill?.when_to_use ?? "",
      instructions: skill?.instructions ?? "",
      question_types: skill?.question_types ?? [],
      enabled: skill?.enabled ?? true,
    }),
    save: (body, header) =>
      client.PUT("/v1/skills/{id}", { params: { path: { id: saved?.id ?? newId(body.name) }, header }, body }),
    done: ({ id }) => saved ?? go(editorOf({ kind: "skill", id }), { replace: true }),
  });
  const { form, set } = editor;
  const remove = saved && {
    consequence: t(
      "The skill leaves the draft. Published versions keep it.",
      "这个技能将从草稿中移除，已发布的版本不受影响。",
    ),
    act: () => client.DELETE("/v1/skills/{id}", { params: { path: { id: saved.id }, header: editor.header } }),
    done: () => go("/skills"),
  };
  return (
    <EditorForm editor={editor} saveLabel={TO_DRAFT} remove={remove}>
      <Card>
        <TextInput label={t("Name", "名称")} required maxLength={300} autoFocus={!saved} {...editor.text("name")} />
        <TextInput
          label={t("When to use", "何时使用")}
          description={t(
            "The AI reads this line to decide whether to open the skill.",
            "AI 根据这一行决定是否使用该技能。",
          )}
          required
          maxLength={300}
          {...editor.text("when_to_use")}
        />
        <DraftText
          label={t("Instructions", "做法说明")}
          rows={8}
          value={form.instructions}
          onChange={(instructions) => set({ instructions })}
        />
        <Checkbox.Group
          label={t("Question types", "问题类型")}
          description={t("With none chosen, it is offered for any question.", "不选则适用于所有问题。")}
          value={form.question_types}
          onChange={(question_types) => set({ question_types })}
        >
          <Group my={6}>
            {[...new Set([...types, ...form.question_types])].map((type) => (
              <Checkbox key={type} value={type} label={questionTypeName(type)} />
            ))}
          </Group>
        </Checkbox.Group>
        <Switch label={t("Use this skill", "启用此技能")} {...editor.toggle("enabled")} />
      </Card>
    </EditorForm>
  );
}
