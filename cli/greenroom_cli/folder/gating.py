"""A folder in a change set of its own, so that jobs run side by side and touch nobody's draft."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from greenroom_cli.client import whole_diff
from greenroom_cli.folder.kinds import KINDS, TESTS
from greenroom_cli.folder.memory import Memory, agreed_with_live, names_of
from greenroom_cli.folder.plan import Agreed, SyncStep, after, agreement, plan
from greenroom_cli.folder.reading import Folder, read_folder
from greenroom_cli.folder.steps import require_room, show_steps
from greenroom_cli.folder.workspace import RemoteWorkspace
from greenroom_cli.session import Session
from greenroom_cli.views.next_steps import Command
from greenroom_contracts.callers import SHARED
from greenroom_contracts.config.change_sets import (
    CreateChangeSet,
    DiscardChangeSet,
    GetFolderState,
    PutFolderState,
)
from greenroom_contracts.errors import Conflict, Invalid, Problem
from greenroom_contracts.evaluator.checks import ProposeTests, TestEdits
from greenroom_contracts.values import content_hash

LIFETIME_SECONDS = 6 * 3600  # for a job that is killed before it has cleaned up


@dataclass(frozen=True)
class OpenFolder:
    session: Session
    folder: Folder
    workspace: RemoteWorkspace
    agreed: Agreed
    test_steps: list[SyncStep]
    version: int  # that it last published

    @property
    def test_edits(self) -> TestEdits:
        deleted, saved = [], defaultdict(list)
        for key, action in self.test_steps:
            if action == "delete":
                deleted.append(str(key))
            else:
                saved[KINDS[key.kind].section].append({"id": key.id, **self.folder.things[key]})
        return TestEdits.model_validate({"skip_tests": deleted, **saved})

    def refuse_withdrawn(self) -> None:
        """A draft holds such changes back. A folder would then differ from what is live, unnoticed."""
        changes = whole_diff(self.session.client).items
        if names := [f"{it.kind}:{it.id}" for it in changes if (it.withdrawn_version or -1) >= self.version]:
            raise Conflict(
                f"Nothing was done: this text of {', '.join(names[:10])} was withdrawn from customers. "
                "Edit or revert it in the folder, and publish that. It can then be sent again.",
                withdrawn=names,
            )

    def before_publishing(self) -> None:
        """What is sent is noted now, as a force may publish it later."""
        self.session.client.ask(ProposeTests.of(self.test_edits))
        sent = {key: content_hash(fields) for key, fields in self.folder.things.items()}
        state = PutFolderState(hashes=names_of(self.agreed), sent=names_of(sent), version=self.version)
        self.session.client.ask(state)

    def after_publishing(self, version: int) -> None:
        live = after(self.folder.things, self.workspace.things, self.test_steps)
        alike = agreement(self.folder.things, live, self.agreed)
        self.session.client.ask(PutFolderState(hashes=names_of(alike), version=version))


@contextmanager
def _in_own_change_set(s: Session, directory: Path, *, overwrite: bool) -> Iterator[OpenFolder]:
    folder = read_folder(directory)
    if not folder.paths:
        raise Invalid(f"{directory} holds nothing to send. `greenroom pull {directory}` shows the layout.")
    name = f"Folder {directory.resolve().name}"[:300]
    opened = s.client.ask(CreateChangeSet(name=name, expires_in=LIFETIME_SECONDS))
    try:
        s = replace(s, client=s.client.working_in(opened.id))
        workspace = RemoteWorkspace(s.client)
        workspace.read()
        state, local = s.client.ask(GetFolderState()), Memory.of(s.client, directory)
        agreed = agreed_with_live(s.client, state, folder.things, workspace.things, local)
        steps = plan(folder.things, workspace.things, agreed, overwrite=overwrite)
        tests = [step for step in steps if KINDS[step.key.kind].place == TESTS]
        kept = [step for step in steps if step.action in ("keep", "conflict")]
        show_steps(s, [*kept, *(it for it in tests if it not in kept)], lambda key: "not the folder's change")
        require_room(folder.things, workspace.things, steps)
        done_apart = {*tests, *kept}
        workspace.carry_out([step for step in steps if step not in done_apart], folder.things)
        test_steps = [step for step in tests if step.action != "keep"]
        yield OpenFolder(s, folder, workspace, agreed, test_steps, state.version)
    finally:
        with suppress(Problem):  # its release is still on its way, or the server is gone: it expires
            s.client.ask(DiscardChangeSet(id=opened.id))


@contextmanager
def to_gate(
    s: Session, command: Command, directory: Path | None, overwrite: bool
) -> Iterator[tuple[Session, Command, OpenFolder | None]]:
    """The folder, if one is named, or else the session's draft."""
    if not directory:
        if overwrite:
            raise Invalid("--overwrite needs a DIR.")
        yield s, replace(command, change_set=s.client.change_set), None
    elif s.client.change_set != SHARED:
        raise Invalid("A DIR gets a change set of its own. To use this one, `push` the folder into it first.")
    else:
        with _in_own_change_set(s, directory, overwrite=overwrite) as opened:
            words = [str(directory), *(["--overwrite"] if overwrite else [])]
            yield opened.session, replace(command, folder=words), opened
