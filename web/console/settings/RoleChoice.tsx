import { Button, Menu, Modal, Text } from "@mantine/core";
import { Check, ChevronDown } from "lucide-react";
import { useState } from "react";

import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { t } from "@/language";
import { ROLES } from "@/language/names";
import { RequestButton } from "@/ui/buttons";
import { DialogButtons } from "@/ui/DialogButtons";

import type { Role } from "./RoleForm";
import { useKeysChoice } from "./useKeysChoice";

/** A menu, since in a select an arrow key already chooses. */
export function RoleChoice({ member: { id, name, role } }: { member: Pick<Api<"Member">, "id" | "name" | "role"> }) {
  const [chosen, setChosen] = useState<Role>();
  const { keep_keys, choice } = useKeysChoice(role);
  const close = () => setChosen(undefined);
  return (
    <>
      <Menu>
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown />} title={t("members-role-of", { name })}>
            {ROLES[role]}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {(Object.keys(ROLES) as Role[]).map((each) => (
            <Menu.Item
              key={each}
              rightSection={each === role && <Check />}
              onClick={() => each !== role && setChosen(each)}
            >
              {ROLES[each]}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {chosen && (
        <Modal opened onClose={close} size={440} title={t("members-role-question", { name, role: ROLES[chosen] })}>
          <Text c="dimmed" mb="lg">
            {t(`role-hint.${chosen}`)}
          </Text>
          {choice}
          <DialogButtons cancel={close}>
            <RequestButton
              variant="filled"
              request={() => client.PATCH("/v1/members/{id}", { ...withId(id), body: { role: chosen, keep_keys } })}
              successMessage={t("members-role-changed")}
              done={close}
            >
              {t("members-role-confirm")}
            </RequestButton>
          </DialogButtons>
        </Modal>
      )}
    </>
  );
}
