"""What the folder and each workspace last agreed on. It tells whose edit a difference is."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from greenroom_cli.folder.kinds import Key
from greenroom_cli.folder.plan import Agreed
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

    @property
    def agreed(self) -> Agreed:
        return {
            Key(*name.partition(":")[::2]): base for name, base in self._all.get(self._workspace, {}).items()
        }

    def keep(self, agreed: Agreed) -> None:
        self._all[self._workspace] = {str(key): agreed[key] for key in sorted(agreed)}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(_Hashes.dump_json(self._all, indent=1) + b"\n")
