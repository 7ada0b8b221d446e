"""Replies that were written beforehand, each under the hash of the exact messages that it answers."""

import json
from pathlib import Path
from typing import Any

from greenroom_contracts.values import content_hash


class Recorded:
    """A folder of `HASH.reply.txt` files, or of JSON Lines files with `request` (the hash) and `reply`."""

    def __init__(self, folder: Path, requests: Path | None = None) -> None:
        self._folder, self._requests = folder, requests or folder
        rows = (
            json.loads(line) for file in folder.glob("*.jsonl") for line in file.read_bytes().splitlines()
        )
        self._packed: dict[str, str] = {row["request"]: row["reply"] for row in rows}

    def reply_to(self, messages: list[dict[str, Any]]) -> str | None:
        """A request that has no reply is written to `HASH.request.txt`, for a model to answer."""
        name = content_hash(messages)
        if (file := self._folder / f"{name}.reply.txt").is_file():
            return file.read_text(encoding="utf-8")
        if name not in self._packed:
            self._requests.mkdir(parents=True, exist_ok=True)
            text = "\n\n".join(f"[{message['role']}]\n{message['content']}" for message in messages)
            (self._requests / f"{name}.request.txt").write_text(f"{text}\n", encoding="utf-8")
        return self._packed.get(name)
