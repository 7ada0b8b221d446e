import { Group } from "@mantine/core";
import { Users } from "lucide-react";

import { useMe } from "@/account/me";
import { client, withId } from "@/api/client";
import { usePages } from "@/api/pages";
import { counted, t } from "@/language";
import { address } from "@/ui/address";
import { Confirmed, LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Fold } from "@/ui/Fold";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { useSearchBox } from "@/ui/SearchBox";
import { Titled } from "@/ui/texts";
import { ImportButton } from "@/ui/transfers";

import { Orders } from "./Orders";

export function CustomersPage() {
  const { isAdmin } = useMe();
  const [q, searchBox] = useSearchBox(t("Search by name, email, phone or id", "按姓名、邮箱、电话或编号搜索"));
  const customers = usePages(["customers", q], (after) =>
    client.GET("/v1/customers", { params: { query: { q, after } } }),
  );
  const imports = (
    <>
      <ImportButton
        label={t("Import customers", "导入顾客")}
        send={(body) => client.POST("/v1/customers/imports", { body })}
        report={({ imported }) => counted(imported, "customer imported", "customers imported", "位顾客已导入")}
      />
      <ImportButton
        label={t("Import orders", "导入订单")}
        send={(body) => client.POST("/v1/orders/imports", { body })}
        report={({ imported }) => counted(imported, "order imported", "orders imported", "笔订单已导入")}
      />
    </>
  );
  const empty = (
    <Empty
      icon={Users}
      title={q ? t("No customer matches", "没有符合条件的顾客") : t("No customers yet", "还没有顾客")}
    >
      {!q &&
        t(
          "Import a CSV or Excel file. A customer needs an id; an order needs an id, a customer and a total.",
          "可导入 CSV 或 Excel 文件。顾客需要编号；订单需要订单号、顾客和金额。",
        )}
    </Empty>
  );
  return (
    <Page
      narrow
      title={t("Customers", "顾客")}
      hint={t("The AI sees only the orders of the customer it talks to.", "AI 只能看到当前顾客本人的订单。")}
      actions={isAdmin && imports}
    >
      <Card flush actions={searchBox}>
        <Paged pages={customers} empty={empty}>
          {(items) =>
            items.map(({ id, name, email, phone }) => (
              <Fold
                key={id}
                summary={<Titled title={name || id}>{[id, email, phone].filter(Boolean).join(" · ")}</Titled>}
              >
                <Orders customer={id} />
                {isAdmin && (
                  <Group gap="xs">
                    <LinkButton href={address("/test-chat", { as: id })}>
                      {t("Test chat as them", "以此身份试聊")}
                    </LinkButton>
                    <Confirmed
                      label={t("Erase", "抹除")}
                      question={t(`Erase ${name || id}?`, `抹除 ${name || id}？`)}
                      consequence={t(
                        "Their details, orders, conversations and past questions are deleted for good.",
                        "其资料、订单、对话和历史问题将被永久删除。",
                      )}
                      act={() => client.POST("/v1/customers/{id}/erase", withId(id))}
                    />
                  </Group>
                )}
              </Fold>
            ))
          }
        </Paged>
      </Card>
    </Page>
  );
}
