"""Argon2id, off the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

_hasher = PasswordHasher()
# Each hash takes 64 MiB. One thread bounds that, and a flood of sign-ins delays nothing else.
_thread = ThreadPoolExecutor(1, "passwords")


async def make_hash(password: str) -> str:
    return await asyncio.wrap_future(_thread.submit(_hasher.hash, _normalized(password)))


async def verify(password: str, stored: str) -> bool:
    try:
        return await asyncio.wrap_future(_thread.submit(_hasher.verify, stored, _normalized(password)))
    except VerifyMismatchError:
        return False


def _normalized(password: str) -> str:
    """So that it is the same on any keyboard."""
    return unicodedata.normalize("NFKC", password)
