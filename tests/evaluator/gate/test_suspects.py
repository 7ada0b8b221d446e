from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.confirmations import Alteration
from greenroom_evaluator.gate.samples import Sample
from greenroom_evaluator.gate.suspects import suspects

A, B, C = (Item(kind="entry", id=name) for name in "abc")
TONE = Item(kind="profile", id="tone")


def saying(text, **fields):
    return Sample(reply=Reply(outcome="answered", text=text), status="passed", **fields)


def test_the_change_that_took_the_answer_ranks_above_those_nearby():
    live = saying("Returns are free.", rests_on=[A, B], given=[A, B, C])
    candidate = saying("We open at ten.", rests_on=[B], given=[B, C])
    gone = [Alteration("We open at nine.", B, B, None), Alteration("Returns are free.", A, A, None)]
    assert suspects([TONE, C, B, A], live, candidate, gone) == [[A], [B], [TONE], [C]]
