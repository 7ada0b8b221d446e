"""Background work that is stored, so that it survives a restart and runs in one process at a time.

A job is a kind, a workspace, a key and a due time. It holds no data: its key names what to work on.

    @job("expire_offer", workers=4)
    async def expire(self, job: Job) -> datetime | None:
        ...  # read the offer `job.key` of `job.workspace`, and do what it needs now

    await self.jobs.schedule("expire_offer", workspace, offer.id, at=offer.expires_at)
    await self.jobs.cancel("expire_offer", workspace, offer.id)

- `schedule` and `cancel` join the open transaction, so call them in the one that makes the work due. A job
  that is due at the commit starts at once. Any other starts within a second of its time.
- A key has one job. Scheduling it again replaces its due time.
- The method returns when it is to run next, or None when it is done. If the job was scheduled or cancelled
  during the run, that stands instead. Neither interrupts the run, and two runs of a key never overlap.
- A job runs at least once, so its writes must be safe to repeat. If it raises, it runs again after a backoff,
  without end; `job.attempts` lets it give up. If its process dies, another takes over within
  `leases.DURATION`, however long the work is. A process that stops hands it over at once.
- For work in order or in batches, let the key name a queue, such as a webhook or the whole workspace (""),
  and schedule it whenever you add to that. The method does the next part, and returns `now()` if more is
  left. Transactions that schedule one key conflict, so a very busy queue is better read by `@every`.
- A migration schedules the work that older data still owes with `Jobs(store).schedule`.

`@every` is for what each process does by itself, with nothing stored. `leases` also guards other documents.
"""

from greenroom_chassis.jobs.queue import Job, Jobs

__all__ = ["Job", "Jobs"]
