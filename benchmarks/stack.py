"""A new `greenroom up` for a benchmark."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from greenroom_cli.stack import mongo
from greenroom_cli.stack.access import Access

GREENROOM = str(Path(sys.executable).with_name("greenroom"))


@dataclass(frozen=True)
class Stack:
    operator: httpx.Client
    pid: int
    folder: Path

    @property
    def mongo_url(self) -> str:
        return mongo.url(Access(**json.loads((self.folder / "servers.json").read_bytes())))


@contextmanager
def stack(model_url: str | None, **settings: object) -> Iterator[Stack]:
    """With the stand-in at `model_url`, or with the built-in responder."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GREENROOM_")}
    if model_url:
        settings |= {"model_url": model_url, "model": "stand-in"}
    environment |= {f"GREENROOM_{name.upper()}": str(value) for name, value in settings.items()}
    with tempfile.TemporaryDirectory() as folder:
        command = [GREENROOM, "up", "--data", folder, "--port", "0"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                while not (written := Path(folder, "connection.json")).exists():
                    if process.poll() is not None:
                        raise SystemExit("The stack did not start.")
                    time.sleep(0.1)
                connection = json.loads(written.read_text())
                yield Stack(client(connection["url"], connection["operator_key"]), process.pid, Path(folder))
            finally:
                process.terminate()


def client(url: str, key: str) -> httpx.Client:
    headers = {"Authorization": f"Bearer {key}"}
    return httpx.Client(base_url=f"{url}/v1", headers=headers, timeout=600, trust_env=False)
