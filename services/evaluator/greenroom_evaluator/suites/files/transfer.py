"""Importing and exporting tests."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_chassis.tables import SUFFIXES, write_csv, write_xlsx
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.usage import Plan
from greenroom_contracts.errors import Invalid, TooLarge
from greenroom_contracts.evaluator.files import ExportTests, Imported, ImportTests
from greenroom_contracts.values import File
from greenroom_evaluator.suites.cases import Test
from greenroom_evaluator.suites.files.differences import differences
from greenroom_evaluator.suites.files.table_form import as_table, read_rows
from greenroom_evaluator.suites.files.written import WrittenTest, refusal
from greenroom_evaluator.suites.files.yaml_form import read_yaml, write_yaml
from greenroom_evaluator.suites.storage import Suites, require_room

MAX_BYTES = 10 * 2**20
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Transfer(Feature):
    def __init__(self, service: Service, suites: Suites) -> None:
        super().__init__(service)
        self._suites = suites

    @handles
    async def export_tests(self, caller: Caller, request: ExportTests) -> File:
        return await asyncio.to_thread(
            exported, await self._suites.all(caller.workspace, request.kind), request
        )

    @handles
    async def import_tests(self, caller: Caller, request: ImportTests) -> Imported:
        written = await asyncio.to_thread(read, request)
        plan = await self._suites.plan_of(caller)
        async with self._suites.turn_of(caller.workspace):
            return await self._apply(caller, plan, written, request)

    @atomic
    async def _apply(
        self, caller: Caller, plan: Plan, written: list[WrittenTest], request: ImportTests
    ) -> Imported:
        stored = await self._suites.all(caller.workspace, request.kind)
        found = differences(stored, written, request.delete_missing)
        for kind, added in found.added.items():
            kept = sum(test.kind == kind for test in stored) - sum(
                test.kind == kind for test in found.removed
            )
            require_room(plan, kind, kept + len(added))
        changes = found.changes
        if changes and not request.dry_run:
            await self._suites.remove(caller.workspace, found.removed)
            await self._suites.replace(caller, found.edited)
            for kind, added in found.added.items():
                await self._suites.add(caller, plan, kind, added)
            actions = Counter(change.action for change in changes)
            counts = ", ".join(f"{count} {action}" for action, count in actions.items())
            await self.outbox.audit(caller, "tests.imported", request.file.name[:200], counts)
        return Imported(changes=changes, unchanged=found.unchanged, dry_run=request.dry_run)


def read(request: ImportTests) -> list[WrittenTest]:
    file = request.file
    if len(file.content) > MAX_BYTES:
        raise TooLarge(f"A file of tests may hold at most {MAX_BYTES // 2**20} MiB.")
    suffix = PurePosixPath(file.name).suffix.lower()
    if suffix in (".yaml", ".yml"):
        reading = read_yaml(file.content, request.kind)
    elif suffix in SUFFIXES:
        reading = read_rows(file, request.kind)
    else:
        raise Invalid("The name of a file of tests must end in .csv, .xlsx or .yaml.")
    if reading.bad:
        raise refusal(reading.bad)
    return reading.tests


def exported(tests: Sequence[Test], request: ExportTests) -> File:
    name = f"{request.kind or 'test'}s.{request.format}"
    if request.format == "yaml":
        return File(name=name, media_type="application/yaml", content=write_yaml(tests, request.kind))
    table = as_table(tests, request.kind)
    if request.format == "csv":
        return File(name=name, media_type="text/csv; charset=utf-8", content=write_csv(*table))
    return File(name=name, media_type=XLSX, content=write_xlsx(*table))
