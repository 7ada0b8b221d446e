"""Whether a message is a plain yes or no to an offer. Code decides this, never a model."""

import re

YES = (
    "yes|yeah|yep|yup|ok|okay|sure|i confirm|confirmed|confirm|go ahead|do it|do that|please do|proceed|"
    "sounds good|that's right|that is right|correct|i agree|agreed|"
    "是的|是|好的|好吧|好|可以|确认|确定|同意|没问题|行|对的|对|嗯|退吧"
)
NO = (
    "no|nope|cancel it|cancel|don't|do not|not now|never mind|nevermind|"
    "不用了|不用|不要了|不要|不了|不退了|不|算了|取消|先不"
)
COURTESY = "please|thanks|thank you|great|谢谢|请|麻烦了|麻烦|啊|呀|吧|的"
REFUND_IT = "refund it|the refund|refund|退款"

# A question mark is left out of the separators: "ok?" is no consent.
_PHRASE = re.compile(rf"(?P<yes>{YES})|(?P<no>{NO})|{COURTESY}|{REFUND_IT}|[\s,.!，。！、~～]+|(?P<other>.)")


def decision_in(text: str) -> bool | None:
    """True or False if the message says that and nothing else. "Yes, but only half" is neither."""
    said = {found.lastgroup for found in _PHRASE.finditer(text.casefold().replace("’", "'"))} - {None}
    return said == {"yes"} if said in ({"yes"}, {"no"}) else None
