"""Trying a password against a person's memberships. All gateway processes count the wrong tries together."""

from datetime import datetime, timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.collections import expiry_index, sweep_index
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.errors import RateLimited
from greenroom_contracts.values import Model
from greenroom_gateway.access.keyring import digest
from greenroom_gateway.accounts import passwords
from greenroom_gateway.accounts.roster import StoredMember

# One address is stopped first, so that it cannot lock a person out.
MOST_WRONG_TRIES = 10
MOST_WRONG_TRIES_IN_ALL = 40
WINDOW = timedelta(minutes=5)


class Tries(Model):
    digest: str
    count: int
    expires_at: datetime


class Guesses:
    def __init__(self, service: Service) -> None:
        self._tries = service.collection(
            "password_tries", Tries, sweep_index("digest", unique=True), expiry_index("expires_at")
        ).everywhere()

    async def fitting(
        self, caller: Caller, email: str, password: str, members: list[StoredMember]
    ) -> set[str]:
        """The hashes, among those of these memberships, that the password fits."""
        from_here, in_all = digest(f"{email} {caller.actor}"), digest(email)
        # Counted first, so that tries at the same moment cannot slip past the limit together.
        await self._count(from_here, MOST_WRONG_TRIES)
        await self._count(in_all, MOST_WRONG_TRIES_IN_ALL)

        hashes = {member.password_hash for member in members}
        if not hashes:
            await passwords.hashed(password)  # an unknown email takes as long as a known one
        fitting = {each for each in hashes if await passwords.fits(password, each)}
        if fitting:
            # Only this try is forgiven. A success in one workspace must not buy guesses at another.
            await self._tries.update_all({"digest": {"$in": [from_here, in_all]}}, {"$inc": {"count": -1}})
        return fitting

    async def _count(self, whose: str, most: int) -> None:
        await self._tries.delete({"digest": whose, "expires_at": {"$lte": now()}})
        counted = {"$inc": {"count": 1}, "$setOnInsert": {"expires_at": now() + WINDOW}}
        tries = await self._tries.update({"digest": whose}, counted, upsert=True)
        if tries and tries.count > most:
            seconds = int((tries.expires_at - now()).total_seconds()) + 1
            raise RateLimited(f"Too many wrong passwords. Try again in {seconds} s.", retry_after=seconds)
