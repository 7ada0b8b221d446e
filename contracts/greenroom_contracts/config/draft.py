"""The draft's skills, policy numbers and profile."""

from pydantic import Field

from greenroom_contracts.callers import Role, WithAuthor
from greenroom_contracts.config.configurations import Policy, PolicyKey, Profile, Skill
from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Edit, Id, Name, Page, Question, Turn, Version


class Saved(WithAuthor):
    revision: int


class SavedSkill(Skill, Saved): ...


class SavedPolicy(Policy, Saved): ...


class SavedProfile(Profile, Saved): ...


class PutSkill(Operation[SavedSkill], Skill, Edit):
    """Create or replace a skill in the draft."""

    subject = "config.put_skill"
    route = Route("PUT", "/skills/{id}", Role.ADMIN)


class GetSkill(Operation[SavedSkill]):
    """Read a skill of the draft."""

    subject = "config.get_skill"
    route = Route("GET", "/skills/{id}", Role.ADMIN)

    id: Id


class DeleteSkill(Operation[Done], Edit):
    """Remove a skill from the draft."""

    subject = "config.delete_skill"
    route = Route("DELETE", "/skills/{id}", Role.ADMIN)

    id: Id


class ListSkills(Operation[Page[SavedSkill]]):
    """List the draft's skills."""

    subject = "config.list_skills"
    route = Route("GET", "/skills", Role.ADMIN)


class PutPolicy(Operation[SavedPolicy], Policy, Edit):
    """Create or replace a policy number in the draft."""

    subject = "config.put_policy"
    route = Route("PUT", "/policies/{key}", Role.ADMIN)


class GetPolicy(Operation[SavedPolicy]):
    """Read a policy number of the draft."""

    subject = "config.get_policy"
    route = Route("GET", "/policies/{key}", Role.ADMIN)

    key: PolicyKey


class DeletePolicy(Operation[Done], Edit):
    """Remove a policy number from the draft."""

    subject = "config.delete_policy"
    route = Route("DELETE", "/policies/{key}", Role.ADMIN)

    key: PolicyKey


class ListPolicies(Operation[Page[SavedPolicy]]):
    """List the draft's policy numbers."""

    subject = "config.list_policies"
    route = Route("GET", "/policies", Role.ADMIN)


class GetProfile(Operation[SavedProfile]):
    """Read the assistant's profile in the draft."""

    subject = "config.get_profile"
    route = Route("GET", "/profile", Role.ADMIN)


class ChangeProfile(Operation[SavedProfile], Edit):
    """Change the given fields of the profile. A `model` of null goes back to the operator's."""

    subject = "config.change_profile"
    route = Route("PATCH", "/profile", Role.ADMIN)

    name: Name | None = None
    tone: str | None = Field(None, max_length=1000)
    model: Name | None = None


class HoldDraft(Operation[Done]):
    """Say that a batch of edits is under way. For the next `seconds`, a publish is a conflict."""

    subject = "config.hold_draft"
    route = Route("PUT", "/draft/holds/{id}", Role.ADMIN)

    id: Id
    seconds: int = Field(ge=0, le=120, description="Send it again to go on, and with 0 when done.")


class SearchVersion(Operation[Page[Passage]]):
    """Search the knowledge of the draft, or of a version, as a reply would."""

    subject = "config.search"
    route = Route("POST", "/knowledge/search", Role.AGENT)
    timeout_seconds = 120

    query: Question
    limit: int = Field(5, ge=1, le=50)
    history: list[Turn] = Field([], max_length=200)
    version: Version | None = None
