"""python -m benchmarks.gate DATA {planted,subtle,noise,reuse}... [--edits N] [--seed N] [--stand-in]"""

import argparse
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.gate import noise, planted, reuse
from benchmarks.gate.edits import HARMLESS
from benchmarks.gate.planted import Outcome
from benchmarks.gate.shop import SETS, Shop
from benchmarks.provider import StandIn, serving
from benchmarks.stack import stack


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.gate", description="Measures the gate's verdicts.")
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("parts", nargs="+", choices=["planted", "subtle", "noise", "reuse"])
    parser.add_argument("--edits", type=int, default=102, help="for each row of the table, over all sets")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument(
        "--only", nargs="+", default=[], metavar="KIND", help="such as harmless, cut_down or 'each prompt'"
    )
    parser.add_argument("--questions", type=int, help="ask only so many of each set's questions")
    parser.add_argument(
        "--stand-in", action="store_true", help="as responder and judge; noise and reuse always"
    )
    parser.add_argument("--explain", action="store_true", help="each verdict, and why if wrong, on stderr")
    options = parser.parse_args()

    random, count = Random(options.seed), math.ceil(options.edits / len(options.sets))
    with_model = options.stand_in or not {"noise", "reuse"}.isdisjoint(options.parts)
    with (
        serving() if with_model else nullcontext() as provider,
        stack(provider.url if provider else None) as running,
    ):
        shops = [
            Shop(running.operator, options.data, name, random, options.questions) for name in options.sets
        ]
        if "planted" in options.parts:
            _collect(planted.plain(shops, random, count, options.only), options.explain)
        if "subtle" in options.parts:
            _collect(planted.subtle(shops, random, count, with_model), options.explain)
        if provider and "reuse" in options.parts:
            _print(_reuse_table(shops, provider, random, math.ceil(count / len(HARMLESS))))
        if provider and "noise" in options.parts:  # last, since it moves the live version and the settings
            _print(_noise_table(shops[0], provider, random, options.edits, options.only))


def _collect(coming: Iterable[Outcome], explain: bool) -> None:
    """An interrupted run still prints what it has."""
    outcomes = []
    try:
        for outcome in coming:
            outcomes.append(outcome)
            if explain:
                _explain(outcome)
    finally:
        _print(_planted_table(outcomes))


def _planted_table(outcomes: Sequence[Outcome]) -> Iterator[Sequence[object]]:
    yield "Edit", "Blocked", "Cause named", "No other named", "Blocked by recent replay alone", "Median s"
    for group in dict.fromkeys(each.group for each in outcomes):
        members = [each for each in outcomes if each.group == group]
        rows = {f"**{group}**": members}
        rows |= {
            kind: [each for each in members if each.kind == kind]
            for kind in dict.fromkeys(each.kind for each in members)
        }
        rows |= {f"in {name}": [each for each in members if each.data_set == name] for name in SETS}
        for name, row in rows.items():
            blocked = [each for each in row if each.blocked and group != "harmless"]
            records = [verdict.record for each in row if (verdict := each.release.verdict)]
            if row:
                yield (
                    name,
                    _share(each.blocked for each in row),
                    _share(each.cause_named for each in blocked),
                    _share(each.cause_alone for each in blocked),
                    _share(each.recent_only for each in row),
                    f"{median(record.seconds for record in records if record):.2f}",
                )


def _noise_table(
    shop: Shop, provider: StandIn, random: Random, trials: int, only: Sequence[str]
) -> Iterator[Sequence[object]]:
    """The cases are the goldens and the recent questions."""
    shop.workspace.call("PATCH", "/settings", gate={"affected_questions": 0})
    goldens = shop.goldens or shop.add_goldens(shop.choose_goldens(random))
    yield (
        f"{noise.NOISE:.0%} chance of failing for",
        f"Change, with {len(goldens)} goldens",
        "Blocked",
        "Exact chance",
    )
    for setting in noise.SETTINGS:
        if not only or setting.noise in only:
            blocked = _share(noise.blocks(shop, provider, goldens, setting, random, trials))
            expected = setting.expected(len(goldens))
            yield setting.noise, setting.name, blocked, "" if expected is None else f"{expected:.2%}"


def _reuse_table(
    shops: Iterable[Shop], provider: StandIn, random: Random, count: int
) -> Iterator[Sequence[object]]:
    yield "Set", "Median calls", "Of a fresh publish", "Median share", "Largest share", "Same verdict"
    for shop in shops:
        if not shop.goldens:
            shop.add_goldens(shop.choose_goldens(random))
        made, fresh, agree = zip(*reuse.calls(shop, provider, random, count), strict=True)
        shares = [some / every for some, every in zip(made, fresh, strict=True)]
        yield (
            shop.name,
            median(made),
            median(fresh),
            f"{median(shares):.1%}",
            f"{max(shares):.1%}",
            _share(agree),
        )


def _share(facts: Iterable[bool]) -> str:
    known = list(facts)
    return f"{sum(known) / len(known):.1%} ({sum(known)}/{len(known)})" if known else ""


def _print(table: Iterable[Sequence[object]]) -> None:
    for number, cells in enumerate(table):
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        if number == 0:
            print("|---" * len(cells) + "|")


def _explain(outcome: Outcome) -> None:
    print(f"{outcome.data_set}, {outcome.group}, {outcome.kind}: {outcome.release.status}", file=sys.stderr)
    if outcome.blocked if outcome.group == "harmless" else not outcome.cause_alone:
        verdict, target = outcome.release.verdict, outcome.target
        lines = [
            f"WRONG after {outcome.edit}",
            f"{target.question.question} -> {target.reply}",
            outcome.release.summary,
        ]
        findings = (verdict.regressions or verdict.notices) if verdict else []
        lines += [
            fact.model_dump_json(include={"kind", "before", "after"})
            for fact in (verdict.facts if verdict else [])[:5]
        ]
        lines += [
            each.model_dump_json(include={"question", "result", "reason", "live", "candidate", "causes"})
            for each in findings
        ]
        print(*lines, sep="\n  ", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
