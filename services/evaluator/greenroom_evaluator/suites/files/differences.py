"""What a file would change among the stored tests."""

from collections import defaultdict
from dataclasses import dataclass, field

from greenroom_chassis.tables import BadRow
from greenroom_contracts.evaluator.definitions import AnyDefinition, Kind
from greenroom_contracts.evaluator.files import ImportedChange
from greenroom_contracts.values import content_hash
from greenroom_evaluator.suites.cases import title_of
from greenroom_evaluator.suites.files.written import WrittenTest, refusal
from greenroom_evaluator.suites.storage import StoredTest


@dataclass
class Differences:
    added: dict[Kind, list[tuple[str, AnyDefinition]]] = field(default_factory=lambda: defaultdict(list))
    edited: list[tuple[StoredTest, AnyDefinition]] = field(default_factory=list)
    removed: list[StoredTest] = field(default_factory=list)
    unchanged: int = 0

    @property
    def changes(self) -> list[ImportedChange]:
        return [
            *(
                ImportedChange(kind=kind, id=test_id, title=title_of(new), action="added")
                for kind, added in self.added.items()
                for test_id, new in added
            ),
            *(
                ImportedChange(kind=old.kind, id=old.id, title=title_of(new), action="edited")
                for old, new in self.edited
            ),
            *(
                ImportedChange(kind=old.kind, id=old.id, title=old.question, action="removed")
                for old in self.removed
            ),
        ]


def differences(stored: list[StoredTest], written: list[WrittenTest], delete_missing: bool) -> Differences:
    unclaimed = {(test.kind, test.id): test for test in stored}
    ids_by_title = {_identity(test.kind, test.definition): test.id for test in reversed(stored)}
    found, places, twice = Differences(), dict[tuple[Kind, str], str](), []
    for test in written:
        identity = _identity(test.kind, test.definition)
        key = (test.kind, test.id or ids_by_title.get(identity) or f"{test.kind}_{identity[:24]}")
        if key in places:
            twice.append(
                BadRow(test.place, f"it is the same test as {places[key]}; to keep both, give each an id")
            )
        elif (old := unclaimed.pop(key, None)) is None:
            found.added[test.kind].append((key[1], test.definition))
        elif old.definition == test.definition:
            found.unchanged += 1
        else:
            found.edited.append((old, test.definition))
        places.setdefault(key, test.place)
    if twice:
        raise refusal(twice)
    found.removed = list(unclaimed.values()) if delete_missing else []
    return found


def _identity(kind: Kind, definition: AnyDefinition) -> str:
    return content_hash(kind, title_of(definition), definition.customer_id)
