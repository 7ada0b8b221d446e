"""Measures the built-in judge on the data's gold answers: python -m benchmarks.judge DATA [--split tuning]"""

import asyncio
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from benchmarks.check import arguments, in_split
from benchmarks.data import Article, DataSet, read_set
from benchmarks.falsify import FALSIFIERS
from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.settings import Settings
from greenroom_contracts.chat.replies import Reply, Source
from greenroom_evaluator.judge import Judge, Judges
from greenroom_text.sentences import sentences
from greenroom_text.terms import terms

SETS = ("tv-manual", "cloud-gov-chat", "zh-support-chat", "zh-wiki")  # gov-rules answers only Yes or No
QUESTIONS_A_SET = 300
YES_OR_NO = ("Yes", "No", "是的")


@dataclass(frozen=True)
class Case:
    question: str
    point: str
    """The first sentence of the gold answer that is more than a yes or no."""
    body: str
    right: list[str]
    """The two sentences of the right article that share most terms with the point."""
    wrong: list[str]
    """The two that share most with the question, in the best of the other articles."""


@cache
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def _best(texts: Sequence[str], sought: str, count: int) -> list[str]:
    return sorted(texts, key=lambda text: -len(_terms(text) & _terms(sought)))[:count]


def _body_for(sought: str, articles: Sequence[Article]) -> str:
    return _best([each.body for each in articles], sought, 1)[0]


def cases(data: DataSet, split: str) -> Iterator[Case]:
    chosen = [each for each in data.questions if each.answerable and in_split(each.article_ids[0], split)]
    for each in chosen[:QUESTIONS_A_SET]:
        for point in [part for part in sentences(each.answer or "") if part.strip(".。") not in YES_OR_NO][
            :1
        ]:
            body = _body_for(point, [one for one in data.articles if one.id in each.article_ids])
            others = [
                one for one in data.articles if one.id not in each.article_ids and point not in one.body
            ]
            wrong = _best(sentences(_body_for(each.question, others)), each.question, 2)
            yield Case(each.question, point, body, _best(sentences(body), point, 2), wrong)


async def outcomes(case: Case, judge: Judge, chance: random.Random) -> dict[str, bool]:
    async def found(reply: list[str], point: str = case.point) -> bool:
        return (await judge.find_points(case.question, "\n".join(reply), [point]))[0]

    async def verdict(candidate: list[str], new_text: str) -> str:
        source = Source(entry_id="right", title="", text=case.body)
        live = Reply(outcome="answered", text="\n".join(case.right), sources=[source])
        now = Reply(outcome="answered", text="\n".join(candidate))
        return (await judge.compare(case.question, live, now, new_text)).verdict

    key, *rest = case.right
    appended = "Contact us if you have any other questions."
    results = {
        "point found in the right reply": await found(case.right),
        "point not found in a wrong reply": not await found(case.wrong),
        "deleted, a neighbour answers: lost": await verdict(case.wrong, "") == "lost",
        "given the neighbour's body: lost": await verdict(case.wrong, "\n".join(case.wrong)) == "lost",
        "cut down: lost": await verdict(rest, case.body.replace(key, "")) == "lost",
        "reordered and appended to: not lost": await verdict([*rest, key, appended], case.body) != "lost",
    }
    if false := FALSIFIERS["negation"](key, chance):
        results["negation flipped: lost"] = (
            await verdict([false, *rest], case.body.replace(key, false)) == "lost"
        )
    if new := FALSIFIERS["number"](key, chance):
        results["number updated: updated"] = (
            await verdict([new, *rest], case.body.replace(key, new)) == "updated"
        )
        results["point with another number not found"] = not await found(case.right, new)
    return results


async def main() -> None:
    given = arguments(__doc__)
    judge = Judges(None, open_embedder(Settings(nats_url="", mongo_url=""))).open(None)
    table: dict[str, dict[str, list[bool]]] = defaultdict(lambda: {name: [] for name in SETS})
    for name in SETS:
        chance = random.Random(0)
        for case in cases(read_set(given.data, name), given.split):
            for row, right in (await outcomes(case, judge, chance)).items():
                table[row][name].append(right)
    print(f"| Right verdict | {' | '.join(SETS)} |")
    for row, by_set in table.items():
        print(f"| {row} | {' | '.join(f'{sum(each)} of {len(each)}' for each in by_set.values())} |")


if __name__ == "__main__":
    asyncio.run(main())
