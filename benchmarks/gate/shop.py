"""A data set as a running shop: its articles published, and its questions asked by customers."""

import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx

from benchmarks.data import Article, Question, read_set
from benchmarks.gate.workspace import Workspace

SETS = ("tv-manual", "gov-rules", "zh-wiki")
UNRELATED = {"tv-manual": "gov-rules", "gov-rules": "tv-manual", "zh-wiki": "zh-support-chat"}
GOLDENS = 100

# The benchmark cuts sentences in its own way, so that its edits owe nothing to the gate's reading of them.
_SENTENCE = re.compile(r".+?(?:[.!?]\s+|[。！？]|\n+|\Z)", re.DOTALL)


def pieces(text: str) -> list[str]:
    """Sentences with the space after them, so that they join up to the text."""
    return _SENTENCE.findall(text)


def squeezed(text: str) -> str:
    return "".join(re.findall(r"\w+", text))


@dataclass(frozen=True)
class Answered:
    """A past question, with the article that it was answered from."""

    question: Question
    reply: str
    article: Article

    @property
    def quoted(self) -> list[str]:
        """The article's sentences that the reply has, leaving out scraps such as a list's numbers."""
        reply = squeezed(self.reply)
        found = [
            each
            for each in pieces(self.article.body)
            if squeezed(each) and (squeezed(each) in reply or reply in squeezed(each))
        ]
        return [each for each in found if len(squeezed(each).encode()) > 12] or found

    @property
    def labelled_answer(self) -> str | None:
        """The data set's own answer, if it is a span of the article and the reply gives it."""
        answer = self.question.answer or ""
        return (
            answer
            if answer not in ("", "Yes", "No") and answer in self.reply and answer in self.article.body
            else None
        )

    @property
    def point(self) -> str:
        """For a golden question: the sentence with the labelled answer, or else the longest quoted."""
        holding = [each for each in self.quoted if self.labelled_answer and self.labelled_answer in each]
        return max(holding or self.quoted, key=len).strip()[:500]


class Shop:
    def __init__(
        self, operator: httpx.Client, folder: Path, name: str, random: Random, questions: int | None
    ) -> None:
        data = read_set(folder, name)
        self.name = name
        self.articles = data.articles
        self.unrelated = read_set(folder, UNRELATED[name]).articles
        self.workspace = Workspace(operator, name)
        self.workspace.load(self.articles)

        by_id = {article.id: article for article in self.articles}
        self.answered: list[Answered] = []
        self.goldens: list[Answered] = []
        for question in random.sample(data.questions, len(data.questions))[:questions]:
            reply = self.workspace.ask(question)
            if reply.outcome == "answered" and reply.sources:
                self.answered.append(Answered(question, reply.text, by_id[reply.sources[0].entry_id]))
        self.baseline = self.workspace.publish_baseline()

    def choose_goldens(self, random: Random) -> list[Answered]:
        """Questions that were answered from the article that the data set names."""
        right = [
            each for each in self.answered if each.article.id in each.question.article_ids and each.quoted
        ]
        distinct = list({each.question.question.casefold(): each for each in right}.values())
        return random.sample(distinct, min(GOLDENS, len(distinct)))

    def add_goldens(self, goldens: list[Answered]) -> list[Answered]:
        for each in goldens:
            self.workspace.call("POST", "/goldens", question=each.question.question, points=[each.point])
        self.baseline, self.goldens = self.workspace.publish_baseline(), goldens
        return goldens
