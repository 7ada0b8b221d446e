import type { Api } from "@/api/client";
import { formatPercent } from "@/language/formats";
import { sumOf } from "@/ui/charts";

export type Counts = Api<"Analytics">["total"];

/** In the order of `OUTCOMES`. */
export const outcomesOf = (counts: Counts) => [counts.answered, counts.asked_back, counts.handed_off, counts.declined];
export const repliesIn = (counts: Counts) => sumOf(outcomesOf(counts));
export const answeredShare = (counts: Counts) => formatPercent(counts.answered, repliesIn(counts));
