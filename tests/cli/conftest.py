import asyncio
import json
from dataclasses import dataclass

import pytest
from typer.testing import CliRunner

from greenroom_cli.main import application
from greenroom_contracts.gateway.keys import CreateKey


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
async def connection(greenroom, shop):
    key = (await shop.ask(CreateKey(name="mei", role="owner"))).key
    return {"GREENROOM_URL": greenroom.url, "GREENROOM_API_KEY": key}


@pytest.fixture
async def run(connection, tmp_path, monkeypatch):
    """Runs `greenroom ...` in an empty folder, as the shop's owner."""
    monkeypatch.chdir(tmp_path)

    async def run(*words, stdin=None, **environment):
        env = connection | environment
        app = application(words[0])
        result = await asyncio.to_thread(CliRunner().invoke, app, words, stdin, env, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run
