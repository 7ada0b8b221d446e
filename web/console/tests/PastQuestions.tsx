import { SegmentedControl } from "@mantine/core";
import { MessagesSquare } from "lucide-react";

import { client, withId } from "@/api/client";
import { usePages } from "@/api/pages";
import { counted, t } from "@/language";
import { optionsOf } from "@/language/names";
import { useParam } from "@/ui/address";
import { ActButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Pill } from "@/ui/Pill";
import { Ago, Titled } from "@/ui/texts";
import { ImportButton } from "@/ui/transfers";

export function PastQuestions() {
  const [list, setList] = useParam("list");
  const excluded = list === "excluded";
  const questions = usePages(["questions", excluded], (after) =>
    client.GET("/v1/questions", { params: { query: { excluded, after } } }),
  );
  const actions = (
    <>
      <SegmentedControl
        size="xs"
        value={list}
        onChange={setList}
        data={optionsOf({ "": t("Replayed", "参与重放"), excluded: t("Excluded", "已排除") })}
      />
      <ImportButton
        label={t("Import questions", "导入问题")}
        send={(body) => client.POST("/v1/questions/imports", { body })}
        report={({ added }) => counted(added, "new question", "new questions", "个新问题")}
      />
    </>
  );
  const empty = (
    <Empty icon={MessagesSquare} title={t("No questions here", "这里还没有问题")}>
      {!excluded &&
        t(
          "They gather as customers ask. To start with some, import a help-desk export as CSV or Excel.",
          "顾客提问后会自动积累。也可以先导入客服系统导出的 CSV 或 Excel。",
        )}
    </Empty>
  );
  return (
    <Card
      flush
      title={t("Past questions", "历史问题")}
      hint={t("Each publish asks some of these again.", "每次发布都会从中挑选问题重放。")}
      actions={actions}
    >
      <Paged pages={questions} empty={empty}>
        {(items) =>
          items.map((each) => (
            <div key={each.id} className="row">
              <Titled title={each.situation.question}>
                {each.times_asked}× · <Ago at={each.last_asked_at} />
              </Titled>
              {!each.answerable && <Pill>{t("Needs a person or an order", "需要人工或订单")}</Pill>}
              <ActButton
                act={() =>
                  client.POST(
                    each.excluded ? "/v1/questions/{id}/include" : "/v1/questions/{id}/exclude",
                    withId(each.id),
                  )
                }
              >
                {each.excluded ? t("Include", "恢复") : t("Exclude", "排除")}
              </ActButton>
            </div>
          ))
        }
      </Paged>
    </Card>
  );
}
