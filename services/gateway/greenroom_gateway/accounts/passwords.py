"""Argon2id, off the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

_hasher = PasswordHasher()
# Each hash takes 64 MiB. A thread of their own bounds that, and keeps a flood out of everything else's way.
_thread = ThreadPoolExecutor(1, "passwords")


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_thread.submit(_hasher.hash, _as_typed_anywhere(password)))


async def fits(password: str, stored: str) -> bool:
    try:
        return await asyncio.wrap_future(_thread.submit(_hasher.verify, stored, _as_typed_anywhere(password)))
    except VerifyMismatchError:
        return False


def _as_typed_anywhere(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
