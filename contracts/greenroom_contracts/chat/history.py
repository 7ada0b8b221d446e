"""The distinct questions that customers have asked: the pool of replay."""

from datetime import datetime

from pydantic import Field

from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Item, Model, Page, Paged


class PastQuestion(Model):
    id: str
    situation: Situation
    times_asked: int
    last_asked_at: datetime
    rests_on: list[Item] = Field(description="What it was last answered from.")
    answerable: bool = Field(description="False if it needs a person, or an unknown customer's order.")
    excluded: bool


class AffectedQuestion(Model):
    question: PastQuestion
    changes: list[Item]


class PickedQuestions(Model):
    recent: list[PastQuestion]
    affected: list[AffectedQuestion] = Field(description="None of them is among the recent ones.")


class PickQuestions(Operation[PickedQuestions]):
    subject = "chat.pick_questions"
    timeout_seconds = 180

    live_configuration: str | None
    configuration: str
    changes: list[Item]
    recent: int
    affected: int


class ListFrequentQuestions(Operation[Page[PastQuestion]], Paged):
    """The most asked first, leaving out the excluded."""

    subject = "chat.list_frequent_questions"
