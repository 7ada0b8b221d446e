import { Button, Group, Modal, Stack, Text } from "@mantine/core";

import { t } from "@/language";
import { SideBySide } from "@/ui/TextDiff";

import { same } from "./editor";
import type { Editor } from "./editor";

export function ConflictDialog<Form extends object>({ editor }: { editor: Editor<Form> }) {
  const { conflict, form } = editor;
  if (!conflict) return null;
  const { theirs } = conflict;
  const differing = (Object.keys(form) as (keyof Form)[]).filter((name) => !theirs || !same(theirs[name], form[name]));
  const textOf = (side: Form) => differing.map((name) => asText(side[name])).join("\n\n");
  return (
    <Modal
      opened
      onClose={conflict.close}
      size={960}
      zIndex={300}
      title={theirs ? t("Somebody saved this before you", "有人先保存了") : t("Somebody deleted this", "有人删除了它")}
    >
      <Stack>
        <Text c="dimmed">
          {t(
            "Nothing has been overwritten. Choose one text, or go back and merge them.",
            "没有任何内容被覆盖。请选择一份，或返回手动合并。",
          )}
        </Text>
        <SideBySide
          before={{ label: t("Saved now", "当前已保存"), text: theirs ? textOf(theirs) : "" }}
          after={{ label: t("Yours", "你的版本"), text: textOf(form) }}
        />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={conflict.close}>
            {t("Keep editing", "继续编辑")}
          </Button>
          <Button variant="default" onClick={editor.discard}>
            {t("Discard mine", "放弃我的版本")}
          </Button>
          <Button onClick={conflict.keepMine}>{t("Save mine instead", "用我的版本覆盖")}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join("\n");
  if (typeof value === "boolean") return value ? t("on", "开") : t("off", "关");
  if (typeof value === "string" || typeof value === "number") return String(value);
  const filled = Object.entries(value ?? {}).filter(([, each]) => each !== null && each !== "");
  return filled.map(([name, each]) => `${name.replaceAll("_", " ")}: ${asText(each)}`).join("\n");
}
