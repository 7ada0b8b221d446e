from pathlib import Path
from typing import Annotated

import typer

from greenroom_cli.folder.kinds import Key
from greenroom_cli.folder.memory import Memory, agreed_with_live
from greenroom_cli.folder.plan import SyncStep, after, agreement, plan
from greenroom_cli.folder.reading import Folder, read_folder
from greenroom_cli.folder.steps import require_room, show_steps
from greenroom_cli.folder.workspace import RemoteWorkspace
from greenroom_cli.folder.writing import write_folder
from greenroom_cli.session import AsJson, InChangeSet, Session, session
from greenroom_cli.terminal import counted
from greenroom_contracts.callers import SHARED
from greenroom_contracts.config.change_sets import GetFolderState
from greenroom_contracts.errors import Invalid
from greenroom_contracts.values import content_hash

Directory = Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the plan, and change nothing.")]


def pull(
    directory: Directory,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Drop the folder's own edits.")] = False,
    dry_run: DryRun = False,
    change_set: InChangeSet = None,
    as_json: AsJson = False,
) -> None:
    """Edits in the folder that were not pushed yet are kept."""
    with session(as_json, change_set) as s:
        folder, workspace, memory = _read_both(s, directory)
        steps = plan(workspace.things, folder.things, memory.agreed, overwrite=overwrite)
        show_steps(
            s, steps, lambda key: "changed in the folder: push it, or drop that with --overwrite", dry_run
        )
        if not dry_run:
            things = after(workspace.things, folder.things, steps)
            write_folder(folder, things)
            memory.keep(agreement(things, workspace.things, memory.agreed))
        _conclude(s, steps, "the folder", dry_run)


def push(
    directory: Directory,
    delete: Annotated[bool, typer.Option("--delete", help="Also delete what the folder lacks.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Drop edits made in the workspace.")] = False,
    dry_run: DryRun = False,
    change_set: InChangeSet = None,
    as_json: AsJson = False,
) -> None:
    """One batch, which keeps edits made in the workspace since the last pull. It publishes nothing."""
    with session(as_json, change_set) as s:
        folder, workspace, memory = _read_both(s, directory)
        if not folder.paths:
            raise Invalid(
                f"{directory} holds nothing to push. `greenroom pull {directory}` shows the layout."
            )
        agreed = memory.agreed
        if not agreed and s.client.change_set != SHARED:  # it began as the live version
            state, local = s.client.ask(GetFolderState()), Memory.of(s.client, directory)
            agreed = agreed_with_live(s.client, state, folder.things, workspace.things, local)
        steps = plan(folder.things, workspace.things, agreed, overwrite=overwrite)
        if not delete:
            steps = [SyncStep(step.key, "keep") if step.key not in folder.paths else step for step in steps]

        def why_kept(key: Key) -> str:
            if key in folder.paths or key not in workspace.things:
                return "changed in the workspace: pull it, or drop that with --overwrite"
            seen = content_hash(workspace.things[key]) == agreed.get(key)
            return f"not in the folder: --delete{'' if seen else ' --overwrite'} deletes it"

        show_steps(s, steps, why_kept, dry_run)
        require_room(folder.things, workspace.things, steps)
        if not dry_run:
            try:
                with s.terminal.progress() as advance:
                    advance("Pushing", 0, 0)
                    workspace.carry_out([step for step in steps if step.action != "keep"], folder.things)
            finally:
                memory.keep(agreement(folder.things, workspace.things, agreed))
        _conclude(s, steps, "the workspace", dry_run)


def _read_both(s: Session, directory: Path) -> tuple[Folder, RemoteWorkspace, Memory]:
    folder, workspace = read_folder(directory), RemoteWorkspace(s.client)
    workspace.read()
    return folder, workspace, Memory.of(s.client, directory, s.client.change_set)


def _conclude(s: Session, steps: list[SyncStep], target: str, dry_run: bool) -> None:
    s.give({"items": [{**key._asdict(), "action": action} for key, action in steps], "dry_run": dry_run})
    changes = counted(sum(action in ("add", "edit", "delete") for _, action in steps), "change")
    s.terminal.say(f"{'Would make' if dry_run else 'Made'} {changes} in {target}.", "bold")
