import pytest

from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.settings import Settings


@pytest.fixture(scope="session")
def embedder():
    return open_embedder(Settings(nats_url="", mongo_url=""))
