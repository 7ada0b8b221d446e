"""Tests as a file has them, and the words that people use in its cells."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from greenroom_chassis.tables import BadRow
from greenroom_contracts.errors import Invalid
from greenroom_contracts.evaluator.definitions import DEFINITIONS, AnyDefinition, Kind
from greenroom_contracts.values import Id

BAD_PLACES_NAMED = 200

_KINDS = {
    "golden": ["golden", "goldens", "goldenquestion", "黄金问题"],
    "answer_test": ["answertest", "answertests", "answer", "回答测试"],
    "scenario": ["scenario", "scenarios", "场景"],
}
_EXPECTATIONS = {
    "must_answer": ["mustanswer", "answer", "必须回答", "回答"],
    "should_hand_off": ["shouldhandoff", "handoff", "应转人工", "转人工"],
    "should_decline": ["shoulddecline", "decline", "应拒答", "拒答"],
}
_SWITCHES = {
    True: ["true", "yes", "y", "on", "1", "是", "启用"],
    False: ["false", "no", "n", "off", "0", "否", "停用"],
}
_CHOICES: dict[str, Mapping[Any, list[str]]] = {
    "kind": _KINDS,
    "expect": _EXPECTATIONS,
    **dict.fromkeys(["enabled", "draft", "hands_off", "asks_back"], _SWITCHES),
}
_ID: TypeAdapter[str] = TypeAdapter(Id)


@dataclass(frozen=True)
class WrittenTest:
    place: str
    kind: Kind
    id: str | None
    definition: AnyDefinition


@dataclass
class Reading:
    """What was found in a file so far."""

    tests: list[WrittenTest] = field(default_factory=list)
    bad: list[BadRow] = field(default_factory=list)

    def attempt(self, place: str, read: Callable[[], object]) -> None:
        try:
            read()
        except ValidationError as error:
            self.bad.append(BadRow(place, Invalid.because(error).detail))
        except ValueError as error:
            self.bad.append(BadRow(place, str(error)))

    def add(self, place: str, kind: Kind, fields: Mapping[str, Any]) -> None:
        def read() -> None:
            rest = understood(fields)
            test_id = rest.pop("id", None)
            definition = DEFINITIONS[kind].model_validate(rest)
            self.tests.append(WrittenTest(place, kind, _valid_id(test_id) if test_id else None, definition))

        self.attempt(place, read)


def understood(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Without the empty fields, and with "Should hand off" or "是" as the values that they stand for."""
    return {name: _chosen(name, value) for name, value in fields.items() if value not in ("", None)}


def refusal(bad: list[BadRow]) -> Invalid:
    in_order = sorted(bad, key=lambda each: [int(number) for number in re.findall(r"\d+", each.place)])
    named = in_order[:BAD_PLACES_NAMED]
    more = f"; and {len(bad) - len(named)} more" if len(bad) > len(named) else ""
    errors = [{"field": each.place, "message": each.reason} for each in named]
    return Invalid(f"Nothing was imported. {'; '.join(map(str, named))}{more}", errors=errors)


def _chosen(name: str, value: Any) -> Any:
    if name == "turns" and isinstance(value, list):
        return [understood(turn) if isinstance(turn, dict) else turn for turn in value]
    if name not in _CHOICES or not isinstance(value, str):
        return value
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", value).casefold())
    for meaning, spellings in _CHOICES[name].items():
        if word in spellings:
            return meaning
    raise ValueError(f"{name}: {value[:40]!r} is not one of {', '.join(map(str, _CHOICES[name])).lower()}")


def _valid_id(test_id: object) -> str:
    try:
        return _ID.validate_python(test_id)
    except ValidationError:
        raise ValueError("id: it must be a text of up to 200 characters, without spaces or slashes") from None
