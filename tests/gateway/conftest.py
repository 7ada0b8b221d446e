import httpx
import pytest

from tests.gateway.clients import Office, client_with
from tests.installation import OPERATOR_KEY


@pytest.fixture(scope="session")
async def connections():
    async with httpx.AsyncHTTPTransport() as transport:
        yield transport


@pytest.fixture
def http(greenroom, connections):
    """Makes a client for a key, or for none."""
    return lambda key=None: client_with(greenroom.url, key, connections)


@pytest.fixture
def operator(http):
    return http(OPERATOR_KEY)


@pytest.fixture
async def office(http):
    return await Office.open(http)


@pytest.fixture
def owner(office):
    return office.owner
