"""What the folder and each workspace last agreed on. It tells whose edit a difference is."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter, ValidationError

from greenroom_cli.client import Client, whole_diff
from greenroom_cli.folder.kinds import Key
from greenroom_cli.folder.plan import Agreed, Side, hash_of, last_alike
from greenroom_contracts.callers import SHARED
from greenroom_contracts.config.change_sets import FolderState
from greenroom_contracts.config.workspaces import GetWorkspace
from greenroom_contracts.errors import Invalid

FILE_NAME = ".greenroom-sync.json"

_Hashes = TypeAdapter(dict[str, dict[str, str]])


class Memory:
    def __init__(self, root: Path, workspace: str) -> None:
        self._path, self._workspace = root / FILE_NAME, workspace
        try:
            self._all = _Hashes.validate_json(self._path.read_bytes()) if self._path.exists() else {}
        except ValidationError:
            raise Invalid(
                f"{self._path} is damaged. Delete it: every difference then counts as a conflict."
            ) from None

    @classmethod
    def of(cls, client: Client, root: Path, change_set: str = SHARED) -> Self:
        workspace = client.ask(GetWorkspace()).id
        return cls(root, workspace if change_set == SHARED else f"{workspace}/{change_set}")

    @property
    def agreed(self) -> Agreed:
        return keys_of(self._all.get(self._workspace, {}))

    def keep(self, agreed: Agreed) -> None:
        self._all[self._workspace] = names_of(agreed)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(_Hashes.dump_json(self._all, indent=1) + b"\n")


def agreed_with_live(client: Client, state: FolderState, folder: Side, live: Side, local: Memory) -> Agreed:
    """From the server's memory of `publish DIR`, and the folder's own of the shared draft."""
    pulled = dict(local.agreed)
    for change in whole_diff(client.working_in(SHARED)).items if pulled else ():
        # The live version may not have had this text yet, so its lacking it says nothing.
        key = Key(change.kind, "" if change.kind == "profile" else change.id)
        if pulled.get(key) == hash_of(folder.get(key)):
            pulled.pop(key, None)
    sent = {key: each for key, each in keys_of(state.sent).items() if each == hash_of(live.get(key))}
    return last_alike(folder, live, [sent, keys_of(state.hashes), pulled])


def keys_of(hashes: Mapping[str, str]) -> Agreed:
    return {Key(*name.partition(":")[::2]): base for name, base in hashes.items()}


def names_of(agreed: Agreed) -> dict[str, str]:
    return {str(key): agreed[key] for key in sorted(agreed)}
