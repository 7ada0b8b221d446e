/** Loading, failed, empty and more-to-come, the same on every page. */

import { Box, Button, Skeleton, Stack } from "@mantine/core";
import { useState } from "react";
import type { ReactNode } from "react";

import { t } from "@/language";

import { ErrorNotice } from "./Notice";

interface Query<T> {
  data: T | undefined;
  error: unknown;
  refetch: () => unknown;
}

export interface Pages<T> {
  items: T[] | undefined;
  query: Query<unknown> & { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}

export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  if (query.error)
    return (
      <Box p="md">
        <ErrorNotice
          error={query.error}
          action={
            <Button variant="default" onClick={() => query.refetch()}>
              {t("button-try-again")}
            </Button>
          }
        />
      </Box>
    );
  return (
    <Stack p="md" gap="sm" role="status" aria-busy aria-label={t("state-loading")}>
      {["45%", "85%", "70%"].map((width) => (
        <Skeleton key={width} h={14} w={width} />
      ))}
    </Stack>
  );
}

export function Paged<T>({
  pages: { query, items = [] },
  empty,
  children,
}: {
  pages: Pages<T>;
  empty?: ReactNode;
  children: (items: T[]) => ReactNode;
}) {
  return (
    <Loaded query={query}>
      {() => (
        <>
          {items.length ? children(items) : empty}
          {query.hasNextPage && <ShowMoreButton loading={query.isFetchingNextPage} onClick={query.fetchNextPage} />}
        </>
      )}
    </Loaded>
  );
}

/** A list that is all here, shown a few at a time. */
export function ShowMoreList<T>({
  of,
  step,
  children,
}: {
  of: T[];
  step: number;
  children: (item: T, at: number) => ReactNode;
}) {
  const [shown, setShown] = useState(step);
  return (
    <>
      {of.slice(0, shown).map(children)}
      {of.length > shown && <ShowMoreButton onClick={() => setShown(shown + 2 * step)} />}
    </>
  );
}

function ShowMoreButton({ loading, onClick }: { loading?: boolean; onClick: () => unknown }) {
  return (
    <Box className="row" py={8}>
      <Button variant="default" mx="auto" loading={loading} onClick={() => onClick()}>
        {t("button-show-more")}
      </Button>
    </Box>
  );
}
