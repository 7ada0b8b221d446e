"""What an import may do to an entry that exists."""

from collections.abc import Sequence

from greenroom_contracts.knowledge.imports import ImportAction
from greenroom_knowledge.entries.heads import Head
from greenroom_knowledge.entries.revisions import hash_of
from greenroom_knowledge.imports.formats.documents import Document, Reading


def action_for(document: Document, head: Head | None, source: str, *, overwrite: bool) -> ImportAction:
    if not head or not head.hash:
        return "added"
    if head.hash == hash_of(document):
        return "unchanged"
    as_imported = head.origin and head.origin.hash == head.hash
    # Two sources can each have a README.md. Only an id that was given says that they mean one entry.
    same_entry = head.origin and (head.origin.source == source or document.named)
    return "edited" if overwrite or (as_imported and same_entry) else "conflict"


def without_repeated_ids(readings: Sequence[Reading]) -> list[Reading]:
    """The first file to use an id keeps it."""
    owners: dict[str, str] = {}
    result = []
    for reading in readings:
        kept, problems = [], list(reading.problems)
        for document in reading.documents:
            if document.id in owners:
                problems.append(f"The id {document.id!r} is already used by {owners[document.id]}.")
            else:
                owners[document.id] = reading.name
                kept.append(document)
        result.append(reading.model_copy(update={"documents": kept, "problems": problems}))
    return result
