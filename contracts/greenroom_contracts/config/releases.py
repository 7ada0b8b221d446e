"""Releases: numbered attempts to make the draft live."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from greenroom_contracts.callers import Role, WithActor
from greenroom_contracts.config.changes import Candidate, Intent, Selection
from greenroom_contracts.config.verdicts import Finding, Progress, Result, Verdict
from greenroom_contracts.errors import Conflict
from greenroom_contracts.events import Event, ReleaseBlocked, ReleaseEvent, ReleaseFailed, ReleasePublished
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Page, Paged, Reason, TitledItem, Version

ReleaseStatus = Literal["evaluating", "blocked", "published", "failed"]

_ANNOUNCEMENTS: dict[str, type[ReleaseEvent]] = {
    "passed": ReleasePublished,
    "blocked": ReleaseBlocked,
    "failed": ReleaseFailed,
}


class EvaluationRunning(Conflict):
    """The fact `version` names it."""

    code = "evaluation_running"


class LiveVersionMoved(Conflict):
    code = "live_version_moved"


class Force(WithActor):
    reason: str
    at: datetime


class ReleaseSummary(WithActor):
    version: int
    status: ReleaseStatus
    live: bool
    summary: str
    note: str
    requested_at: datetime
    settled_at: datetime | None
    base_version: int | None = Field(description="The live version that it was measured against.")
    change_count: int
    forced: bool
    force: Force | None
    replaces_model: str | None = Field(None, description="Greenroom asked for it, as this model is gone.")


class ListedRelease(ReleaseSummary):
    results: dict[Result, int] = Field(description="How its cases ended. Empty if none was measured.")


class Release(ReleaseSummary):
    configuration: str
    fresh: bool
    intended: list[Intent]
    omitted: list[str] = Field(description="Entries that were not Ready, and stay as they were.")
    deadline: datetime
    progress: Progress
    regressions: list[Finding]
    verdict: Verdict | None


class RolledBack(Release):
    withdrawn: list[TitledItem] = Field(
        description="Withdrawn changes that the draft still has, ready for undo."
    )


class Settlement(WithActor):
    """Where a release stands for the evaluator."""

    evaluating: bool
    outcome: Literal["passed", "blocked", "failed"] | None = Field(
        description="Set when the stored verdict is the evaluator's own, which it must then announce."
    )
    version: int
    summary: str
    live_move: int

    def announcement(self, workspace: str) -> ReleaseEvent | None:
        if self.outcome is None:
            return None
        fields = self.model_dump(exclude={"evaluating", "outcome"})
        return _ANNOUNCEMENTS[self.outcome](workspace=workspace, **fields)


class Publish(Operation[Release], Selection):
    """Freeze the draft and send it through the gate."""

    subject = "config.publish"
    route = Route("POST", "/releases", Role.ADMIN, status=202)

    note: str = Field("", max_length=2000)
    fresh: bool = Field(False, description="Reuse no model call.")


class ListReleases(Operation[Page[ListedRelease]], Paged):
    """List the versions, the latest first."""

    subject = "config.list_releases"
    route = Route("GET", "/releases", Role.ADMIN)

    limit: int = Field(30, ge=1, le=200)


class GetLiveRelease(Operation[Release]):
    """Read the version that customers get."""

    subject = "config.get_live_release"
    route = Route("GET", "/releases/live", Role.ADMIN)


class GetRelease(Operation[Release]):
    """Read a version, with its progress or its verdict."""

    subject = "config.get_release"
    route = Route("GET", "/releases/{version}", Role.ADMIN)

    version: Version


class CancelRelease(Operation[Release]):
    """End a running evaluation as Failed."""

    subject = "config.cancel_release"
    route = Route("POST", "/releases/{version}/cancel", Role.ADMIN)

    version: Version


class ForceRelease(Operation[Release]):
    """Publish a Blocked version all the same."""

    subject = "config.force_release"
    route = Route("POST", "/releases/{version}/force", Role.ADMIN)
    timeout_seconds = 620

    version: Version
    reason: Reason


class RollBack(Operation[RolledBack]):
    """Make a version that was once published live again, with no evaluation."""

    subject = "config.roll_back"
    route = Route("POST", "/releases/{version}/rollback", Role.ADMIN)
    timeout_seconds = 620

    version: Version
    reason: str = Field("", max_length=2000)
    hand_off_conversations: bool = Field(False, description="Give the withdrawn version's to people.")


class ModelCheckRequested(Event):
    """The live version's model may be gone."""

    subject = "internal.model_check_requested"


class SetDefaultModel(Operation[Done]):
    """Chat says which model the operator has set."""

    subject = "config.set_default_model"

    model: str


class ReplaceModel(Operation[Done]):
    """Send the live version through the gate with the operator's model, since its own is gone."""

    subject = "config.replace_model"

    version: int


class GetCandidate(Operation[Candidate]):
    subject = "config.get_candidate"

    version: int


class ReportProgress(Operation[Settlement]):
    """The reply tells the evaluator whether to go on."""

    subject = "config.report_progress"

    version: int
    progress: Progress


class Settle(Operation[Settlement]):
    """Store the verdict and, if it is a pass, move the live pointer. Does nothing unless still Evaluating."""

    subject = "config.settle"

    version: int
    verdict: Verdict
