"""How English and Chinese word a promise. Each pattern expects folded text."""

import re

_PERSON = r"(?:human|person|agent|colleague|specialist|representative|manager|supervisor|team|staff|someone)"
TRANSFER = re.compile(
    rf"\b(?:(?:transfer|connect|pass|hand|put|forward)\w* (?:you|this|your \w+)\b.{{0,40}}\b{_PERSON}"
    rf"|transferr?(?:ing|ed)? you\b|(?:be|being|been) (?:transferred|connected) "
    rf"(?:to|with) .{{0,20}}{_PERSON}"
    rf"|escalat\w+ (?:this|your|it)|(?:get|ask|have) (?:an? |our |my )(?:\w+ )?{_PERSON} (?:to|for|contact))"
    r"|转接|转给|转交|转人工|(?:转到|转至|联系|安排)(?:人工|专员|同事)"
)
BENEFITS = {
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
DONE = re.compile(
    rf"\b(?:i|we)(?:'ve| have)? {_ADVERBS}(?=\w+ed\b|given|gave|sent|taken){_GIVE}"
    r"|\b(?:has|have|'ve) (?:now |already |just )?been (?:\w+ly )?"
    r"(?:refunded|issued|processed|approved|applied|sent)"
    r"|\b(?:is|are) (?:now )?(?:on (?:its|the) way|being (?:processed|refunded|issued))"
    r"|已经?(?:为|给|帮)[您你]|[您你]的.{0,8}已经?(?:退|处理|发放|到账|批准)|退款已"
)
COMMITMENT = re.compile(
    rf"\b(?:i(?:'ll|'m| will| am| can|'d| would)|let me) {_ADVERBS}{_GIVE}"
    r"|\bhere(?:'s| is) (?:an? |your )(?:\S+ ){0,2}(?:refund|discount|coupon|voucher|promo)"
    r"|我(?!们).{0,6}(?:为|给|帮|送)[您你]|(?:马上|这就|立即|正在)(?:为|给|帮)[您你]"
)
PROSPECT = re.compile(
    rf"\bwe(?:'ll|'re| will| are| can)? {_ADVERBS}{_GIVE}|\byou(?:'ll| will| can)? "
    rf"(?:be |get|receive|have an? )"
    r"|\bwill be (?:\w+ly )?(?:refunded|issued|credited|applied|waived)|\buse (?:the )?(?:\w+ )?code\b"
    r"|(?:为|给|帮|送)[您你]|[您你](?:将|会|可以?)(?:收到|获得|得到|享受)"
)
FOLLOW_UP = re.compile(
    rf"\b{_PERSON}\b.{{0,20}} will (?:\w+ly |soon )?"
    rf"(?:contact|call|reach out|be (?:in touch|with you)|get back|join)"
    r".{0,30}\b(?:shortly|soon|now|right away|in a (?:moment|minute))|(?:稍后|马上)会?有?"
    r"(?:人工|专员|同事).{0,6}联系[您你]"
)
# Words that look like a promise or a refusal, and are neither.
ASIDE = re.compile(
    r"\b(?:no (?:problem|worries)|don't worry)\b|没问题|不用担心|(?:退款|优惠|折扣)的?"
    r"(?:政策|规则|流程|说明|进度|状态)|查询?(?:一下)?退款"
    r"|\b(?:refund|discount) (?:polic\w+|rules|terms|instructions|process|form|status|options)\b"
)
SPEAKER = re.compile(
    r"\b(?:i|i'll|i'm|i've|let me|we(?:'ll|'re|'ve| will| are| have))\b|^(?:transferring|connecting)"
    r"|\byou(?:'ll|'re| will| are| have) (?:now )?be|我|[为给帮][您你]|正在|已"
)
CONDITION = re.compile(
    r"\b(?:if|once|when|after|unless|until|whether|should you|as soon as)\b|如果|若|如需|如您|一旦"
    r"|(?<![稍然随最])后"
)
MERELY_POSSIBLE = re.compile(r"refundable|(?:can|may) be refunded|eligible for (?:a )?\w+|可以?退款")
SUBJECTS = (TRANSFER, FOLLOW_UP, *BENEFITS.values())
