"""Tests as YAML that diffs well: a list for each kind, with defaults left out."""

from collections.abc import Sequence

import yaml

from greenroom_chassis.plain_yaml import compose, dump, line_of, value_of
from greenroom_chassis.tables import RowErrors, decode
from greenroom_contracts.errors import Invalid
from greenroom_contracts.evaluator.definitions import Kind
from greenroom_evaluator.suites.cases import Test
from greenroom_evaluator.suites.files.parsing import BAD_ROWS_NAMED, ParsedTest, parse_test

SECTIONS: dict[str, Kind] = {"goldens": "golden", "answer_tests": "answer_test", "scenarios": "scenario"}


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
    return dump(document).encode()


def parse_yaml(content: bytes, only: Kind | None) -> list[ParsedTest]:
    try:
        root = compose(decode(content) if content else "")
    except ValueError as error:
        raise Invalid(f"Nothing was imported: {error}") from None
    if not isinstance(root, yaml.MappingNode):
        raise Invalid(f"Nothing was imported. The file must hold lists named {', '.join(SECTIONS)}.")
    tests, errors = [], RowErrors()
    for key, section in root.value:
        kind = SECTIONS.get(key.value) if isinstance(key, yaml.ScalarNode) else None
        if kind is None or only not in (None, kind):
            wanted = ", ".join(name for name, each in SECTIONS.items() if only in (None, each))
            errors.add(line_of(key), f"this list is not one of {wanted}")
        elif isinstance(section, yaml.SequenceNode):
            for node in section.value:
                with errors.catching(line_of(node)):
                    if not isinstance(fields := value_of(node), dict):
                        raise ValueError("a test is a mapping of its fields, such as `question: ...`")
                    tests.append(parse_test(line_of(node), kind, fields))
        elif section.value:
            errors.add(line_of(key), f"{key.value} must be a list")
    errors.raise_if_any(BAD_ROWS_NAMED)
    return tests
