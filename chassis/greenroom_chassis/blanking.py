"""Takes an erased customer's words out of stored findings, which config and the evaluator both keep."""

from typing import Any

from greenroom_chassis.collections import Filter, Scope
from greenroom_contracts.chat.erasure import ERASED, Subject

BLANK = {"question": ERASED, "reason": "", "live": None, "candidate": None, "customer_id": None}


def findings_of(subject: Subject) -> list[Filter]:
    """A finding is the subject's if it matches any of these."""
    replayed = {"kind": {"$in": ["recent", "affected"]}, "id": {"$in": subject.question_ids}}
    return [replayed, {"customer_id": subject.customer_id}] if subject.customer_id else [replayed]


async def blank_findings(documents: Scope[Any], path: str, subject: Subject) -> None:
    """In the list at that path of each document."""
    for where in findings_of(subject):
        await documents.update_elements(path, where, BLANK)
