"""How the stand-in judges: the built-in measure, on nothing but the prompt. It is no model's quality."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from greenroom_evaluator.judge.builtin import makes_point
from greenroom_evaluator.judge.differences import compare_answers
from greenroom_evaluator.judge.judge import Answers
from greenroom_text.statements import statements
from greenroom_text.support import Reference


def judge(material: Mapping[str, Any]) -> dict[str, Any] | None:
    """None for a prompt that is not a judge's."""
    match material:
        case {"live_answer": _}:
            return compare_answers(Answers(*(material[each.name] for each in fields(Answers)))).model_dump()
        case {"in_doubt": _}:
            return _facts(material)
        case {"question": question, "reply": reply, "points": points}:
            return {"verdicts": [{"found": _holds(point, reply, question=question)} for point in points]}
        case {"reply": reply, "statement": statement}:
            return _grade(_holds(statement, reply))
        case {"reply": reply, "sources": sources}:
            claims = [each.text for each in statements(reply) if each.content and each.text[-1] not in "?？"]
            return _grade(not claims or _holds("\n".join(claims), *sources))
    return None


def _facts(material: Mapping[str, Any]) -> dict[str, Any]:
    """It can tell no more than the rules, so what they doubt or suspect stays held, and the rest passes."""
    reason = "The two share rare terms."
    conflicts = [{"statement": new, "other": other, "reason": reason} for new, other in material["suspected"]]
    return {"reason": "", "kept": [], "changed": [], "gone": [], "conflicts": conflicts}


def _holds(claim: str, *texts: str, question: str = "") -> bool:
    reference = Reference(*texts)
    return makes_point(question, reference, [reference.weigh(each) for each in statements(claim)])


def _grade(passed: bool) -> dict[str, Any]:
    reason = "" if passed else "Too few of its terms are in the text."
    return {"reason": reason, "score": 5 if passed else 1, "pass": passed}
