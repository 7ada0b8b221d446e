"""The evaluator: tests, their runs, the judge and the gate."""

from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.models import open_models
from greenroom_chassis.service import Service
from greenroom_evaluator.erasure import Eraser
from greenroom_evaluator.gate.checks import Checks
from greenroom_evaluator.gate.gate import Gate
from greenroom_evaluator.gate.releases import Releases
from greenroom_evaluator.gate.results import Results
from greenroom_evaluator.gate.review import Reviews
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.runs import assembly
from greenroom_evaluator.runs.storage import Runs
from greenroom_evaluator.suites import Suites


async def wire(service: Service) -> None:
    judges = Judges(open_models(service), service.shared(open_embedder))
    suites = Suites(service)
    runs, results = Runs(service, suites), Results(service)
    gate = Gate(service, judges, runs, results)
    service.mount(Releases(service, gate, results), Checks(service, gate, results))
    service.mount(Reviews(service, judges, suites))
    service.mount(*assembly.features(service, judges, runs), Eraser(service, runs))
