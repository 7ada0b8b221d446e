"""A word in an alphabetic script, and what the lists say of it."""

import re
from dataclasses import dataclass

from greenroom_chassis.language.sentences import HAN
from greenroom_evaluator.scrubbing import word_lists

_LETTER = rf"[^\W\d_{HAN}]"
WORD = re.compile(
    rf"(?<![^\W{HAN}])(?<![/@])(?<!\w\.)(?:[OD]')?{_LETTER}++(?:-{_LETTER}++)*+"
    rf"(?![^\W{HAN}]|'t|\.(?:com|org|net)\b)"
)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int

    @property
    def parts(self) -> list[str]:
        return word_lists.fold(self.text).split("-")

    @property
    def capital(self) -> bool:
        return self.text[0].isupper() and not self.text.isupper()

    @property
    def listed(self) -> bool:
        return any(part in word_lists.all_names() for part in self.parts)

    @property
    def ordinary(self) -> bool:
        return all(map(word_lists.is_ordinary, self.text.split("-")))

    @property
    def could_be_given(self) -> bool:
        name = self.parts[0]
        elsewhere = name in word_lists.given_names() and (word_lists.is_proper(name) or not self.ordinary)
        return elsewhere or name in word_lists.english_given_names()

    @property
    def given_name(self) -> bool:
        """One that the dictionary also knows as a name: John, but not Will."""
        return self.could_be_given and word_lists.is_proper(self.parts[0])

    @property
    def chinese_surname(self) -> bool:
        return self.parts[0] in word_lists.ROMANISED_SURNAMES

    @property
    def unknown(self) -> bool:
        return not self.ordinary and not word_lists.is_proper(self.text)

    @property
    def namelike(self) -> bool:
        surname = self.parts[0] in word_lists.english_surnames() and word_lists.is_proper(self.text)
        return not self.ordinary or self.given_name or surname or self.chinese_surname
