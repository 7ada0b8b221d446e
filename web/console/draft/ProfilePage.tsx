import { Textarea, TextInput } from "@mantine/core";

import { api, client } from "@/api/client";
import type { Api } from "@/api/client";
import { useEditor } from "@/editing/editor";
import { EditorForm, TO_DRAFT } from "@/editing/EditorForm";
import { t } from "@/language";
import { Card } from "@/ui/Card";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";

import { ModelNotice } from "./ModelNotice";

export function ProfilePage() {
  const profile = api.useQuery("get", "/v1/profile");
  return (
    <Page
      narrow
      title={t("Profile", "助手形象")}
      hint={t(
        "Who the assistant is. Like any change, it is tested before customers get it.",
        "助手的名字和说话方式。和其他改动一样，先评测再上线。",
      )}
    >
      <ModelNotice />
      <Loaded query={profile}>{(saved) => <ProfileEditor saved={saved} />}</Loaded>
    </Page>
  );
}

function ProfileEditor({ saved }: { saved: Api<"SavedProfile"> }) {
  const editor = useEditor({
    key: "profile",
    saved,
    form(stored) {
      const { name, tone, model } = stored ?? saved;
      return { name, tone, model: model ?? "" };
    },
    save: (form, header) =>
      client.PATCH("/v1/profile", { params: { header }, body: { ...form, model: form.model.trim() || null } }),
  });
  return (
    <EditorForm editor={editor} saveLabel={TO_DRAFT}>
      <Card>
        <TextInput
          label={t("Name", "名字")}
          description={t("Customers see it at the top of the chat.", "显示在聊天窗口顶部。")}
          required
          maxLength={300}
          {...editor.text("name")}
        />
        <Textarea
          label={t("Tone", "语气")}
          description={t("For example: warm, brief, and never pushy.", "例如：亲切、简洁、不推销。")}
          maxLength={1000}
          {...editor.text("tone")}
        />
        <TextInput
          label={t("Model", "模型")}
          description={t("Leave it empty for the one that your operator has set.", "留空则使用运维人员设置的模型。")}
          {...editor.text("model")}
        />
      </Card>
    </EditorForm>
  );
}
