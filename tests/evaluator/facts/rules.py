"""The rules on texts alone. Every text is in the surroundings, as in a scan."""

from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.alignment import Edit
from greenroom_evaluator.facts.documents import Document
from greenroom_evaluator.facts.review import Review
from greenroom_evaluator.facts.sections import changed_sections


def document(name, text):
    title, body = text if isinstance(text, tuple) else (name.replace("_", " ").capitalize(), text or "")
    return Document(TitledItem(kind="entry", id=name, title=title), body)


def facts(before, after, **others):
    """Each side is a body, or entries by id: a body or a (title, body)."""
    before, after = ({"help": side} if isinstance(side, str) else side for side in (before, after))
    now = {name: document(name, text) for name, text in (others | after).items()}
    edits = [
        Edit(document(name, before.get(name)), now.get(name) or document(name, None))
        for name in sorted(before.keys() | after.keys())
        if before.get(name) != after.get(name)
    ]
    return [each.fact for each in Review(edits, changed_sections(edits), list(now.values())).decisions(None)]


def labels(before, after, **others):
    return sorted((fact.kind, fact.difference) for fact in facts(before, after, **others))
