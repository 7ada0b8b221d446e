"""Opens a saved installation as on the day it was saved, so that nothing in it has expired."""

import json
import lzma
import os
import shlex
import subprocess
import sys
import tarfile
from pathlib import Path

from greenroom_cli.stack.programs import MONGOD, locate
from greenroom_cli.stack.servers import USER_CACHE
from tests.upgrade.api import greenroom


def facts_of(fixture):
    return json.loads((fixture / "facts.json").read_bytes())


def replies_of(fixture):
    return json.loads(lzma.decompress((fixture / "replies.json.xz").read_bytes()))


def unpack_folder(fixture, data):
    with tarfile.open(fixture / "data.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        archive.extractall(data)


def restore_backup(fixture, data):
    greenroom("restore", fixture / "backup.zip", "--data", data)


def kill_migrations(data):
    """The places at which a service was killed."""
    command = [sys.executable, "-m", "tests.upgrade.interrupting", data]
    ended = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout.splitlines()


def turn_back_time(moment, programs, monkeypatch):
    """For every `greenroom` command from now on.

    The servers keep the real time. MongoDB is told to expire nothing, and NATS's events are dated far ahead.
    """
    mongod = shlex.quote(str(locate(MONGOD, USER_CACHE)))
    programs.mkdir()
    (programs / "mongod").write_text(
        f'#!/bin/sh\nexec {mongod} "$@" --setParameter=ttlMonitorEnabled=false\n'
    )
    (programs / "mongod").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("clock")), prepend=os.pathsep)
    monkeypatch.setenv("FIXTURE_TIME", moment)
