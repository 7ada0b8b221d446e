from typing import Annotated

import typer

from greenroom_cli.arguments import items_of, name_of
from greenroom_cli.session import AsJson, Session, session
from greenroom_cli.terminal import counted
from greenroom_cli.views.changes import show_changes, show_texts
from greenroom_contracts.config.changes import Diff, GetDiff, UndoChanges
from greenroom_contracts.config.draft import DeletePolicy, DeleteSkill
from greenroom_contracts.errors import Invalid
from greenroom_contracts.knowledge.entries import DeleteEntry


def diff(
    base: Annotated[
        int | None, typer.Argument(min=1, metavar="[FROM]", help="Default: the live version.")
    ] = None,
    target: Annotated[int | None, typer.Argument(min=1, metavar="[TO]", help="Default: the draft.")] = None,
    names: Annotated[bool, typer.Option("--names", help="List the changes without their texts.")] = False,
    as_json: AsJson = False,
) -> None:
    with session(as_json) as s:
        whole = s.give(_whole_diff(s, base, target))
        sides = (
            f"version {whole.base}" if whole.base else "nothing",
            f"version {target}" if target else "the draft",
        )
        s.terminal.say(f"{counted(whole.total, 'change')} from {sides[0]} to {sides[1]}.", "bold")
        if names:
            show_changes(s.terminal, whole.items, whole.total)
            return
        for change in whole.items:
            show_texts(s.terminal, change)


def remove(parts: Annotated[list[str], typer.Argument(metavar="PART...")], as_json: AsJson = False) -> None:
    """A PART is an entry's id, skill:ID or policy:KEY. Published versions keep it."""
    with session(as_json) as s:
        items = items_of(parts)
        if any(item.kind == "profile" for item in items):
            raise Invalid("The profile cannot be removed. `greenroom undo` takes a change of it back.")
        for item in items:
            if item.kind == "policy":
                s.client.ask(DeletePolicy(key=item.id))
            else:
                s.client.ask(DeleteSkill(id=item.id) if item.kind == "skill" else DeleteEntry(id=item.id))
            s.terminal.say(f"Removed {name_of(item)} from the draft.")
        s.give({"items": items})


def undo(
    changes: Annotated[
        list[str] | None, typer.Argument(metavar="[CHANGE]...", help="Named as in `diff`.")
    ] = None,
    withdrawn: Annotated[bool, typer.Option("--withdrawn", help="Those that a rollback withdrew.")] = False,
    version: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Refuse a part that was edited after this version.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """What the draft had in their place is gone afterwards."""
    if not changes and not withdrawn:
        raise typer.BadParameter("name a CHANGE, or give --withdrawn")
    with session(as_json) as s:
        drafted = {change.item: change for change in _whole_diff(s, None, None).items}
        items = items_of(changes) + [item for item in drafted if withdrawn and drafted[item].once_withdrawn]
        if unknown := [item for item in items if item not in drafted]:
            raise Invalid(f"{name_of(unknown[0])} is not among the draft's changes. Nothing was undone.")
        if items:
            s.client.ask(UndoChanges(items=items, version=version))
        s.give({"items": items})
        s.terminal.say(f"Undid {counted(len(items), 'change')} in the draft.")


def _whole_diff(s: Session, base: int | None, target: int | None) -> Diff:
    pages = [s.client.ask(GetDiff(base=base, target=target, limit=200))]
    while pages[-1].next:
        pages.append(s.client.ask(GetDiff(base=base, target=target, limit=200, after=pages[-1].next)))
    return Diff.of(pages[0], items=[change for page in pages for change in page.items], next=None)
