"""Questions that lean on the turns before them."""

import re
from collections.abc import Sequence

from greenroom_chat.quoting.kinds import kinds_given
from greenroom_chat.quoting.statements import words_of
from greenroom_contracts.values import Turn

_LONGEST_FOLLOW_UP = 4  # words
_EARLIER_CHARACTERS = 400
_LEANS_BACK = re.compile(
    r"^\W*(?:and|but|so|then|what about|how about)\b|\b(?:it|its|that|this|they|them|those|these)\b"
    r"|^[那这]|它|[这那][个些样]|呢\W*$",
    re.IGNORECASE,
)
_BARE = re.compile(
    r"\W*(?:(?:and|but|so|ok|okay|for|within)\W+|那么?|大概|一般|需?要)*"
    r"(?:(?P<time>how (?:long|soon|fast|many days)|(?:by |until )?when|多久|多长时间|几天|多少天|什么时候)"
    r"|(?P<money>how much|at what (?:cost|price)|多少钱|钱吗|收费吗)"
    r"|how(?: do i do (?:it|that))?|(?:怎么|如何)(?:操作|申请|\w)?)[呢啊\W]*",
    re.IGNORECASE,
)


def is_follow_up(question: str) -> bool:
    return bool(
        _BARE.fullmatch(question)
        or (_LEANS_BACK.search(question) and len(words_of(question)) <= _LONGEST_FOLLOW_UP)
    )


def readings_of(question: str, history: Sequence[Turn]) -> list[str]:
    """A follow-up is also read with the question before it. A bare one asks again of what came before."""
    if not is_follow_up(question):
        return [question]
    said = [turn.text[:_EARLIER_CHARACTERS] for turn in reversed(history) if turn.role == "customer"]
    if not _BARE.fullmatch(question):
        return [question, *(f"{before.rstrip('?？ ')} {question}" for before in said[:1])]
    telling = [text for text in said if words_of(text) and not _BARE.fullmatch(text)]
    subjects = [text for text in telling if not is_follow_up(text)]
    return list(dict.fromkeys(subjects[:1] + telling[:1])) or [question]


def could_answer(question: str, text: str) -> bool:
    """A bare question has no words to match, but "How long?" asks for a time and "How much?" for a price."""
    bare = _BARE.fullmatch(question)
    return not (bare and bare.lastgroup) or bare.lastgroup in kinds_given(text)
