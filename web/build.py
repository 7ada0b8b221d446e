"""Build the console and the widget, if their sources have changed: `python web/build.py`.

With arguments, run npm with them instead: `python web/build.py run lint`.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

WEB = Path(__file__).resolve().parent
ROOT = WEB.parent
STATIC = ROOT / "services/gateway/greenroom_gateway/static"
LOCALES = ROOT / "contracts/greenroom_contracts/locales"
OWN_NODE = ROOT / ".node"
# What Vite and ESLint run on.
NODE_IS_RECENT = """
const [major, minor] = process.versions.node.split(".");
process.exit(major >= 24 || minor >= { 20: 19, 22: 13 }[major] ? 0 : 1);
"""
STAMP = STATIC / "sources.sha256"
NOT_SOURCES = {"node_modules", "__pycache__", "schema.d.ts", "messages.d.ts", ".DS_Store"}


def has_node() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    return subprocess.run(["node", "-e", NODE_IS_RECENT], capture_output=True).returncode == 0


def is_built() -> bool:
    return _says(STAMP, _digest(_sources()))


def build() -> None:
    if not _says(STAMP, sources := _digest(_sources())):
        print("Building the console and the widget", flush=True)
        STAMP.unlink(missing_ok=True)
        npm("run", "--silent", "build")
        STAMP.write_text(sources)


def npm(*arguments: str) -> None:
    path = os.environ["PATH"] if has_node() else f"{_own_node()}{os.pathsep}{os.environ['PATH']}"
    stamp, locked = WEB / "node_modules/.locked", _digest([WEB / "package.json", WEB / "package-lock.json"])
    if not _says(stamp, locked):
        _run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", path=path)
        stamp.write_text(locked)
    _run("npm", *arguments, path=path)


def _own_node() -> Path:
    if not (OWN_NODE / "installed").exists():
        print(f"Installing Node from conda-forge into {OWN_NODE} (once)", flush=True)
        shutil.rmtree(OWN_NODE, ignore_errors=True)  # what an interrupted install left
        installer = ROOT / "cli/greenroom_cli/stack/conda.py"
        with tempfile.TemporaryDirectory() as scratch:
            _run(sys.executable, "-P", installer, "nodejs 24.*", OWN_NODE, scratch, path=os.environ["PATH"])
        (OWN_NODE / "installed").touch()
    return OWN_NODE / "bin"


def _run(*command: str | Path, path: str) -> None:
    """Quiet, unless it fails."""
    done = subprocess.run(
        command,
        cwd=WEB,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\n`{' '.join(map(str, command))}` failed in {WEB}.")


def _sources() -> Iterable[Path]:
    yield from LOCALES.glob("*/console.ftl")
    yield from LOCALES.glob("*/widget.ftl")
    for folder, inner, names in os.walk(WEB):
        inner[:] = [name for name in inner if name not in NOT_SOURCES]
        yield from (Path(folder, name) for name in names if name not in NOT_SOURCES)


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(b"%b\0%b\0" % (bytes(file.relative_to(ROOT)), file.read_bytes()))
    return digest.hexdigest()


def _says(stamp: Path, digest: str) -> bool:
    return stamp.exists() and stamp.read_text() == digest


if __name__ == "__main__":
    npm(*sys.argv[1:]) if sys.argv[1:] else build()
