import { Group, NativeSelect, Pagination } from "@mantine/core";
import { SearchX } from "lucide-react";
import { useRef, useState } from "react";
import type { ReactNode } from "react";

import type { Api } from "@/api/client";
import { valueHandler } from "@/editing/forms";
import { names, t } from "@/language";
import { formatNumber } from "@/language/formats";
import { Empty } from "@/ui/Empty";
import { SearchBox } from "@/ui/SearchBox";
import { Hint } from "@/ui/texts";

import { DIFFERENCES } from "./labels";

type Fact = Api<"Fact">;

const PAGE = 20;
const PAGE_CONTROLS: Record<string, string> = names("facts-page");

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
    return count ? [{ value, label: `${name} (${formatNumber(count)})` }] : [];
  });
  const [start, end] = [(page - 1) * PAGE, Math.min(page * PAGE, found.length)];

  function goToPage(page: number): void {
    setView({ words, difference, page });
    top.current?.scrollIntoView({ block: "center" });
  }
  return (
    <>
      <Group ref={top} className="row" gap="xs">
        <SearchBox
          label={t("facts-search")}
          value={words}
          onChange={(words) => setView({ words, difference, page: 1 })}
        />
        <NativeSelect
          aria-label={t("facts-difference-filter")}
          data={[{ value: "", label: `${t("facts-all-differences")} (${formatNumber(facts.length)})` }, ...differences]}
          value={difference}
          onChange={valueHandler((difference) => setView({ words, difference, page: 1 }))}
        />
      </Group>
      {found.slice(start, end).map(children)}
      {found.length === 0 && <Empty icon={SearchX} title={t("facts-no-match")} />}
      {found.length > PAGE && (
        <Group className="row" justify="space-between">
          <Hint>{t("facts-range", { first: start + 1, last: end, total: found.length })}</Hint>
          <Pagination
            size="sm"
            gap={4}
            total={Math.ceil(found.length / PAGE)}
            value={page}
            onChange={goToPage}
            getControlProps={(control) => ({ "aria-label": PAGE_CONTROLS[control] })}
          />
        </Group>
      )}
    </>
  );
}
