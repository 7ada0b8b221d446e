"""The daily run: once a day in each workspace that wants it, however many evaluators there are."""

from datetime import date, datetime, timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.collections import index, sweep_index
from greenroom_chassis.features import Feature, atomic, consumes, every
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import Candidate
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.config.workspaces import GetServing, SettingsChanged
from greenroom_contracts.evaluator.runs import Choice
from greenroom_contracts.values import Model
from greenroom_evaluator.evaluations.store import EvaluationStore
from greenroom_evaluator.runs.calendar import DAY, due_on, latest_day_due, local_day
from greenroom_evaluator.runs.candidates import Subject
from greenroom_evaluator.runs.launching import Launcher, Proposal

CHOICE = Choice(kind="answer_test", fresh=True)
RETRY_AFTER = timedelta(minutes=1)


class Schedule(Model):
    workspace: str
    last_day: str = ""  # ISO, so that texts compare as days do
    due_at: datetime | None = None  # None: switched off


class DailyRuns(Feature):
    def __init__(self, service: Service, store: EvaluationStore, launcher: Launcher) -> None:
        super().__init__(service)
        self._store = store
        self._launcher = launcher
        self.schedules = service.collection(
            "daily_schedules", Schedule, index("", unique=True), sweep_index("due_at")
        )

    @consumes()
    async def follow_settings(self, event: SettingsChanged, event_id: str) -> None:
        await self._attend_to(event.workspace)

    @every(seconds=15)
    async def start_due_runs(self) -> None:
        # Putting it off first keeps one workspace in trouble from holding up the others.
        later = {"$set": {"due_at": now() + RETRY_AFTER}}
        while due := await self.schedules.everywhere().update({"due_at": {"$lte": now()}}, later):
            await self._attend_to(due.workspace)

    async def _attend_to(self, workspace: str) -> None:
        caller, schedules = Caller.system(workspace), self.schedules.of(workspace)
        serving = await self.bus.ask(caller, GetServing())
        settings = serving.settings
        if not settings.daily_run.enabled:
            await schedules.update_all({}, {"$set": {"due_at": None}})
            return

        schedule = await schedules.get() or Schedule(workspace=workspace)
        last_day = schedule.last_day
        if schedule.due_at is None:  # just switched on, so it owes nothing for the days before
            last_day = max(last_day, (local_day(now(), settings) - DAY).isoformat())
        day = latest_day_due(now(), settings)
        owed = day.isoformat() > last_day
        due_at = now() + RETRY_AFTER if owed else due_on(date.fromisoformat(last_day) + DAY, settings)
        await schedules.update({}, {"$max": {"last_day": last_day}, "$set": {"due_at": due_at}}, upsert=True)
        if owed:
            await self._begin(await self._launcher.propose(caller, CHOICE, serving), day, settings)

    @atomic
    async def _begin(self, proposal: Proposal, day: date, settings: WorkspaceSettings) -> None:
        taken = {"$set": {"last_day": day.isoformat(), "due_at": due_on(day + DAY, settings)}}
        schedules = self.schedules.of(proposal.caller.workspace)
        if not await schedules.update({"last_day": {"$lt": day.isoformat()}}, taken):
            return
        serving = proposal.serving
        # Until the first publish customers get the draft, which the runner freezes.
        candidate = Candidate.of(serving) if serving.version else None
        evaluation = proposal.evaluation(
            "daily", Subject(version=serving.version, candidate=candidate, on_live=True)
        )
        await self._store.begin(evaluation, proposal.tests)
        if proposal.estimate.refusal:
            await self._store.end(evaluation, proposal.estimate.refusal)
