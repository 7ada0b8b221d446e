import { Plus, WandSparkles } from "lucide-react";
import { Link } from "wouter";

import { client } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { questionTypeName } from "@/language/names";
import { editorOf } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Pill, Status } from "@/ui/Pill";
import { Titled } from "@/ui/texts";

import { ModelNotice } from "./ModelNotice";

export function SkillsPage() {
  const skills = usePages(["skills"], () => client.GET("/v1/skills"));
  const empty = (
    <Empty icon={WandSparkles} title={t("No skills yet", "还没有技能")}>
      {t(
        "For example: when a parcel is late, apologise first, then ask for the order number.",
        "例如：包裹迟到时，先道歉，再询问订单号。",
      )}
    </Empty>
  );
  return (
    <Page
      narrow
      title={t("Skills", "技能")}
      hint={t("How the AI should handle a kind of situation.", "告诉 AI 遇到某类情况该怎么处理。")}
      actions={
        <LinkButton href="/skills/skill" variant="filled" leftSection={<Plus />}>
          {t("New skill", "新建技能")}
        </LinkButton>
      }
    >
      <Card flush>
        <Paged pages={skills} empty={empty}>
          {(items) =>
            items.map((skill) => (
              <Link key={skill.id} className="row" href={editorOf({ kind: "skill", id: skill.id })}>
                <Titled title={skill.name}>{skill.when_to_use}</Titled>
                {skill.question_types.slice(0, 2).map((type) => (
                  <Pill key={type}>{questionTypeName(type)}</Pill>
                ))}
                <Status is={skill.enabled ? ["good", t("On", "已启用")] : ["plain", t("Off", "已停用")]} />
              </Link>
            ))
          }
        </Paged>
      </Card>
      <ModelNotice />
    </Page>
  );
}
