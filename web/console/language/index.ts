/** Each text stands where it is used, in both languages, so neither can go missing. */

const STORED = "greenroom.language";

export const language: "en" | "zh" = (localStorage.getItem(STORED) ?? navigator.language).startsWith("zh")
  ? "zh"
  : "en";
export const locale =
  language === "zh" ? "zh-CN" : /^en-[A-Z]{2}$/.test(navigator.language) ? navigator.language : "en";

export function t(english: string, chinese: string): string {
  return language === "zh" ? chinese : english;
}

/** "1 change", "3 changes", "3 项改动". */
export function counted(count: number, one: string, many: string, chinese: string): string {
  return `${count.toLocaleString(locale)} ${t(count === 1 ? one : many, chinese)}`;
}

/** Takes effect when the page is loaded again. */
export function chooseLanguage(chosen: typeof language): void {
  localStorage.setItem(STORED, chosen);
}
