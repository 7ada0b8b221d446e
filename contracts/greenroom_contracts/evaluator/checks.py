"""Checks: the gate, run on the draft, publishing nothing."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.config.changes import Change, Selection
from greenroom_contracts.config.facts import StaleValue
from greenroom_contracts.config.verdicts import Finding, Progress, Verdict
from greenroom_contracts.events import Event
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Id, Model


class DraftCheck(Model):
    id: str
    status: Literal["evaluating", "passed", "blocked", "failed"]
    summary: str
    actor: str
    requested_at: datetime
    deadline: datetime
    base_version: int | None = Field(description="The live version that it was measured against.")
    change_count: int
    omitted: list[str] = Field(description="Entries left out because they were not Ready.")
    fresh: bool
    progress: Progress = Progress()
    regressions: list[Finding] = []
    verdict: Verdict | None = None


class Review(Model):
    stale_values: list[StaleValue]
    uncovered: list[Change] = Field(description="The first 200 changes that no test or past question finds.")
    uncovered_count: int


class ReviewDraft(Operation[Review], Selection):
    """Find the loose ends of a publish beforehand, by search alone. It calls no model."""

    subject = "evaluator.review_draft"
    route = Route("POST", "/draft/review", Role.ADMIN)
    timeout_seconds = 180


class CheckRequested(Event):
    subject = "internal.check_requested"

    id: str


class StartCheck(Operation[DraftCheck], Selection):
    """Send the draft through the gate without publishing it. A publish afterwards reuses its model calls."""

    subject = "evaluator.start_check"
    route = Route("POST", "/checks", Role.ADMIN, status=202)

    fresh: bool = Field(False, description="Reuse no model call.")


class GetCheck(Operation[DraftCheck]):
    """Read a check, with its progress or its verdict. Checks are kept for 30 days."""

    subject = "evaluator.get_check"
    route = Route("GET", "/checks/{id}", Role.ADMIN)

    id: Id


class CancelCheck(Operation[DraftCheck]):
    """End a running check as failed."""

    subject = "evaluator.cancel_check"
    route = Route("POST", "/checks/{id}/cancel", Role.ADMIN)

    id: Id
