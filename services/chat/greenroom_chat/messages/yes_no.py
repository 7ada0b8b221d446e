"""Whether a message is a plain yes or no to an offer. Code decides this, never a model."""

import re

from greenroom_contracts.chat.replies import Situation


def _longest_first(phrases: str) -> str:
    return "(?:" + "|".join(sorted(phrases.split("|"), key=len, reverse=True)) + ")(?![a-z])"


YES = _longest_first(
    "yes|yeah|yep|yup|ok|okay|sure|confirmed|confirm|go ahead|do it|do that|please do|proceed|of course|"
    "sounds good|that's right|that's fine|correct|agree|agreed|"
    "是的|是|好的|好吧|好|可以|确认|确定|同意|没问题|行|对的|对|嗯|退吧"
)
NO = _longest_first(
    "no|nope|cancel|don't|do not|not now|never mind|nevermind|不用|不要|不退|不|算了|取消|先不"
)
NEITHER = _longest_first(
    "please|thanks|thank you|great|i|want|the|it|that|now|with|refund|"
    "谢谢|请|麻烦|我|帮我|要|退款|了|啊|呀|吧|的"
)

# A question mark is no separator: "ok?" is no consent.
_PHRASE = re.compile(rf"(?P<yes>{YES})|(?P<no>{NO})|{NEITHER}|[\s,.!，。！、~～]+|(?P<other>.)")


def decision_in(text: str) -> bool | None:
    """True or False if the message says that and nothing else. "Yes, but only half" is neither."""
    said = {found.lastgroup for found in _PHRASE.finditer(text.casefold().replace("’", "'"))} - {None}
    return said == {"yes"} if said in ({"yes"}, {"no"}) else None


def answers_offer(situation: Situation) -> bool:
    return situation.offer is not None and decision_in(situation.question) is not None
