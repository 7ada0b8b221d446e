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
    { say: t("rollback-done", { version: String(version) }) },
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
            {t("rollback-button")}
          </Button>
          <Menu>
            <Menu.Target>
              <Button variant="default" px={7} aria-label={t("rollback-more")}>
                <ChevronDown />
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => rollBack.mutate(true)}>{t("rollback-with-handoff")}</Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Button.Group>
      )}
      <Modal opened={withdrawn.length > 0} onClose={rollBack.reset} title={t("rollback-undo-question")}>
        <Text c="dimmed" lineClamp={6}>
          {t("rollback-undo-explanation", {
            count: withdrawn.length,
            titles: listed(withdrawn.slice(0, 50).map(titleOf)),
          })}
        </Text>
        <Group justify="end" gap="xs" mt="lg">
          <Button variant="default" onClick={rollBack.reset}>
            {t("rollback-keep-draft")}
          </Button>
          <ActButton
            variant="filled"
            act={() => client.POST("/v1/draft/undo", { body: { items: withdrawn.map(itemOf) } })}
            done={rollBack.reset}
          >
            {t("undo-in-draft")}
          </ActButton>
        </Group>
      </Modal>
    </>
  );
}
