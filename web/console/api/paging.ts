import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";

import { dataOf } from "./client";

/** A list, read a page at a time. `pollWhile` keeps it fresh while something in it is under way. */
export function usePages<P extends { items: unknown[]; next: string | null }>(
  key: unknown[],
  read: (after: string | undefined) => Promise<{ data?: P }>,
  pollWhile?: (item: P["items"][number]) => boolean,
) {
  const query = useInfiniteQuery({
    queryKey: key,
    queryFn: ({ pageParam }) => dataOf(read(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      pollWhile && state.data?.pages.some(({ items }) => items.some(pollWhile)) ? 1000 : false,
  });
  const items: P["items"] | undefined = query.data?.pages.flatMap((page) => page.items);
  return { query, items, first: query.data?.pages[0] };
}
