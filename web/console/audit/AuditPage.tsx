import { Box, Text } from "@mantine/core";
import { ScrollText } from "lucide-react";

import { client } from "@/api/client";
import { usePages } from "@/api/pages";
import { names, t } from "@/language";
import { moment, versionName } from "@/language/formats";
import { namer, PARTS } from "@/language/names";
import { CASE_KINDS } from "@/releases/words";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Rows } from "@/ui/Rows";
import { Hint } from "@/ui/texts";

const thingName = namer({ ...PARTS, ...CASE_KINDS, ...names("audit-subject") });

const verbName = namer(names("audit-verb"));

function actName(action: string): string {
  const [thing = "", verb = ""] = action.split(".");
  return t("audit-event", { thing: thingName(thing), verb: verbName(verb).replaceAll("_", " ") });
}

export function AuditPage() {
  const acts = usePages(["audit"], (after) => client.GET("/v1/audit", { params: { query: { after } } }));
  return (
    <Page title={t("page-audit")} hint={t("audit-hint")}>
      <Card flush>
        <Paged pages={acts} empty={<Empty icon={ScrollText} title={t("audit-empty")} />}>
          {(items) => (
            <Rows
              of={items}
              columns={{
                [t("audit-column-time")]: ({ at }) => (
                  <Box miw={130}>
                    <Hint>{moment(at)}</Hint>
                  </Box>
                ),
                [t("audit-column-actor")]: ({ actor }) => actor,
                [t("audit-column-action")]: ({ action }) => actName(action),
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
