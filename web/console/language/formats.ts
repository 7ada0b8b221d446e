import { locale, t } from ".";

const relative = new Intl.RelativeTimeFormat(locale, { style: "short" });
const dateAndTime = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const dayAndMonth = new Intl.DateTimeFormat(locale, { month: "short", day: "numeric", timeZone: "UTC" });
const conjunction = new Intl.ListFormat(locale);

export const formatDateTime = (at: string) => dateAndTime.format(new Date(at));
export const formatDay = (date: string) => dayAndMonth.format(new Date(date));
export const formatNumber = (value: number) => value.toLocaleString(locale);
export const formatList = (parts: string[]) => conjunction.format(parts);
export const formatPercent = (part: number, whole = 1) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

/** In whatever currency the prices are. */
export const formatMoney = (value: number) =>
  value.toLocaleString(locale, { minimumFractionDigits: 2, maximumFractionDigits: value < 0.1 ? 4 : 2 });

export function formatRelativeTime(at: string): string {
  const minutes = (Date.parse(at) - Date.now()) / 60_000;
  const size = Math.abs(minutes);
  if (size < 1) return t("just-now");
  if (size < 60) return relative.format(Math.round(minutes), "minute");
  if (size < 24 * 60) return relative.format(Math.round(minutes / 60), "hour");
  return size < 31 * 24 * 60 ? relative.format(Math.round(minutes / 24 / 60), "day") : formatDateTime(at);
}

export const versionName = (version: number | null) =>
  version === null ? t("draft") : t("version", { version: String(version) });

export const quoted = (text: string) => t("quoted", { text });
export const labelled = (label: string, value: string) => t("labelled", { label, value });

type Optional = string | false | 0 | null | undefined;
type Join = (position: "two" | "middle" | "end", parts: { earlier: string; next: string }) => string;

/** Joins the parts that are not empty, two at a time, by a message of the catalogue. */
export function joined(all: Optional[], join: Join): string {
  const [first = "", ...rest] = all.filter((each): each is string => Boolean(each));
  const position = (at: number) => (rest.length === 1 ? "two" : at === rest.length - 1 ? "end" : "middle");
  return rest.reduce((earlier, next, at) => join(position(at), { earlier, next }), first);
}

/** Not every language puts a space between sentences. */
export const sentences = (...all: Optional[]) => joined(all, (_, parts) => t("sentences", parts));
