from contextlib import ExitStack
from typing import Annotated

import typer

from greenroom_cli.arguments import (
    Confirm,
    Confirmations,
    Directory,
    FolderWins,
    Fresh,
    LeaveOut,
    Omissions,
    Only,
    Reports,
    report_formats,
    selection_of,
)
from greenroom_cli.folder.gating import to_gate
from greenroom_cli.gating import EXITS, follow, follow_release
from greenroom_cli.rolling import (
    Detach,
    StepConversations,
    StepMinutes,
    Steps,
    follow_rollout,
    rollout_of,
    show_comparison,
)
from greenroom_cli.sending import Sender
from greenroom_cli.session import AsJson, Exit, InChangeSet, session
from greenroom_cli.views.next_steps import Command, show_rollout_steps
from greenroom_cli.views.verdicts import show_check, show_release, show_status
from greenroom_contracts.config.change_sets import GetPlan
from greenroom_contracts.config.releases import Publish
from greenroom_contracts.evaluator.checks import GetCheck, StartCheck, TestEdits
from greenroom_contracts.evaluator.reports import GetCheckReport, GetReleaseReport

Intended = Annotated[list[str] | None, typer.Option(metavar="CHANGE", help="It is meant to lose answers.")]
Note = Annotated[str, typer.Option("--note", "-m", help="Kept with the version.")]
Why = Annotated[str, typer.Option("--reason", help="Why the intended changes are intended.")]
ConfirmAll = Annotated[
    bool, typer.Option("--confirm-all", help="Confirm all facts but conflicts, likely slips and new hosts.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing. It confirms no fact.")]


def publish(
    directory: Directory = None,
    note: Note = "",
    only: Only = None,
    leave_out: LeaveOut = None,
    confirm: Confirm = None,
    confirm_all: ConfirmAll = False,
    confirmations: Confirmations = None,
    intended: Intended = None,
    reason: Why = "",
    accept_omissions: Omissions = False,
    rollout: Steps = None,
    step_conversations: StepConversations = None,
    step_minutes: StepMinutes = None,
    detach: Detach = False,
    overwrite: FolderWins = False,
    fresh: Fresh = False,
    yes: Yes = False,
    reports: Reports = None,
    change_set: InChangeSet = None,
    as_json: AsJson = False,
) -> None:
    """On a terminal it first asks about the facts. A CHANGE is named as in `diff`, an ID as in `facts`.

    Exits with 0 if published, 1 if blocked, declined or aborted, 3 if it failed or waits for a person.
    """
    with session(as_json, change_set) as s, ExitStack() as stack:
        formats = report_formats(reports)
        selection = selection_of(only, leave_out, accept_omissions, confirm, intended, reason)
        plan = rollout_of(rollout, step_conversations, step_minutes)
        command = Command("publish", selection, confirmations, note, plan)
        s, command, folder = stack.enter_context(to_gate(s, command, directory, overwrite))
        if folder:
            folder.refuse_withdrawn()
            folder.before_publishing()
        sender = Sender(s, command, ask=not yes and s.terminal.can_ask, confirm_all=confirm_all)
        started, command = sender.send(
            Publish(note=note or s.client.ask(GetPlan()).note, fresh=fresh, rollout=plan)
        )
        release = follow_release(s, started.version)
        show_release(s.terminal, release, command)
        for path, kind in formats.items():
            path.write_bytes(s.client.ask(GetReleaseReport(version=release.version, format=kind)).content)
        if release.rollout and not detach:
            release = follow_rollout(s, release.version)
            show_status(s.terminal, f"Version {release.version}", release)
            show_comparison(s, release)
        if folder and release.status == "published":
            folder.after_publishing(release.version)
        show_rollout_steps(s.terminal, s.give(release))
    raise typer.Exit(Exit.DONE if detach and release.status == "rolling_out" else EXITS[release.status])


def check(
    directory: Directory = None,
    only: Only = None,
    leave_out: LeaveOut = None,
    confirm: Confirm = None,
    confirm_all: ConfirmAll = False,
    confirmations: Confirmations = None,
    intended: Intended = None,
    reason: Why = "",
    accept_omissions: Omissions = False,
    scan: Annotated[
        bool, typer.Option("--scan", help="Also list the conflicts and near-duplicates of all knowledge.")
    ] = False,
    overwrite: FolderWins = False,
    fresh: Fresh = False,
    yes: Yes = False,
    reports: Reports = None,
    change_set: InChangeSet = None,
    as_json: AsJson = False,
) -> None:
    """On a terminal it first asks about the facts. A publish afterwards reuses its model calls.

    Exits with 0 if passed, 1 if blocked or declined, 3 if it failed.
    """
    with session(as_json, change_set) as s, ExitStack() as stack:
        formats = report_formats(reports)
        selection = selection_of(only, leave_out, accept_omissions, confirm, intended, reason)
        command = Command("check", selection, confirmations)
        s, command, folder = stack.enter_context(to_gate(s, command, directory, overwrite))
        if folder:
            folder.refuse_withdrawn()
        request = StartCheck.of(folder.test_edits if folder else TestEdits(), fresh=fresh, scan=scan)
        sender = Sender(s, command, ask=not yes and s.terminal.can_ask, confirm_all=confirm_all)
        started, command = sender.send(request)
        checked = follow(s, GetCheck(id=started.id))
        show_check(s.terminal, s.give(checked), command, scan=scan)
        for path, kind in formats.items():
            path.write_bytes(s.client.ask(GetCheckReport(id=checked.id, format=kind)).content)
    raise typer.Exit(EXITS[checked.status])
