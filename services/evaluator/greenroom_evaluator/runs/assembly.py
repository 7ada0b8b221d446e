"""The features of tests and their runs, for the evaluator's wiring to mount."""

from greenroom_chassis.features import Feature
from greenroom_chassis.service import Service
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.runs.daily import DailyRuns
from greenroom_evaluator.runs.launching import Launcher
from greenroom_evaluator.runs.reading import RunReader
from greenroom_evaluator.runs.runner import Runner
from greenroom_evaluator.runs.storage import Runs
from greenroom_evaluator.suites.drafts import Drafts
from greenroom_evaluator.suites.files.transfer import Transfer
from greenroom_evaluator.suites.kinds import AnswerTests, Goldens, Scenarios
from greenroom_evaluator.suites.suggestions import Suggestions


def features(service: Service, judges: Judges, runs: Runs) -> list[Feature]:
    suites = runs.suites
    launcher = Launcher(service, runs)
    scenarios = Scenarios(service, suites)
    return [
        Goldens(service, suites),
        AnswerTests(service, suites),
        scenarios,
        Drafts(service, scenarios),
        Suggestions(service, suites),
        Transfer(service, suites),
        runs,
        launcher,
        Runner(service, runs, judges),
        RunReader(service, runs),
        DailyRuns(service, runs, launcher),
    ]
