import { Button, Group, Modal, Text, TextInput } from "@mantine/core";
import { Hash, Pencil, Plus } from "lucide-react";

import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { usePolicies } from "@/api/common";
import { useEditor } from "@/editing/editor";
import { EditorForm, TO_DRAFT } from "@/editing/EditorForm";
import { t } from "@/language";
import { NEW, useParam } from "@/ui/address";
import { CopyIcon, IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Titled } from "@/ui/texts";

export function PoliciesPage() {
  const policies = usePolicies();
  const [open, setOpen] = useParam("id");
  return (
    <Page
      narrow
      title={t("Policy numbers", "政策数字")}
      hint={t(
        "Write a number once. Articles, skills and tests that use it all follow when it changes.",
        "数字只写一次。改动时，引用它的文章、技能和测试都会跟着变。",
      )}
      actions={
        <Button leftSection={<Plus />} onClick={() => setOpen(NEW)}>
          {t("New policy number", "新建政策数字")}
        </Button>
      }
    >
      <Card flush>
        <Loaded query={policies}>
          {({ items }) => (
            <>
              {items.map(({ key, label, value, unit }) => (
                <div key={key} className="row">
                  <Titled title={label}>{`{{policy.${key}}}`}</Titled>
                  <Text fw={600} size="lg">
                    {value}{" "}
                    <Text span size="sm" c="dimmed" fw={400}>
                      {unit}
                    </Text>
                  </Text>
                  <CopyIcon text={`{{policy.${key}}}`} />
                  <IconButton icon={Pencil} label={t(`Edit ${label}`, `编辑${label}`)} onClick={() => setOpen(key)} />
                </div>
              ))}
              {items.length === 0 && (
                <Empty icon={Hash} title={t("No policy numbers yet", "还没有政策数字")}>
                  {t(
                    "Start with the return period (return_days) and the refund limit (refund_limit). Refunds by the AI keep to both.",
                    "可以先添加退货期限（return_days）和退款上限（refund_limit），AI 退款时会遵守这两项。",
                  )}
                </Empty>
              )}
              {open && (
                <PolicyDialog key={open} saved={items.find(({ key }) => key === open)} close={() => setOpen("")} />
              )}
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function PolicyDialog({ saved, close }: { saved?: Api<"SavedPolicy">; close: () => void }) {
  const editor = useEditor({
    key: `policy:${saved?.key ?? ""}`,
    saved,
    form: (policy) => ({
      key: policy?.key ?? "",
      label: policy?.label ?? "",
      value: policy?.value ?? "",
      unit: policy?.unit ?? "",
    }),
    save: ({ key, ...body }, header) => client.PUT("/v1/policies/{key}", { params: { path: { key }, header }, body }),
    done: close,
  });
  const remove = saved && {
    consequence: t("A text that still uses this number will stop a publish.", "如果仍有内容引用这个数字，将无法发布。"),
    act: () => client.DELETE("/v1/policies/{key}", { params: { path: { key: saved.key }, header: editor.header } }),
    done: close,
  };
  const placeholder = `{{policy.${editor.form.key || "key"}}}`;
  return (
    <Modal opened onClose={close} title={saved?.label ?? t("New policy number", "新建政策数字")}>
      <EditorForm editor={editor} saveLabel={TO_DRAFT} remove={remove}>
        <TextInput
          label={t("Label", "名称")}
          placeholder={t("Return period", "退货期限")}
          required
          data-autofocus
          {...editor.text("label")}
        />
        <Group grow>
          <TextInput
            label={t("Value", "数值")}
            placeholder="30"
            inputMode="decimal"
            required
            {...editor.text("value")}
          />
          <TextInput label={t("Unit", "单位")} placeholder={t("days", "天")} maxLength={40} {...editor.text("unit")} />
        </Group>
        <TextInput
          label={t("Key", "键名")}
          placeholder="return_days"
          description={t(`Write ${placeholder} wherever the value belongs.`, `在需要这个数值的地方写 ${placeholder}。`)}
          pattern="[\p{L}\p{N}_\-]{1,64}"
          title={t("Letters, digits, _ and -", "字母、数字、_ 和 -")}
          required
          readOnly={Boolean(saved)}
          {...editor.text("key")}
        />
      </EditorForm>
    </Modal>
  );
}
