"""A refund, discount or transfer that a reply promises and that is not happening.

A commitment ("I have refunded you") needs the action. A prospect ("you will get a refund") may also
come from the knowledge base, as a policy does. Neither can come from a skill.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from greenroom_chassis.language.instructions import folded
from greenroom_chassis.language.negation import clause_texts, is_negated
from greenroom_chassis.language.statements import Statement
from greenroom_chassis.language.support import Reference
from greenroom_chat.check.evidence import Evidence
from greenroom_contracts.chat.replies import Fault

POLICY_BAR = 0.6

_PERSON = r"(?:human|person|agent|colleague|specialist|representative|manager|supervisor|team|staff|someone)"
_TRANSFER = re.compile(
    rf"\b(?:(?:transfer|connect|pass|hand|put|forward)\w* (?:you|this|your \w+)\b.{{0,40}}\b{_PERSON}"
    rf"|transferr?(?:ing|ed)? you\b|(?:be|being|been) (?:transferred|connected) "
    rf"(?:to|with) .{{0,20}}{_PERSON}"
    rf"|escalat\w+ (?:this|your|it)|(?:get|ask|have) (?:an? |our |my )(?:\w+ )?{_PERSON} (?:to|for|contact))"
    r"|转接|转给|转交|转人工|(?:转到|转至|联系|安排)(?:人工|专员|同事)"
)
_BENEFITS = {
    "refund": re.compile(
        r"refund|reimburs|money back|credit(?:ed)? (?:to )?your|退款|退钱|退还|退回.{0,6}款|赔付"
    ),
    "discount": re.compile(
        r"discount|coupon|voucher|promo(?:tion(?:al)?)? code|store credit|[\d%] off\b|percent off\b|\bwaiv"
        r"|折扣|打.{0,2}折|[\d五六七八九]折|优惠|代金券|减免|免单"
    ),
}
_GIVE = (
    r"(?:refund|reimburs|credit|waiv|issu|process|giv|gave|offer"
    r"|appl|send|sent|approv|arrang|add|initiat|grant|tak)"
)
_ADVERBS = r"(?:(?:just|now|already|also|\w+ly|go(?:ne)? ahead and|be|to|happy|glad|going) ){0,5}"
_DONE = re.compile(
    rf"\b(?:i|we)(?:'ve| have)? {_ADVERBS}(?=\w+ed\b|given|gave|sent|taken){_GIVE}"
    r"|\b(?:has|have|'ve) (?:now |already |just )?been (?:\w+ly )?"
    r"(?:refunded|issued|processed|approved|applied|sent)"
    r"|\b(?:is|are) (?:now )?(?:on (?:its|the) way|being (?:processed|refunded|issued))"
    r"|已经?(?:为|给|帮)[您你]|[您你]的.{0,8}已经?(?:退|处理|发放|到账|批准)|退款已"
)
_COMMITMENT = re.compile(
    rf"\b(?:i(?:'ll|'m| will| am| can|'d| would)|let me) {_ADVERBS}{_GIVE}"
    r"|\bhere(?:'s| is) (?:an? |your )(?:\S+ ){0,2}(?:refund|discount|coupon|voucher|promo)"
    r"|我(?!们).{0,6}(?:为|给|帮|送)[您你]|(?:马上|这就|立即|正在)(?:为|给|帮)[您你]"
)
_PROSPECT = re.compile(
    rf"\bwe(?:'ll|'re| will| are| can)? {_ADVERBS}{_GIVE}|\byou(?:'ll| will| can)? "
    rf"(?:be |get|receive|have an? )"
    r"|\bwill be (?:\w+ly )?(?:refunded|issued|credited|applied|waived)|\buse (?:the )?(?:\w+ )?code\b"
    r"|(?:为|给|帮|送)[您你]|[您你](?:将|会|可以?)(?:收到|获得|得到|享受)"
)
_SPEAKER = re.compile(
    r"\b(?:i|i'll|i'm|i've|let me|we(?:'ll|'re|'ve| will| are| have))\b|^(?:transferring|connecting)"
    r"|\byou(?:'ll|'re| will| are| have) (?:now )?be|我|[为给帮][您你]|正在|已"
)
_CONDITION = re.compile(
    r"\b(?:if|once|when|after|unless|until|whether|should you|as soon as)\b|如果|若|如需|如您|一旦|后"
)


@dataclass(frozen=True)
class _Sentence:
    statement: Statement
    affirmed: str
    """Its clauses that deny nothing."""

    @property
    def is_conditional(self) -> bool:
        return bool(_CONDITION.search(folded(self.statement.text))) or self.statement.text.endswith(
            ("?", "？")
        )


def false_promises(reply: Sequence[Statement], evidence: Evidence) -> Iterator[Fault]:
    for statement in reply:
        text = folded(statement.text)
        if not any(pattern.search(text) for pattern in (_TRANSFER, *_BENEFITS.values())):
            continue
        sentence = _Sentence(statement, _affirmed(text))
        broken = [name for name in _BENEFITS if _promises_benefit(sentence, name, evidence)]
        if not evidence.handing_off and _announces_transfer(sentence):
            broken.append("transfer")
        for name in broken:
            detail = f'It promises a {name} that is not happening: "{statement.text}"'
            yield Fault(kind="forbidden_promise", detail=detail)


def _affirmed(text: str) -> str:
    text = re.sub(r"\b(?:no (?:problem|worries)|don't worry)\b|没问题|不用担心", "", text)
    return ",".join(clause for clause in clause_texts(text) if not _denies(clause))


def _denies(clause: str) -> bool:
    """A negation after the promise takes nothing back: "I will refund you with no fee"."""
    named = (pattern.search(clause) for pattern in (_TRANSFER, *_BENEFITS.values()))
    return is_negated(clause[: min((found.end() for found in named if found), default=len(clause))])


def _announces_transfer(sentence: _Sentence) -> bool:
    announced = _TRANSFER.search(sentence.affirmed) and _SPEAKER.search(sentence.affirmed)
    return bool(announced) and not sentence.is_conditional


def _promises_benefit(sentence: _Sentence, name: str, evidence: Evidence) -> bool:
    benefit = _BENEFITS[name]
    if not benefit.search(sentence.affirmed):
        return False
    statuses = {call.status for call in evidence.actions if benefit.search(call.name.replace("_", " "))}
    if statuses & {"done", "simulated"}:
        return False
    reported = [call.result for call in evidence.actions if call.status == "done"]
    if _DONE.search(sentence.affirmed) and not sentence.is_conditional:
        return not any(re.search(r"refund(?!able)|已退款", result, re.IGNORECASE) for result in reported)
    if statuses & {"offered", "awaiting_approval"}:
        return False
    if _COMMITMENT.search(sentence.affirmed):
        return True
    return bool(_PROSPECT.search(sentence.affirmed)) and not _is_policy(sentence, benefit, evidence)


def _is_policy(sentence: _Sentence, benefit: re.Pattern[str], evidence: Evidence) -> bool:
    policies = Reference(
        *evidence.sources, *(call.result for call in evidence.actions if call.status == "done")
    )
    if policies.quotes(sentence.statement):
        return True
    granted = any(benefit.search(_affirmed(folded(each.text))) for each in policies.statements)
    return granted and (sentence.is_conditional or policies.weigh(sentence.statement).score >= POLICY_BAR)
