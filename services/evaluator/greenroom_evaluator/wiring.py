"""The evaluator: tests, their runs, the judge and the gate."""

from functools import partial

from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.models import open_models
from greenroom_chassis.service import Service
from greenroom_evaluator import migrations
from greenroom_evaluator.erasure import Eraser
from greenroom_evaluator.evaluations.checks import DraftCheckHandlers
from greenroom_evaluator.evaluations.model_checks import ModelChecks
from greenroom_evaluator.evaluations.releases import ReleaseEvaluator
from greenroom_evaluator.evaluations.requested_checks import RequestedChecks
from greenroom_evaluator.evaluations.reviews import Reviews
from greenroom_evaluator.evaluations.runner import Runner
from greenroom_evaluator.evaluations.verdicts import VerdictReader
from greenroom_evaluator.facts import FactFinder
from greenroom_evaluator.gate.retests import stored_retests
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.rollouts.watching import RolloutWatcher
from greenroom_evaluator.runs.daily import DailyRuns
from greenroom_evaluator.runs.launching import Launcher
from greenroom_evaluator.runs.reading import RunReader
from greenroom_evaluator.storage.store import EvaluationStore
from greenroom_evaluator.suites import Suites
from greenroom_evaluator.suites.drafts import ScenarioDrafts
from greenroom_evaluator.suites.editing import SuiteHandlers
from greenroom_evaluator.suites.files.handlers import SuiteFileHandlers
from greenroom_evaluator.suites.proposals import Proposals
from greenroom_evaluator.suites.suggestions import SuggestionHandlers
from greenroom_evaluator.suites.tracing import TestTracer
from greenroom_evaluator.topics.articles import TopicArticles
from greenroom_evaluator.topics.closing import TopicCloser


async def wire(service: Service) -> None:
    service.migrations[2] = partial(migrations.to_format_2, service.streams)
    judges = Judges(open_models(service), service.shared(open_embedder))
    finder = FactFinder(service)
    suites = Suites(service)
    suite_handlers = SuiteHandlers(service, suites)
    proposals = Proposals(service, suites, suite_handlers)
    store, retests = EvaluationStore(service, suites), stored_retests(service)
    runner = Runner(service, store, retests, judges, finder)
    launcher = Launcher(service, store)
    service.mount(
        suite_handlers,
        proposals,
        ScenarioDrafts(service, suite_handlers),
        SuggestionHandlers(service, suites),
        TestTracer(service, suites),
        TopicArticles(service, suites, judges),
        SuiteFileHandlers(service, suites),
        store,
        runner,
        ReleaseEvaluator(service, store, runner, proposals, TopicCloser(service.bus, judges)),
        DraftCheckHandlers(service, store),
        RequestedChecks(service, store, runner),
        Reviews(service, suites, judges, finder),
        VerdictReader(service, store),
        ModelChecks(service, judges),
        RolloutWatcher(service),
        launcher,
        DailyRuns(service, store, launcher),
        RunReader(service, store),
        Eraser(service, store, suites, retests),
    )
