import pytest

from tests.receiver import receiving


@pytest.fixture
async def endpoint():
    async with receiving() as receiver:
        yield receiver
