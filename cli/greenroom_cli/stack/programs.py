"""Find nats-server and mongod, or install them into the user's cache folder, without root."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock

from greenroom_cli.stack.errors import CannotStart

MONGODB_VERSION = "8.0.23"


@dataclass(frozen=True)
class Program:
    name: str
    folder: str
    binary: str
    install: Callable[[Path, Path], None]
    by_hand: str


def locate(program: Program, cache: Path) -> Path:
    # Debian puts nats-server in /usr/sbin, which is not on an ordinary user's PATH.
    if found := shutil.which(program.name) or shutil.which(program.name, path="/usr/sbin"):
        return Path(found).absolute()
    return installed(program, cache)


def installed(program: Program, cache: Path) -> Path:
    prefix = cache.absolute() / "programs" / program.folder
    try:
        if not (prefix / "installed").exists():
            print(f"Installing {program.name} into {prefix} (once)", flush=True)
            _install(program, prefix)
    except (OSError, subprocess.CalledProcessError) as error:
        raise CannotStart(
            f"{program.name} is not on PATH, and installing it failed ({_reason(error)}). "
            f"Install it with:\n\n    {program.by_hand}"
        ) from error
    return prefix / program.binary


def _install(program: Program, prefix: Path) -> None:
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.parent / f"{prefix.name}.lock"):
        if (prefix / "installed").exists():
            return
        shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted install left
        with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
            program.install(prefix, Path(scratch))
        (prefix / "installed").touch()


def _reason(error: OSError | subprocess.CalledProcessError) -> str:
    if isinstance(error, subprocess.CalledProcessError) and error.stderr.strip():
        return str(error.stderr.strip().splitlines()[-1])
    return str(error)


def _run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def _nats_from_debian(prefix: Path, scratch: Path) -> None:
    (scratch / "lists/partial").mkdir(parents=True)
    (scratch / "cache/archives/partial").mkdir(parents=True)
    apt = ["apt-get", "-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}/cache"]
    _run(*apt, "update", cwd=scratch)
    _run(*apt, "download", "nats-server", cwd=scratch)
    _run("dpkg-deb", "--extract", *scratch.glob("*.deb"), prefix, cwd=scratch)


def from_conda_forge(package: str, prefix: Path, scratch: Path) -> None:
    # In a process of its own, so that the solver's memory is given back.
    installer = "greenroom_cli.stack.conda"
    _run(sys.executable, "-m", installer, package, prefix, scratch, cwd=scratch)


NATS = Program(
    name="nats-server",
    folder="nats-server",
    binary="usr/sbin/nats-server",
    install=_nats_from_debian,
    by_hand="sudo apt-get install nats-server" if shutil.which("apt-get") else "brew install nats-server",
)
MONGOD = Program(
    name="mongod",
    folder=f"mongodb-{MONGODB_VERSION}",
    binary="bin/mongod",
    install=partial(from_conda_forge, f"mongodb =={MONGODB_VERSION}"),
    by_hand=f"pixi global install mongodb=={MONGODB_VERSION}",
)
