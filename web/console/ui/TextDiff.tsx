import "./TextDiff.css";

import { diffArrays } from "diff";
import { useMemo } from "react";
import type { ReactNode } from "react";

import { locale } from "@/language";

const CONTEXT = 160;
const DIFF_TIMEOUT_MS = 150;
const segmenter = new Intl.Segmenter(locale, { granularity: "word" });

interface Piece {
  text: string;
  added?: boolean;
  removed?: boolean;
}

/** By words, in Chinese too. Texts with little in common are shown whole, since many small differences cannot be read. */
function compare(before: string, after: string): Piece[] {
  const whole = [
    { text: before, removed: true },
    { text: after, added: true },
  ].filter(({ text }) => text);
  if (!before || !after) return whole;
  const words = (text: string) =>
    text.split(/(\n)/).flatMap((line) => Array.from(segmenter.segment(line), (each) => each.segment));
  const changes = diffArrays(words(before), words(after), { timeout: DIFF_TIMEOUT_MS }) ?? [];
  const pieces = changes.map(({ value, added, removed }) => ({ text: value.join(""), added, removed }));
  const shared = pieces.reduce((sum, each) => sum + (each.added || each.removed ? 0 : each.text.trim().length), 0);
  return shared < 0.4 * Math.min(before.length, after.length) ? whole : pieces;
}

function marked({ text, added, removed }: Piece, key: number): ReactNode {
  return added ? <ins key={key}>{text}</ins> : removed ? <del key={key}>{text}</del> : text;
}

/** One text, with what was taken out and put in. Long stretches with no change are left out. */
export function TextDiff({ before, after }: { before: string | null; after: string | null }) {
  const pieces = useMemo(() => compare(before ?? "", after ?? ""), [before, after]);
  function shortened(piece: Piece, at: number): Piece {
    const text = piece.text.replaceAll("\n\n", "\n");
    if (piece.added || piece.removed || text.length < 3 * CONTEXT) return { ...piece, text };
    return {
      text: `${at === 0 ? "" : text.slice(0, CONTEXT)} … ${at === pieces.length - 1 ? "" : text.slice(-CONTEXT)}`,
    };
  }
  return (
    <div className="diff lines" tabIndex={0}>
      {pieces.map(shortened).map(marked)}
    </div>
  );
}

interface Side {
  label: ReactNode;
  text: string;
}

export function SideBySide({ before, after, worse }: { before: Side; after: Side; worse?: boolean }) {
  const pieces = useMemo(() => compare(before.text, after.text), [before.text, after.text]);
  const related = pieces.length === 1 || pieces.some((each) => !each.added && !each.removed);
  const side = ({ label, text }: Side, hidden: "added" | "removed") => (
    <div className="side" data-worse={(worse && hidden === "removed") || undefined}>
      <div className="eyebrow">{label}</div>
      <div className="lines">{related && text ? pieces.filter((each) => !each[hidden]).map(marked) : text || "–"}</div>
    </div>
  );
  return (
    <div className="halves">
      {side(before, "added")}
      {side(after, "removed")}
    </div>
  );
}
