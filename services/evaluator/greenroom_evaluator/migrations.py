"""The steps from one stored format of the evaluator to the next."""

from collections.abc import Callable
from datetime import timedelta

from pymongo import ReplaceOne

from greenroom_chassis.jobs import Jobs
from greenroom_chassis.store import Document, Store
from greenroom_chassis.streams import Streams
from greenroom_evaluator.runs.daily import DAILY_RUN
from greenroom_evaluator.storage.store import END_AT_DEADLINE, RUN_EVALUATION
from greenroom_evaluator.suites.tracing import TRACE_TESTS

BATCH = 500
SUBJECTS_NO_LONGER_READ = ["internal.check_requested", "internal.run_requested"]
RUNS_KEPT, CHECKS_KEPT = timedelta(days=90), timedelta(days=30)


async def to_format_2(streams: Streams, store: Store) -> None:
    """Runs and checks become evaluations, and their results and findings become cases."""
    await _move(store, "runs", "evaluations", _run_as_evaluation)
    await _move(store, "checks", "evaluations", _check_as_evaluation)
    await _move(store, "run_results", "cases", _result_as_case)
    await _move(store, "gate_cases", "cases", _finding_as_case)
    await store.raw("gate_rulings").drop()  # their reruns varied nothing, so they are made anew

    jobs, schedules = Jobs(store), store.raw("daily_schedules")
    async for each in store.raw("evaluations").find({"running": True}).hint("_id_"):
        await jobs.schedule(RUN_EVALUATION, each["workspace"], each["id"])
        await jobs.schedule(END_AT_DEADLINE, each["workspace"], each["id"], at=each["deadline"])
    async for each in schedules.find({"due_at": {"$type": "date"}}).hint("_id_"):
        await jobs.schedule(DAILY_RUN, each["workspace"], at=each["due_at"])
        await schedules.update_one({"_id": each["_id"]}, {"$set": {"enabled": True}})
    for workspace in await store.raw("tests").distinct("workspace"):
        await jobs.schedule(TRACE_TESTS, workspace)
    for subject in SUBJECTS_NO_LONGER_READ:
        await streams.remove_consumer("evaluator", subject)


async def _move(store: Store, source: str, target: str, convert: Callable[[Document], Document]) -> None:
    cursor = store.raw(source).find()
    while found := await cursor.to_list(BATCH):
        writes = [
            ReplaceOne({"_id": old["_id"]}, {"workspace": old["workspace"], **convert(old)}, upsert=True)
            for old in found
        ]
        await store.raw(target).bulk_write(writes)
    await store.raw(source).drop()


def _run_as_evaluation(run: Document) -> Document:
    return {
        **_fields(run, "id actor version on_live settings fresh deadline ended_at notes"),
        **_fields(run, "estimated_cost cost calls_made calls_reused judge"),
        "purpose": "daily" if run["daily"] else "test",
        "candidate": run["configuration"] and {"configuration": run["configuration"]},
        "requested_at": run["started_at"],
        "expires_at": run["started_at"] + RUNS_KEPT,
        "running": run["status"] == "running",
        "run": run["id"],
        "tests": _fields(run, "status counts summary"),
    }


def _check_as_evaluation(check: Document) -> Document:
    verdict = check["verdict"] and check["verdict"] | {"regressions": [], "notices": []}
    return _fields(check, "id actor fresh requested_at deadline progress") | {
        "purpose": "check",
        "candidate": check["candidate"] | {"changes": [], "change_count": check["change_count"]},
        "expires_at": check["requested_at"] + CHECKS_KEPT,
        "running": check["status"] == "evaluating",
        "verdict": verdict,
    }


def _result_as_case(result: Document) -> Document:
    return {"run": result["run_id"], "result": result, "expires_at": result["at"] + RUNS_KEPT}


def _finding_as_case(finding: Document) -> Document:
    return _fields(finding, "run expires_at") | {"finding": finding}


def _fields(document: Document, names: str) -> Document:
    return {name: document[name] for name in names.split()}
