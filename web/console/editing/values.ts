/** An id that can be read in a report, and that nobody else will choose. */
export function newId(title: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return [...words.slice(0, 5), Math.random().toString(36).slice(2, 8)].join("-").slice(-100);
}

export function replaced<T>(list: T[], at: number, changes: Partial<T>): T[] {
  return list.with(at, { ...list[at]!, ...changes });
}

export function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
