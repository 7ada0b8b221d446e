"""How two configurations differ, and which of the draft's changes go into a candidate."""

from typing import Literal

from pydantic import Field

from greenroom_contracts.callers import SHARED, Principal, Role
from greenroom_contracts.config.configurations import Configuration, Policy
from greenroom_contracts.errors import Conflict, Invalid
from greenroom_contracts.messages import Message, Translatable
from greenroom_contracts.operations import Operation, route
from greenroom_contracts.values import Id, Item, Model, Page, Paged, Reason, TitledItem, Version


class DraftMoved(Conflict):
    code = "draft_moved"


class UnknownPolicyKey(Invalid):
    code = "unknown_policy_key"


class PolicyInUse(Invalid):
    """A setting names the policy number that would vanish."""

    code = "policy_in_use"


MODEL = Item(kind="profile", id="model")


class Change(TitledItem):
    action: Literal["added", "edited", "removed"]
    author: str | None = None
    author_id: str | None = None
    author_role: Role | None = None
    digest: str = Field("", description="Names the part's exact text before and after.")

    @property
    def label_with_action(self) -> Message:
        return Message("change", action=self.action, item=self.label)


class ShownChange(Change):
    before: Translatable | None
    after: Translatable | None
    once_withdrawn: bool = Field(description="A rollback or an abort has taken this very change back.")
    withdrawn_version: int | None = Field(None, description="The last version with which that happened.")
    conflict: bool = Field(False, description="The live text has changed too since this edit began.")
    held_back: bool = Field(False, description="The plan leaves it out of the next publish.")


class Diff(Page[ShownChange]):
    base: int | None
    total: int
    draft: str | None = Field(description="Send it with a publish, to be sure of publishing just this.")
    conflict_count: int = 0
    held_back_count: int = 0
    digest: str = Field("", description="Names the exact texts of all changes that are not held back.")


class Intent(Item):
    """A change that is meant to lose answers."""

    reason: Reason
    digest: str | None = Field(None, description="From the diff. The mark is void if the text differs now.")


class Selection(Model):
    draft: str | None = Field(None, description="From the diff: a draft that has moved since is a conflict.")
    leave_out: list[Item] = Field([], max_length=10_000)
    only: list[Item] | None = Field(None, min_length=1, max_length=10_000)
    intended: list[Intent] = Field([], max_length=1000)
    confirmed: list[Id] = Field([], max_length=100_000, description="The ids of facts that are meant.")
    accept_omissions: bool = Field(False, description="Go on without the entries that are not Ready.")


class Candidate(Model):
    """A frozen draft, beside the live version that it is measured against."""

    configuration: str
    live_version: int | None = None
    live_configuration: str | None = None
    change_set: str = SHARED
    change_count: int = 0
    digest: str = Field("", description="Names the exact texts of all its changes, before and after.")
    intended: list[Intent] = []
    confirmed: list[str] = []
    confirmers: dict[str, Principal] = Field({}, description="Of the facts that the plan confirms.")
    omitted: list[str] = []
    restores: bool = Field(False, description="It takes a schedule back, so its changed facts are meant.")


class Withdrawal(Item):
    version: int


class Changes(Model):
    items: list[Change]
    withdrawals: list[Withdrawal] = Field([], description="Where earlier changes of these were taken back.")
    earlier_policies: list[Policy] = Field(description="What the changed ones were before, in the draft.")


class Undone(Model):
    items: list[Item]


@route("GET", "/diff", Role.EDITOR)
class GetDiff(Operation[Diff], Paged):
    """List the changes between two versions, or between one and the draft."""

    base: int | None = Field(None, ge=0, lt=2**31, description="The live version if not given. 0: nothing.")
    target: Version | None = Field(None, description="The draft if not given.")
    check: Id | None = Field(None, description="Instead: the changes that a review or a schedule froze.")
    ids: str = Field("", max_length=10_000, description="List only the parts with these ids, between spaces.")
    conflicts: bool = Field(False, description="List only the changes that are in conflict.")


@route("POST", "/draft/undo", Role.EDITOR)
class UndoChanges(Operation[Undone]):
    """Make these parts of the draft what they are in the live version."""

    timeout_seconds = 150

    items: list[Item] = Field(min_length=1, max_length=50_000)
    version: Version | None = Field(
        None, description="Whose changes they are. A part that was edited again since is a conflict."
    )
    digests: list[Id] | None = Field(
        None, max_length=50_000, description="From the diff: a text that differs now is a conflict."
    )


class FreezeDraft(Operation[Candidate], Selection):
    whole: bool = Field(False, description="As test chat has it: with what is held back or in conflict.")


class ListChanges(Operation[Changes]):
    configuration: str
    live_configuration: str | None
    version: int | None = Field(None, description="Whose authors to name. None: the draft's.")
    change_set: str = SHARED


class UndoInConfiguration(Operation[Configuration]):
    """A stored configuration with these parts as the live one has them. The draft is left alone."""

    configuration: str
    live_configuration: str
    items: list[Item]
