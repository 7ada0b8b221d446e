"""A word, a clause or the items of a list may move. Words that trade places may have traded roles."""

from collections.abc import Sequence

from greenroom_evaluator.facts.alignment import Rewrite
from greenroom_evaluator.facts.diffs import Diff, Tokens, keys
from greenroom_evaluator.facts.grammar import PREPOSITIONS
from greenroom_evaluator.facts.statements import Statement, spoken
from greenroom_evaluator.facts.tokens import Token, clauses
from greenroom_text.sentences import wording


def keeps_its_order(rewrite: Rewrite, diff: Diff) -> bool:
    if any(each.cells for each in rewrite.old + rewrite.new):
        was, now = _by_column(rewrite.old), _by_column(rewrite.new)
        return not any(
            now[header] != was[header] and now[header] in was.values() for header in was.keys() & now
        )
    shared = keys(each for each in diff.old if not each.weak or each.key in PREPOSITIONS) & keys(diff.new)

    def common(tokens: Tokens) -> list[Token]:
        return [each for each in tokens if each.key in shared]

    moves = Diff(common(diff.old), common(diff.new))
    out_of_place = [each for each in moves.taken if each.key in keys(moves.put)]
    before, after = (clauses(side, ("joint", "condition")) for side in (diff.old, diff.new))
    governing = sum(each[0].axis == "condition" or each[0].key in PREPOSITIONS for each in before if each)
    if "then" in keys(diff.old) or governing > 1:  # the clauses depend on each other
        return not out_of_place
    if len(out_of_place) <= 1 and all(each.kind != "marker" for each in out_of_place):
        return True
    return all(any(_is_within(common(clause), other) for other in after) for clause in before)


def _by_column(rows: Sequence[Statement]) -> dict[str, str]:
    return {header: wording(spoken(text)) for each in rows for header, text in each.cells}


def _is_within(short: Tokens, long: Tokens) -> bool:
    rest = (each.key for each in long)
    return all(each.key in rest for each in short)
