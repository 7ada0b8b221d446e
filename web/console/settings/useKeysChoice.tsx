import { Checkbox } from "@mantine/core";
import { useState } from "react";

import { t } from "@/language";

import type { Role } from "./RoleForm";

/** Whether an owner's API keys go with their role. */
export function useKeysChoice(role: Role) {
  const [revoke, setRevoke] = useState(true);
  const choice = role === "owner" && (
    <Checkbox
      mb="lg"
      label={t("members-revoke-keys")}
      description={t("members-revoke-keys-hint")}
      checked={revoke}
      onChange={(event) => setRevoke(event.currentTarget.checked)}
    />
  );
  return { keep_keys: !revoke, choice };
}
