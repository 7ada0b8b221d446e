import { Button, Group, Menu, Modal, Text } from "@mantine/core";
import { ChevronDown, Undo2 } from "lucide-react";

import { useAct } from "@/api/acts";
import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { t } from "@/language";
import { listed } from "@/language/formats";
import { ActButton } from "@/ui/buttons";

import { itemOf } from "./plan";
import { titleOf } from "./words";

/** One click, since another rollback takes it back. Afterwards it offers to mend the draft too. */
export function Rollback({
  release: { version, status, live },
  mt,
}: {
  release: Pick<Api<"Release">, "version" | "status" | "live">;
  mt?: number;
}) {
  const rollBack = useAct(
    (hand_off_conversations: boolean) =>
      client.POST("/v1/releases/{version}/rollback", {
        params: { path: { version } },
        body: { hand_off_conversations },
      }),
    { say: t(`New conversations get version ${version}`, `新对话将使用版本 ${version}`) },
  );
  const withdrawn = rollBack.data?.withdrawn ?? [];
  return (
    <>
      {status === "published" && !live && (
        <Button.Group mt={mt}>
          <Button
            variant="default"
            leftSection={<Undo2 />}
            loading={rollBack.isPending}
            onClick={() => rollBack.mutate(false)}
          >
            {t("Roll back to this version", "回滚到这个版本")}
          </Button>
          <Menu>
            <Menu.Target>
              <Button variant="default" px={7} aria-label={t("Other ways to roll back", "其他回滚方式")}>
                <ChevronDown />
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => rollBack.mutate(true)}>
                {t("Roll back, and hand open conversations to people", "回滚，并把进行中的对话转给人工")}
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Button.Group>
      )}
      <Modal
        opened={withdrawn.length > 0}
        onClose={rollBack.reset}
        title={t("Undo the withdrawn changes in the draft too?", "草稿里也撤销这些改动吗？")}
      >
        <Text c="dimmed" lineClamp={6}>
          {t(
            `The draft still has them (${withdrawn.length}), so they would go out with the next publish: `,
            `草稿中仍有这 ${withdrawn.length} 项改动，下次发布时会再次上线：`,
          )}
          {listed(withdrawn.slice(0, 50).map(titleOf))}
        </Text>
        <Group justify="end" gap="xs" mt="lg">
          <Button variant="default" onClick={rollBack.reset}>
            {t("Keep them in the draft", "保留在草稿中")}
          </Button>
          <ActButton
            variant="filled"
            act={() => client.POST("/v1/draft/undo", { body: { items: withdrawn.map(itemOf) } })}
            done={rollBack.reset}
          >
            {t("Undo in the draft", "在草稿中撤销")}
          </ActButton>
        </Group>
      </Modal>
    </>
  );
}
