"""The distinct questions that customers have asked: the pool of replay."""

from datetime import datetime

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import File, Id, Item, Model, Page, Paged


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


class ImportedQuestions(Model):
    rows: int
    added: int = Field(description="Distinct questions that the history did not have.")
    not_answerable: int = Field(description="Distinct questions that stay outside the answered share.")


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


class ListQuestions(Operation[Page[PastQuestion]], Paged):
    """List the past questions that replay draws on, the latest first."""

    subject = "chat.list_questions"
    route = Route("GET", "/questions", Role.ADMIN)

    excluded: bool = Field(False, description="List the excluded ones instead.")


class ExcludeQuestion(Operation[PastQuestion]):
    """Keep a question out of replay, however often it is asked again."""

    subject = "chat.exclude_question"
    route = Route("POST", "/questions/{id}/exclude", Role.ADMIN)

    id: Id


class IncludeQuestion(Operation[PastQuestion]):
    """Bring an excluded question back into replay."""

    subject = "chat.include_question"
    route = Route("POST", "/questions/{id}/include", Role.ADMIN)

    id: Id


class ImportQuestions(Operation[ImportedQuestions]):
    """Import past questions from CSV, xlsx or JSON Lines. A file with a bad row imports nothing."""

    subject = "chat.import_questions"
    route = Route("POST", "/questions/imports", Role.ADMIN)
    timeout_seconds = 300

    file: File
