"""Config and knowledge alone, so that a test can play the evaluator."""

import pytest

from tests.installation import installed


@pytest.fixture(scope="module")
async def greenroom(spare_servers):
    async with installed(spare_servers, "knowledge", "config", embedder="none") as installation:
        yield installation
