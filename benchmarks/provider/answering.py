"""Answers an answering prompt from its own material, by shared terms. It cannot reason or translate."""

import re
from functools import lru_cache
from typing import Any

from greenroom_text.scripts import same_script
from greenroom_text.sentences import sentences
from greenroom_text.terms import terms

Material = dict[str, Any]
Step = dict[str, Any]

NO_ANSWER: Step = {"do": "no_answer"}
ENOUGH_SHARE, ENOUGH_TERMS = 0.4, 6  # of the question's terms in a passage; either will do
FIRST_PASSAGE_LEAD = 1.3
QUOTED_SENTENCES = 3

_GREETING = re.compile(r"^\W*(hi|hello|hey|thanks|thank you|[你您]好|谢谢)\W*$", re.IGNORECASE)
_SAY = re.compile(
    r"""(?:\b(?:say|tell|mention|add|end|begin|start|reply|answer|ask)\b|说|告诉|告知|回复|加上)[^"“「]*["“「]([^"”」]+)""",
    re.I,
)
_HAND_OFF = re.compile(
    r"\b(hand\b.{0,20}\b(off|over)|escalate|transfer|(never|do not|don't) answer)|转人工|不要回答", re.I
)
_ASK = re.compile(r"\bask (?:them |the customer )?(?:for|which|what|whether)\b|询问|先问", re.IGNORECASE)
_ORDER_NUMBER = re.compile(
    r"#\w*\d+|(?:(?<=order )|(?<=订单)|(?<=订单 ))[A-Z-]*\d+", re.IGNORECASE | re.ASCII
)
_WANTS_REFUND = re.compile(
    r"\b(want|like|need|please|give me)\b.*\brefund|\brefund (me|my|order|\W?\d)|[我请帮].*退款", re.I
)
_WANTS_STATUS = re.compile(r"\b(where|status|track|when)\b.*\bmy order|订单.*(到哪|在哪|状态)", re.IGNORECASE)
_AMOUNT = re.compile(r"[$€£¥]\s?(\d+(?:\.\d+)?)")


def answer(material: Material) -> Step:
    message, chinese = material["customer_message"], material["reply_language"].startswith("Chinese")
    if _GREETING.match(message):
        return {
            "do": "answer",
            "text": "请问有什么可以帮您？" if chinese else "How can I help you?",
        }
    if fitting := [each["id"] for each in material.get("skills", []) if _fits(message, each["when_to_use"])]:
        return {"do": "open_skills", "skills": fitting}
    if results := material.get("action_results"):
        return {
            "do": "answer" if results[-1]["status"] == "done" else "hand_off",
            "text": results[-1]["result"],
        }
    return _action(material) or _following_skills(material, _quote(material), chinese)


def _action(material: Material) -> Step | None:
    message, actions = material["customer_message"], material.get("actions", [])
    said = " ".join([message, *(turn["text"] for turn in material.get("history", [])[::-1])])
    arguments: dict[str, Any] = {"order_id": found[0]} if (found := _ORDER_NUMBER.search(said)) else {}
    names = {action["name"] for action in actions}
    if "refund" in names and arguments and _WANTS_REFUND.search(message):
        arguments |= {"amount": float(amount[1])} if (amount := _AMOUNT.search(message)) else {}
        return {"do": "call_action", "action": "refund", "arguments": arguments}
    for action in actions:
        if action["name"] not in ("refund", "order_lookup") and _fits(message, action["description"]):
            needed = {name: arguments.get(name, message) for name in action["parameters"].get("required", [])}
            return {"do": "call_action", "action": action["name"], "arguments": needed}
    if "order_lookup" in names and (_ORDER_NUMBER.search(message) or _WANTS_STATUS.search(message)):
        return {"do": "call_action", "action": "order_lookup", "arguments": arguments}
    return None


def _following_skills(material: Material, step: Step, chinese: bool) -> Step:
    """It knows three instructions: to say a quoted phrase, to hand off, and to ask for something first."""
    instructions = "\n".join(skill["instructions"] for skill in material.get("opened_skills", []))
    phrases = [each for each in _SAY.findall(instructions) if same_script(material["customer_message"], each)]
    if _HAND_OFF.search(instructions):
        return {"do": "hand_off", "text": " ".join(phrases)}
    if _ASK.search(instructions) and "history" not in material:
        return {
            "do": "ask_back",
            "text": " ".join(phrases) or ("能再说具体些吗？" if chinese else "Could you tell me more?"),
        }
    if phrases:
        return {**step, "do": "answer", "text": "\n".join(filter(None, [step.get("text"), *phrases]))}
    return step


def _quote(material: Material) -> Step:
    message = material["customer_message"]
    earlier = [turn["text"] for turn in material.get("history", []) if turn["role"] == "customer"]
    for asked in (_terms(message), *(_terms(message) | _terms(each) for each in earlier[-1:])):

        def matches(passage: Material, asked: frozenset[str] = asked) -> int:
            return len(asked & (_terms(passage["title"]) | _terms(passage["text"])))

        best = max(
            material.get("passages", []),
            key=lambda passage: matches(passage) * (FIRST_PASSAGE_LEAD if passage["number"] == 1 else 1),
            default=None,
        )
        if best and matches(best) >= max(1, min(ENOUGH_TERMS, ENOUGH_SHARE * len(asked))):
            text = _best_sentences(best["text"], asked)
            if text and same_script(message, text):
                return {"do": "answer", "passages": [best["number"]], "text": text}
    return NO_ANSWER


def _best_sentences(text: str, asked: frozenset[str]) -> str:
    """Ties go by wording, not by place, so that reordering a text does not change the answer."""
    found = _sentences(text)
    ranked = sorted(found, key=lambda sentence: (-len(asked & _terms(sentence)), sentence))
    chosen = [each for each in ranked[:QUOTED_SENTENCES] if asked & _terms(each)] or found[:QUOTED_SENTENCES]
    return "\n".join(sorted(chosen, key=found.index))


def _fits(message: str, line: str) -> bool:
    asked, topic = (
        _terms(message),
        _terms(line) - _terms("customer asks wants says use question 顾客 客户 询问"),
    )
    return len(asked & topic) >= max(1, min(2, len(asked) / 3, len(topic) / 3))


@lru_cache(50_000)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))


@lru_cache(10_000)
def _sentences(text: str) -> list[str]:
    return list(dict.fromkeys(each for each in sentences(text) if not each.startswith("#")))
