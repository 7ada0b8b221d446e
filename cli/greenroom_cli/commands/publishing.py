import sys
from typing import Annotated

import typer

from greenroom_cli.arguments import Fresh, Reports, items_of, report_formats
from greenroom_cli.gating import EXITS, Gated, follow, follow_release, once_ready
from greenroom_cli.session import AsJson, Session, session
from greenroom_cli.terminal import counted
from greenroom_cli.views.changes import show_changes
from greenroom_cli.views.verdicts import show_check, show_release
from greenroom_contracts.config.changes import Diff, GetDiff, Intent, Selection
from greenroom_contracts.config.releases import Publish
from greenroom_contracts.evaluator.checks import GetCheck, StartCheck
from greenroom_contracts.evaluator.reports import GetCheckReport, GetReleaseReport
from greenroom_contracts.knowledge.snapshots import KnowledgeNotReady
from greenroom_contracts.operations import Operation

MOST_SHOWN = 15

Only = Annotated[list[str] | None, typer.Option(metavar="CHANGE", help="Take just this change. Repeatable.")]
LeaveOut = Annotated[list[str] | None, typer.Option(metavar="CHANGE", help="Leave this change in the draft.")]
Intended = Annotated[list[str] | None, typer.Option(metavar="CHANGE", help="It is meant to lose answers.")]
Why = Annotated[str, typer.Option("--reason", help="Why the intended changes are intended.")]
Omissions = Annotated[
    bool, typer.Option("--accept-omissions", help="Go on without entries that have Failed.")
]


def publish(
    note: Annotated[str, typer.Option("--note", "-m", help="Kept with the version.")] = "",
    only: Only = None,
    leave_out: LeaveOut = None,
    intended: Intended = None,
    reason: Why = "",
    accept_omissions: Omissions = False,
    fresh: Fresh = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask after showing the changes.")] = False,
    reports: Reports = None,
    as_json: AsJson = False,
) -> None:
    """A CHANGE is named as in `diff`. Exits with 0 if published, 1 if blocked, 3 if it failed."""
    with session(as_json) as s:
        formats = report_formats(reports)
        selection = _selection(only, leave_out, intended, reason, accept_omissions)
        ask = not yes and s.terminal.is_watched and sys.stdin.isatty()
        release = follow_release(s, _send(s, Publish.of(selection, note=note, fresh=fresh), ask=ask).version)
        show_release(s.terminal, s.give(release))
        for path, kind in formats.items():
            path.write_bytes(s.client.ask(GetReleaseReport(version=release.version, format=kind)).content)
    raise typer.Exit(EXITS[release.status])


def check(
    only: Only = None,
    leave_out: LeaveOut = None,
    intended: Intended = None,
    reason: Why = "",
    accept_omissions: Omissions = False,
    fresh: Fresh = False,
    reports: Reports = None,
    as_json: AsJson = False,
) -> None:
    """A publish afterwards reuses its model calls. Exits with 0 if passed, 1 if blocked, 3 if failed."""
    with session(as_json) as s:
        formats = report_formats(reports)
        selection = _selection(only, leave_out, intended, reason, accept_omissions)
        checked = follow(s, GetCheck(id=_send(s, StartCheck.of(selection, fresh=fresh)).id))
        show_check(s.terminal, s.give(checked))
        for path, kind in formats.items():
            path.write_bytes(s.client.ask(GetCheckReport(id=checked.id, format=kind)).content)
    raise typer.Exit(EXITS[checked.status])


def _selection(
    only: list[str] | None, leave_out: list[str] | None, intended: list[str] | None, reason: str, omit: bool
) -> Selection:
    return Selection(
        only=items_of(only) or None,
        leave_out=items_of(leave_out),
        intended=[Intent.of(item, reason=reason) for item in items_of(intended)],
        accept_omissions=omit,
    )


def _send(s: Session, request: Operation[Gated], *, ask: bool = False) -> Gated:
    """Sends the very draft that was shown. Accepting omissions never skips the wait for a push."""
    selection = Selection.of(request)
    shown = None

    def start() -> Gated:
        nonlocal shown
        if (diff := s.client.ask(GetDiff(limit=MOST_SHOWN))).draft != shown:
            shown = diff.draft
            _show_what_changes(s, diff, selection)
            if ask:
                typer.confirm("Send it through the gate?", default=True, abort=True)
        try:
            return s.client.ask(request.of(request, draft=shown, accept_omissions=False))
        except KnowledgeNotReady as refusal:
            if refusal.facts.get("indexing") or not selection.accept_omissions:
                raise
            return s.client.ask(request.of(request, draft=shown))

    return once_ready(s, start)


def _show_what_changes(s: Session, diff: Diff, selection: Selection) -> None:
    since = f"since version {diff.base}" if diff.base else "for the first version"
    s.terminal.say(f"The draft has {counted(diff.total, 'change')} {since}.", "bold")
    show_changes(s.terminal, diff.items, diff.total)
    if selection.only:
        s.terminal.say(f"Taking only {', '.join(item.id for item in selection.only)}.")
    if selection.leave_out:
        s.terminal.say(f"Leaving out {', '.join(item.id for item in selection.leave_out)}.")
