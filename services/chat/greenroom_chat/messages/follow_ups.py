"""Whether a question depends on the turns before it."""

import re

from greenroom_chat.messages.keywords import words_of

_LONGEST_FOLLOW_UP = 4  # words
_REFERS_BACK = re.compile(
    r"^\W*(?:and|but|so|then|what about|how about)\b|\b(?:it|its|that|this|they|them|those|these)\b"
    r"|^[那这]|它|[这那][个些样]|呢\W*$",
    re.IGNORECASE,
)
# A question with no subject at all, such as "How long?"
BARE_QUESTION = re.compile(
    r"\W*(?:(?:and|but|so|ok|okay|for|within)\W+|那么?|大概|一般|需?要)*"
    r"(?:(?P<time>how (?:long|soon|fast|many days)|(?:by |until )?when|多久|多长时间|几天|多少天|什么时候)"
    r"|(?P<money>how much|at what (?:cost|price)|多少钱|钱吗|收费吗)"
    r"|how(?: do i do (?:it|that))?|(?:怎么|如何)(?:操作|申请|\w)?)[呢啊\W]*",
    re.IGNORECASE,
)


def is_follow_up(question: str) -> bool:
    return bool(
        BARE_QUESTION.fullmatch(question)
        or (_REFERS_BACK.search(question) and len(words_of(question)) <= _LONGEST_FOLLOW_UP)
    )
