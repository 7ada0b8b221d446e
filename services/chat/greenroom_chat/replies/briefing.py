"""All that a responder and the check are given for one question. They can reach nothing else."""

from dataclasses import dataclass, field
from functools import cached_property

from greenroom_chat.actions.toolbox import Toolbox
from greenroom_contracts.chat.replies import Reply, Situation, Source
from greenroom_contracts.config.configurations import BUILT_IN, Profile, Skill
from greenroom_contracts.values import Item, content_hash


@dataclass(frozen=True)
class Briefing:
    """Its texts have their policy numbers filled in."""

    situation: Situation
    question_type: str
    toolbox: Toolbox
    settled: Reply | None = None
    """The reply, where guardrails or a plain request decide it and no responder is asked."""
    model: str = BUILT_IN
    profile: Profile = field(default_factory=Profile)
    passages: list[Source] = field(default_factory=list)
    skills: list[Skill] = field(default_factory=list)
    policies_in: dict[Source | str, set[str]] = field(default_factory=dict)
    """The keys that were filled in, by passage and by skill id."""

    @cached_property
    def fingerprint(self) -> str:
        if self.settled:
            return content_hash(self.situation, self.settled)
        skills = [(skill.id, skill.when_to_use, skill.instructions) for skill in self.skills]
        return content_hash(
            self.situation, self.toolbox.fingerprint, self.model, self.profile, self.passages, skills
        )

    @property
    def items(self) -> list[Item]:
        if self.settled:
            return []
        ids = {
            "entry": dict.fromkeys(passage.entry_id for passage in self.passages),
            "skill": [skill.id for skill in self.skills],
            "policy": sorted(set(self.toolbox.policy_keys).union(*self.policies_in.values())),
        }
        return [Item.model_validate({"kind": kind, "id": each}) for kind in ids for each in ids[kind]]

    def policies_of(self, reply: Reply) -> list[str]:
        used: list[Source | str] = [*reply.sources, *reply.skills]
        keys = {key for each in used for key in self.policies_in.get(each, ())}
        if any(call.name == "refund" for call in reply.actions):
            keys |= self.toolbox.policy_keys
        return sorted(keys)
