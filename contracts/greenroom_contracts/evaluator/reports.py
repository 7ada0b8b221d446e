"""Every case of a release or a check: in pages, or as one file."""

from typing import Literal

from greenroom_contracts.callers import Role
from greenroom_contracts.config.verdicts import Case, Result, Verdict, VerdictDetails
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import File, Id, Model, Page, Paged, Version

ReportFormat = Literal["json", "junit", "markdown"]


class Report(Model):
    """What the JSON format holds."""

    title: str
    verdict: Verdict
    cases: list[Case]


class GetVerdictDetails(Operation[VerdictDetails]):
    subject = "evaluator.get_verdict_details"

    run: str


class ListReleaseCases(Operation[Page[Case]], Paged):
    """List the cases of a version's evaluation, those that block first."""

    subject = "evaluator.list_release_cases"
    route = Route("GET", "/releases/{version}/cases", Role.ADMIN)

    version: Version
    result: Result | None = None


class ListCheckCases(Operation[Page[Case]], Paged):
    """List the cases of a check, those that block first."""

    subject = "evaluator.list_check_cases"
    route = Route("GET", "/checks/{id}/cases", Role.ADMIN)

    id: Id
    result: Result | None = None


class GetReleaseReport(Operation[File]):
    """Download the report of a version that has its verdict."""

    subject = "evaluator.get_release_report"
    route = Route("GET", "/releases/{version}/report", Role.ADMIN)

    version: Version
    format: ReportFormat = "json"


class GetCheckReport(Operation[File]):
    """Download the report of a check that has its verdict."""

    subject = "evaluator.get_check_report"
    route = Route("GET", "/checks/{id}/report", Role.ADMIN)

    id: Id
    format: ReportFormat = "json"
