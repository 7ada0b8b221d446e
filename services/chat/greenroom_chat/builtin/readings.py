"""The texts that a follow-up question is matched as."""

from collections.abc import Sequence

from greenroom_chat.builtin.answer_kinds import kinds_given
from greenroom_chat.messages.follow_ups import BARE_QUESTION, is_follow_up
from greenroom_chat.messages.keywords import words_of
from greenroom_contracts.values import Turn

_EARLIER_CHARACTERS = 400


def readings_of(question: str, history: Sequence[Turn]) -> list[str]:
    """A follow-up is also read with the question before it. A bare one is read as that question."""
    if not is_follow_up(question):
        return [question]
    said = [turn.text[:_EARLIER_CHARACTERS] for turn in reversed(history) if turn.role == "customer"]
    if not BARE_QUESTION.fullmatch(question):
        return [question, *(f"{before.rstrip('?？ ')} {question}" for before in said[:1])]
    with_words = [text for text in said if words_of(text) and not BARE_QUESTION.fullmatch(text)]
    subjects = [text for text in with_words if not is_follow_up(text)]
    return list(dict.fromkeys(subjects[:1] + with_words[:1])) or [question]


def could_answer(question: str, text: str) -> bool:
    """A bare question has no words to match, but "How long?" asks for a time and "How much?" for a price."""
    bare = BARE_QUESTION.fullmatch(question)
    return not (bare and bare.lastgroup) or bare.lastgroup in kinds_given(text)
