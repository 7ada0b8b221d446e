"""How much of each kind of personal detail scrubbing removes, and how much other text it leaves.

    python -m benchmarks.scrubbing DATA [--split tuning|held-out] [--misses]

DATA holds pii-synthetic/pii.jsonl, and any folders with a questions.jsonl. The texts are made from templates,
so the split is by template: no held-out text shares its wording with one that the rules were tuned on.
"""

import argparse
import re
import time
import zlib
from collections import Counter
from pathlib import Path

from benchmarks.data import Question, read_rows
from greenroom_contracts.values import Model
from greenroom_evaluator.scrubbing import find_details

KINDS = ["EMAIL_ADDRESS", "CREDIT_CARD", "IBAN_CODE", "PHONE_NUMBER", "PERSON"]
KINDS += ["US_SSN", "US_DRIVER_LICENSE", "STREET_ADDRESS", "ZIP_CODE"]
WORD = re.compile(r"[\u4e00-\u9fff]|[^\W_\u4e00-\u9fff]+")


class Label(Model):
    start: int
    end: int
    kind: str


class Labelled(Model):
    text: str
    spans: list[Label]


def split_of(row: Labelled) -> str:
    template = row.text
    for span in sorted(row.spans, key=lambda span: -span.start):
        template = template[: span.start] + template[span.end :]
    return "held-out" if zlib.crc32(re.sub("[^a-z]", "", template.lower()).encode()) % 2 else "tuning"


def removed(text: str) -> set[int]:
    return {position for span in find_details(text) for position in range(span.start, span.end)}


def measure_labelled(rows: list[Labelled], show_misses: bool) -> None:
    """A detail is gone only if none of its words is left. Initials do not count as words."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for row in rows:
        text, gone = row.text, removed(row.text)
        outcomes = []
        for span in row.spans:
            words = [word for word in WORD.finditer(text, span.start, span.end) if len(word[0]) > 1]
            whole = all(word.start() in gone for word in words)
            outcomes.append((span.kind, whole, text[span.start : span.end]))
        labelled = {position for span in row.spans for position in range(span.start, span.end)}
        others = (word for word in WORD.finditer(text) if word.start() not in labelled)
        outcomes += [("other words", word.start() not in gone, word[0]) for word in others]
        for kind, as_wanted, written in outcomes:
            total[kind] += 1
            right[kind] += as_wanted
            if show_misses and not as_wanted and kind in (*KINDS, "other words"):
                print(f"  {kind}: {written!r} in {text[:150]!r}")
    for kind in (kind for kind in (*KINDS, "other words") if total[kind]):
        verb = "remain" if kind == "other words" else "gone"
        print(f"{kind:<20}{right[kind] / total[kind]:7.1%} {verb:<7}({right[kind]} of {total[kind]})")


def measure_questions(path: Path, show_misses: bool) -> None:
    """Real questions, nearly all without personal details: what is removed from them is mostly a mistake."""
    questions = [row.question for row in read_rows(path, Question)]
    words = lost = untouched = 0
    for question in questions:
        gone = removed(question)
        found = list(WORD.finditer(question))
        words, lost = words + len(found), lost + sum(word.start() in gone for word in found)
        untouched += not gone
        if show_misses and gone:
            taken = [question[span.start : span.end] for span in find_details(question)]
            print(f"  {taken} in {question[:90]!r}")
    remain = f"{1 - lost / words:7.1%} of words remain"
    print(f"{path.parent.name:<20}{remain}; {untouched} of {len(questions)} questions untouched")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    options = parser.parse_args()

    rows = [
        row
        for row in read_rows(options.data / "pii-synthetic/pii.jsonl", Labelled)
        if split_of(row) == options.split
    ]
    began = time.process_time()
    find_details("Ask Mary Smith, 王小明 or 555 010 9999.")
    loaded = time.process_time()
    measure_labelled(rows, options.misses)
    each = (time.process_time() - loaded) / len(rows)
    print(f"{len(rows)} {options.split}: {each * 1000:.1f} ms each, {loaded - began:.1f} s to load\n")
    for path in sorted(options.data.glob("*/questions.jsonl")):
        if path.parent.name != "zh-wiki":  # its questions are about people
            measure_questions(path, options.misses)


if __name__ == "__main__":
    main()
