"""All that a responder and the check are given for one question. They can reach nothing else."""

from dataclasses import dataclass, field
from functools import cached_property

from greenroom_chat.actions.consent import WriteAction
from greenroom_chat.actions.toolbox import Toolbox
from greenroom_contracts.chat.replies import Reply, Situation, Source
from greenroom_contracts.config.configurations import BUILT_IN, Profile, Skill
from greenroom_contracts.values import Item, content_hash


@dataclass(frozen=True)
class ReplyContext:
    """Its texts have their policy numbers filled in."""

    situation: Situation
    toolbox: Toolbox
    question_type: str | None = None
    fixed_reply: Reply | None = None
    """Where code decides the reply and no responder is asked: a guardrail, a hand-off, a yes or no."""
    accepted: WriteAction | None = None
    """The action of the offer that the customer has just said yes to."""
    model: str = BUILT_IN
    profile: Profile = field(default_factory=Profile)
    passages: list[Source] = field(default_factory=list)
    skills: list[Skill] = field(default_factory=list)
    policies_in: dict[Source | str, set[str]] = field(default_factory=dict)
    """The keys that were filled in, by passage and by skill id."""

    @cached_property
    def fingerprint(self) -> str:
        if self.fixed_reply:
            return content_hash(self.situation, self.fixed_reply)
        skills = [(skill.id, skill.when_to_use, skill.instructions) for skill in self.skills]
        actions = content_hash(self.toolbox.tools, self.toolbox.policy_values)
        return content_hash(self.situation, actions, self.model, self.profile, self.passages, skills)

    @property
    def items(self) -> list[Item]:
        if self.fixed_reply:
            return []
        ids = {
            "entry": dict.fromkeys(passage.entry_id for passage in self.passages),
            "skill": [skill.id for skill in self.skills],
            "policy": sorted(set(self.toolbox.policy_values).union(*self.policies_in.values())),
        }
        return [Item.model_validate({"kind": kind, "id": each}) for kind in ids for each in ids[kind]]

    def policies_of(self, reply: Reply) -> list[str]:
        used: list[Source | str] = [*reply.sources, *reply.skills]
        keys = {key for each in used for key in self.policies_in.get(each, ())}
        if any(call.name == "refund" for call in reply.actions):
            keys.update(self.toolbox.policy_values)
        return sorted(keys)
