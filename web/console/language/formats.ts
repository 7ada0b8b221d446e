import { locale, t } from ".";

const relative = new Intl.RelativeTimeFormat(locale, { style: "short" });
const dateAndTime = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const dayAndMonth = new Intl.DateTimeFormat(locale, { month: "short", day: "numeric", timeZone: "UTC" });
const conjunction = new Intl.ListFormat(locale);

export const moment = (at: string) => dateAndTime.format(new Date(at));
export const shortDate = (date: string) => dayAndMonth.format(new Date(date));
export const digits = (value: number) => value.toLocaleString(locale);
export const listed = (parts: string[]) => conjunction.format(parts);
export const percent = (part: number, whole = 1) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

/** In whatever currency the prices are. */
export const money = (value: number) =>
  value.toLocaleString(locale, { minimumFractionDigits: 2, maximumFractionDigits: value < 0.1 ? 4 : 2 });

export function ago(at: string): string {
  const minutes = (Date.parse(at) - Date.now()) / 60_000;
  const size = Math.abs(minutes);
  if (size < 1) return t("just now", "刚刚");
  if (size < 60) return relative.format(Math.round(minutes), "minute");
  if (size < 24 * 60) return relative.format(Math.round(minutes / 60), "hour");
  return size < 31 * 24 * 60 ? relative.format(Math.round(minutes / 24 / 60), "day") : moment(at);
}

export const versionName = (version: number | null) =>
  version === null ? t("Draft", "草稿") : t(`Version ${version}`, `版本 ${version}`);
