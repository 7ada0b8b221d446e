import { Group, NativeSelect, Pagination, TextInput } from "@mantine/core";
import { Search, SearchX } from "lucide-react";
import { useRef, useState } from "react";
import type { ReactNode } from "react";

import type { Api } from "@/api/client";
import { withValue } from "@/editing/forms";
import { t } from "@/language";
import { digits } from "@/language/formats";
import { Empty } from "@/ui/Empty";
import { Hint } from "@/ui/texts";

import { DIFFERENCES } from "./words";

type Fact = Api<"Fact">;

const PAGE = 20;
const TURNS: Record<string, string> = { previous: t("Previous page", "上一页"), next: t("Next page", "下一页") };

const mentions = ({ cause, other, heading, before, after }: Fact, words: string) =>
  [cause.title, other?.title, heading, before, after].some((text) => text?.toLowerCase().includes(words));

/** In the order given. A long list is drawn a page at a time, and can be searched. */
export function FactList({ facts, children }: { facts: Fact[]; children: (fact: Fact) => ReactNode }) {
  const [{ words, difference, page }, setView] = useState({ words: "", difference: "", page: 1 });
  const top = useRef<HTMLDivElement>(null);
  if (facts.length <= PAGE) return facts.map(children);

  const wanted = words.trim().toLowerCase();
  const found = facts.filter(
    (fact) => (!difference || fact.difference === difference) && (!wanted || mentions(fact, wanted)),
  );
  const differences = Object.entries(DIFFERENCES).flatMap(([value, name]) => {
    const count = facts.filter((fact) => fact.difference === value).length;
    return count ? [{ value, label: `${name} (${digits(count)})` }] : [];
  });
  const [start, end] = [(page - 1) * PAGE, Math.min(page * PAGE, found.length)];
  const [range, total] = [`${digits(start + 1)}–${digits(end)}`, digits(found.length)];
  const search = t("Search these facts", "搜索这些事实");
  function turn(page: number): void {
    setView({ words, difference, page });
    top.current?.scrollIntoView({ block: "center" });
  }
  return (
    <>
      <Group ref={top} className="row" gap="xs">
        <TextInput
          className="wide"
          type="search"
          aria-label={search}
          placeholder={search}
          leftSection={<Search />}
          value={words}
          onChange={withValue((words) => setView({ words, difference, page: 1 }))}
        />
        <NativeSelect
          aria-label={t("Kind of difference", "差异类型")}
          data={[{ value: "", label: `${t("All kinds", "全部类型")} (${digits(facts.length)})` }, ...differences]}
          value={difference}
          onChange={withValue((difference) => setView({ words, difference, page: 1 }))}
        />
      </Group>
      {found.slice(start, end).map(children)}
      {found.length === 0 && <Empty icon={SearchX} title={t("Nothing matches", "没有匹配的内容")} />}
      {found.length > PAGE && (
        <Group className="row" justify="space-between">
          <Hint>{t(`${range} of ${total}`, `第 ${range} 项，共 ${total} 项`)}</Hint>
          <Pagination
            size="sm"
            gap={4}
            total={Math.ceil(found.length / PAGE)}
            value={page}
            onChange={turn}
            getControlProps={(control) => ({ "aria-label": TURNS[control] })}
          />
        </Group>
      )}
    </>
  );
}
