"""Each kind of thing in the folder: what it holds, where it lies, and its operations."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from greenroom_contracts.config import draft
from greenroom_contracts.config.configurations import MAX_POLICIES, MAX_SKILLS, Policy, Profile, Skill
from greenroom_contracts.evaluator.answer_tests import DeleteAnswerTest, ListAnswerTests, PutAnswerTest
from greenroom_contracts.evaluator.definitions import (
    MAX_TESTS,
    AnswerTest,
    Golden,
    Scenario,
)
from greenroom_contracts.evaluator.goldens import DeleteGolden, ListGoldens, PutGolden
from greenroom_contracts.evaluator.scenarios import DeleteScenario, ListScenarios, PutScenario
from greenroom_contracts.knowledge.entries import MAX_ENTRIES, DeleteEntry, EntryText, ListEntries, PutEntry
from greenroom_contracts.operations import Operation
from greenroom_contracts.values import Model

Fields = dict[str, Any]

TESTS = "tests.yaml"

_BLANK_LINES = re.compile(r"\A\s*\n")


@dataclass(frozen=True)
class Kind:
    name: str
    content: type[Model]
    put: type[Operation[Any]]
    delete: type[Operation[Any]] | None
    read: Operation[Any]
    place: str  # a folder of Markdown files, or a YAML file
    text_field: str = ""  # in Markdown: the field that is the text under the front matter
    section: str = ""  # in YAML: the name of its list
    id_field: str = "id"

    def fields_of(self, value: Model) -> Fields:
        """Its content alone, spelled as a file keeps it, so that equal content compares equal."""
        names = set(self.content.model_fields)
        content = self.content.model_validate(value.model_dump(include=names, exclude_none=True))
        fields = content.model_dump(mode="json", exclude_defaults=True, exclude={self.id_field})
        if self.text_field:
            text = fields[self.text_field].replace("\r\n", "\n").replace("\r", "\n")
            fields[self.text_field] = _BLANK_LINES.sub("", text).rstrip()
        return fields


class Key(NamedTuple):
    kind: str
    id: str

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}" if self.id else self.kind


PROFILE = Kind("profile", Profile, draft.ChangeProfile, None, draft.GetProfile(), "profile.yaml")
POLICY = Kind(
    "policy",
    Policy,
    draft.PutPolicy,
    draft.DeletePolicy,
    draft.ListPolicies(),
    place="policies.yaml",
    section="policies",
    id_field="key",
)
SKILL = Kind(
    "skill",
    Skill,
    draft.PutSkill,
    draft.DeleteSkill,
    draft.ListSkills(),
    place="skills",
    text_field="instructions",
)
ENTRY = Kind(
    "entry", EntryText, PutEntry, DeleteEntry, ListEntries(limit=200), place="knowledge", text_field="body"
)
GOLDEN = Kind("golden", Golden, PutGolden, DeleteGolden, ListGoldens(), place=TESTS, section="goldens")
ANSWER_TEST = Kind(
    "answer_test",
    AnswerTest,
    PutAnswerTest,
    DeleteAnswerTest,
    ListAnswerTests(limit=200),
    place=TESTS,
    section="answer_tests",
)
SCENARIO = Kind(
    "scenario", Scenario, PutScenario, DeleteScenario, ListScenarios(), place=TESTS, section="scenarios"
)

KINDS = {kind.name: kind for kind in (PROFILE, POLICY, SKILL, ENTRY, GOLDEN, ANSWER_TEST, SCENARIO)}
LIMITS = {
    POLICY.name: MAX_POLICIES,
    SKILL.name: MAX_SKILLS,
    ENTRY.name: MAX_ENTRIES,
    GOLDEN.name: MAX_TESTS["golden"],
    ANSWER_TEST.name: MAX_TESTS["answer_test"],
    SCENARIO.name: MAX_TESTS["scenario"],
}
