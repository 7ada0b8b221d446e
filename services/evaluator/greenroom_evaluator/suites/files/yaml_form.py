"""Tests as YAML that diffs well: a list for each kind, with defaults left out."""

from collections.abc import Sequence
from typing import Any

import yaml

from greenroom_chassis.tables import BadRow, decode
from greenroom_contracts.errors import Invalid
from greenroom_contracts.evaluator.definitions import Kind
from greenroom_evaluator.suites.cases import Test
from greenroom_evaluator.suites.files.written import Reading

SECTIONS: dict[str, Kind] = {"goldens": "golden", "answer_tests": "answer_test", "scenarios": "scenario"}
MAX_DEPTH = 8


def write_yaml(tests: Sequence[Test], only: Kind | None) -> bytes:
    document = {
        section: [
            {"id": test.id, **test.definition.model_dump(exclude_defaults=True)}
            for test in tests
            if test.kind == kind
        ]
        for section, kind in SECTIONS.items()
        if only in (None, kind)
    }
    return yaml.dump(
        document, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10_000
    ).encode()


def read_yaml(content: bytes, only: Kind | None) -> Reading:
    text = decode(content) if content else ""
    try:
        _require_plain(text)
        root = yaml.compose(text, Loader=yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise Invalid(f"Nothing was imported. The file is not YAML: {' '.join(str(error).split())}") from None
    if not isinstance(root, yaml.MappingNode):
        raise Invalid(f"Nothing was imported. The file must hold lists named {', '.join(SECTIONS)}.")
    reading = Reading()
    for key, section in root.value:
        kind = SECTIONS.get(key.value) if isinstance(key, yaml.ScalarNode) else None
        if kind is None or only not in (None, kind):
            wanted = ", ".join(name for name, each in SECTIONS.items() if only in (None, each))
            reading.bad.append(BadRow(_place(key), f"this list is not one of {wanted}"))
        elif isinstance(section, yaml.SequenceNode):
            for node in section.value:
                _read_test(reading, kind, node)
        elif section.value:
            reading.bad.append(BadRow(_place(key), f"{key.value} must be a list"))
    return reading


def _read_test(reading: Reading, kind: Kind, node: yaml.Node) -> None:
    def read() -> None:
        if not isinstance(fields := _value(node), dict):
            raise ValueError("a test is a mapping of its fields, such as `question: ...`")
        reading.add(_place(node), kind, fields)

    reading.attempt(_place(node), read)


def _value(node: yaml.Node) -> Any:
    """Every scalar stays text, so that the phrases `no`, `1.10` and `12:30` are read as they were written."""
    if isinstance(node, yaml.SequenceNode):
        return [_value(each) for each in node.value]
    if isinstance(node, yaml.MappingNode):
        if not all(isinstance(key, yaml.ScalarNode) for key, _ in node.value):
            raise ValueError("a text that starts with { needs quotes")
        fields = {key.value: _value(value) for key, value in node.value}
        if len(fields) < len(node.value):
            raise ValueError("a field is given twice")
        return fields
    return None if not getattr(node, "style", "") and node.value in ("null", "~") else node.value


def _require_plain(text: str) -> None:
    """Aliases can multiply a small file without bound, and deep nesting can overflow the parser's stack."""
    depth = 0
    for event in yaml.parse(text, Loader=yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            what = f"it nests deeper than {MAX_DEPTH} levels" if depth > MAX_DEPTH else "aliases are not read"
            raise Invalid(f"Nothing was imported. {_place(event)}: {what}.")


def _place(node: Any) -> str:
    return f"line {node.start_mark.line + 1}"
