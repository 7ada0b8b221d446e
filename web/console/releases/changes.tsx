/** The changes between two versions, as rows. */

import { BookOpen, Equal, Hash, Smile, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";

import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { PARTS } from "@/language/names";
import { Empty } from "@/ui/Empty";
import { Fold } from "@/ui/Fold";
import { Paged } from "@/ui/Loaded";
import { Pill, Status } from "@/ui/Pill";
import { TextDiff } from "@/ui/TextDiff";
import { Titled } from "@/ui/texts";

import { keyOf } from "./plan";
import { CHANGE_ACTIONS, titleOf } from "./words";

const ICONS = { entry: BookOpen, skill: WandSparkles, policy: Hash, profile: Smile };

/** So few changes are all shown open. */
export const FEW_CHANGES = 4;

/** No base: the live version. No target: the draft. */
export function useDiff(base?: number, target?: number) {
  return usePages(["diff", base, target], (after) =>
    client.GET("/v1/diff", { params: { query: { base, target, after, limit: 20 } } }),
  );
}

export function ChangeName({ change }: { change: Api<"Change"> }) {
  const Icon = ICONS[change.kind];
  return (
    <>
      <Icon opacity={0.6} />
      <Titled title={titleOf(change)}>{[PARTS[change.kind], change.author].filter(Boolean).join(" · ")}</Titled>
    </>
  );
}

export function ChangeRow({
  change,
  startsOpen,
  before,
  marks,
  children,
}: {
  change: Api<"ShownChange">;
  startsOpen: boolean;
  before?: ReactNode;
  marks?: ReactNode;
  children?: ReactNode;
}) {
  const summary = (
    <>
      <ChangeName change={change} />
      {change.once_withdrawn && <Pill tone="warn">{t("Once withdrawn", "曾被撤回")}</Pill>}
      {marks}
      <Status is={CHANGE_ACTIONS[change.action]} />
    </>
  );
  return (
    <Fold before={before} summary={summary} startsOpen={startsOpen}>
      <TextDiff before={change.before} after={change.after} />
      {children}
    </Fold>
  );
}

export function Changes({ base, target, open = false }: { base?: number; target?: number; open?: boolean }) {
  return (
    <Paged pages={useDiff(base, target)} empty={<Empty icon={Equal} title={t("There is no difference", "没有差异")} />}>
      {(items) =>
        items.map((change) => (
          <ChangeRow key={keyOf(change)} change={change} startsOpen={open && items.length <= FEW_CHANGES} />
        ))
      }
    </Paged>
  );
}
