import { Box, Text } from "@mantine/core";
import { ScrollText } from "lucide-react";

import { client } from "@/api/client";
import { usePages } from "@/api/paging";
import { names, t } from "@/language";
import { formatDateTime, versionName } from "@/language/formats";
import { ITEM_KINDS, nameLookup } from "@/language/names";
import { CASE_KINDS } from "@/releases/labels";
import { Card } from "@/ui/Card";
import { DataTable } from "@/ui/DataTable";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Hint } from "@/ui/texts";

const subjectName = nameLookup({ ...ITEM_KINDS, ...CASE_KINDS, ...names("audit-subject") });

const verbName = nameLookup(names("audit-verb"));

function eventName(action: string): string {
  const [subject = "", verb = ""] = action.split(".");
  return t("audit-event", { subject: subjectName(subject), verb: verbName(verb).replaceAll("_", " ") });
}

export function AuditPage() {
  const events = usePages(["audit"], (after) => client.GET("/v1/audit", { params: { query: { after } } }));
  return (
    <Page title={t("page-audit")} hint={t("audit-hint")}>
      <Card flush>
        <Paged pages={events} empty={<Empty icon={ScrollText} title={t("audit-empty")} />}>
          {(items) => (
            <DataTable
              rows={items}
              columns={{
                [t("audit-column-time")]: ({ at }) => (
                  <Box miw={130}>
                    <Hint>{formatDateTime(at)}</Hint>
                  </Box>
                ),
                [t("audit-column-actor")]: ({ actor }) => actor,
                [t("audit-column-action")]: ({ action }) => eventName(action),
                [t("audit-column-target")]: ({ action, target, detail }) => (
                  <Box miw={220} maw={480} className="lines">
                    {action.startsWith("release.") ? versionName(Number(target)) : target}
                    <Text span size="xs" c="dimmed" ml={8}>
                      {detail}
                    </Text>
                  </Box>
                ),
              }}
            />
          )}
        </Paged>
      </Card>
    </Page>
  );
}
