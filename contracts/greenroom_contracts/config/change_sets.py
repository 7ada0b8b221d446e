"""Change sets: each holds its own edits over the live version. The shared draft is the default one."""

from datetime import datetime

from pydantic import Field

from greenroom_contracts.callers import Role, WithActor, WithAuthor
from greenroom_contracts.config.changes import Intent
from greenroom_contracts.errors import Conflict
from greenroom_contracts.operations import ById, Operation, route
from greenroom_contracts.values import Done, Id, Item, Model, Name, Page

MAX_CHANGE_SETS = 200
MAX_CONFIRMATIONS = 50_000


class UnresolvedConflicts(Conflict):
    """The fact `items` lists the first 100."""

    code = "unresolved_conflicts"


class ChangeSet(WithAuthor):
    id: str = Field(description="Send it as `Greenroom-Change-Set`. The shared draft's is `shared`.")
    name: str
    created_at: datetime
    expires_at: datetime | None = Field(None, description="When it discards itself.")
    base_version: int | None = Field(None, description="The live version, which its edits lie over.")


class CountedChangeSet(ChangeSet):
    change_count: int
    conflict_count: int


class Confirmation(WithActor):
    fact: str


class Plan(Model):
    """What people have decided about a change set's next publish. A check or a review follows it too."""

    note: str = ""
    held_back: list[Item] = []
    confirmations: list[Confirmation] = []
    intended: list[Intent] = []


class FolderState(Model):
    hashes: dict[str, str] = Field(
        {}, max_length=60_000, description="Of each thing, when a folder and the live version last agreed."
    )
    sent: dict[str, str] = Field(
        {}, max_length=60_000, description="Of the last that was not seen to go live."
    )
    version: int = Field(0, ge=0, le=2**31, description="The last that was seen to go live.")


@route("POST", "/change-sets", Role.EDITOR, status=201)
class CreateChangeSet(Operation[ChangeSet]):
    """Open a change set, which starts as the live version."""

    name: Name
    expires_in: int | None = Field(None, ge=1, le=30 * 86_400, description="Seconds until it is discarded.")


@route("GET", "/change-sets", Role.EDITOR)
class ListChangeSets(Operation[Page[CountedChangeSet]]):
    """List the shared draft, and then the open change sets, the oldest first."""


@route("GET", "/change-sets/{id}", Role.EDITOR)
class GetChangeSet(Operation[CountedChangeSet], ById):
    """Read a change set."""


@route("DELETE", "/change-sets/{id}", Role.EDITOR)
class DiscardChangeSet(Operation[Done], ById):
    """Discard a change set. Its texts stay in each item's history."""


@route("GET", "/draft/plan", Role.EDITOR)
class GetPlan(Operation[Plan]):
    """Read the note, the changes held back, the confirmations and the marks for the next publish."""


@route("PATCH", "/draft/plan", Role.EDITOR)
class ChangePlan(Operation[Plan]):
    """Add to the plan, or take from it. What an editor confirms or marks counts only for editors' checks."""

    note: str | None = Field(None, max_length=2000)
    hold_back: list[Item] = Field([], max_length=10_000)
    include: list[Item] = Field([], max_length=10_000, description="Changes to hold back no longer.")
    confirm: list[Id] = Field([], max_length=MAX_CONFIRMATIONS, description="The ids of facts.")
    unconfirm: list[Id] = Field([], max_length=MAX_CONFIRMATIONS)
    intend: list[Intent] = Field([], max_length=1000)
    unintend: list[Item] = Field([], max_length=1000)


@route("GET", "/folder", Role.EDITOR)
class GetFolderState(Operation[FolderState]):
    """Read what `greenroom publish DIR` last published. It tells a folder's edits from the console's."""


@route("PUT", "/folder", Role.ADMIN)
class PutFolderState(Operation[Done], FolderState):
    """Record what a folder and the live version have alike."""
