import { Plus, WandSparkles } from "lucide-react";
import { Link } from "wouter";

import { client } from "@/api/client";
import { usePages } from "@/api/paging";
import { t } from "@/language";
import { questionTypeName } from "@/language/names";
import { editorOf } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Pill, Status } from "@/ui/Pill";
import { RowTitle } from "@/ui/texts";

import { ModelNotice } from "./ModelNotice";

export function SkillsPage() {
  const skills = usePages(["skills"], () => client.GET("/v1/skills"));
  const empty = (
    <Empty icon={WandSparkles} title={t("skills-empty")}>
      {t("skills-empty-hint")}
    </Empty>
  );
  return (
    <Page
      narrow
      title={t("page-skills")}
      hint={t("skills-hint")}
      actions={
        <LinkButton href="/skills/skill" variant="filled" leftSection={<Plus />}>
          {t("skill-new")}
        </LinkButton>
      }
    >
      <Card flush>
        <Paged pages={skills} empty={empty}>
          {(items) =>
            items.map((skill) => (
              <Link key={skill.id} className="row" href={editorOf({ kind: "skill", id: skill.id })}>
                <RowTitle title={skill.name}>{skill.when_to_use}</RowTitle>
                {skill.question_types.slice(0, 2).map((type) => (
                  <Pill key={type}>{questionTypeName(type)}</Pill>
                ))}
                <Status is={skill.enabled ? ["good", t("state-on")] : ["plain", t("state-off")]} />
              </Link>
            ))
          }
        </Paged>
      </Card>
      <ModelNotice />
    </Page>
  );
}
