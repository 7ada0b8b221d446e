"""Golden questions: a question, and the points that a right answer holds."""

from pydantic import Field

from greenroom_contracts.callers import Role
from greenroom_contracts.errors import Forbidden
from greenroom_contracts.evaluator.definitions import MAX_GOLDENS, Golden
from greenroom_contracts.evaluator.results import Result, Saved
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Edit, Id, Page, Paged


class PlanTooLow(Forbidden):
    """On the Free plan golden questions are kept, but are not added and neither run nor gate."""

    code = "plan_too_low"


class SavedGolden(Golden, Saved): ...


class AddGolden(Operation[SavedGolden], Golden):
    """Add a golden question."""

    subject = "evaluator.add_golden"
    route = Route("POST", "/goldens", Role.ADMIN, status=201)


class PutGolden(Operation[SavedGolden], Golden, Edit):
    """Create or replace a golden question, under an id of your own."""

    subject = "evaluator.put_golden"
    route = Route("PUT", "/goldens/{id}", Role.ADMIN)

    id: Id


class GetGolden(Operation[SavedGolden]):
    """Read a golden question, with its last result."""

    subject = "evaluator.get_golden"
    route = Route("GET", "/goldens/{id}", Role.ADMIN)

    id: Id


class DeleteGolden(Operation[Done], Edit):
    """Delete a golden question."""

    subject = "evaluator.delete_golden"
    route = Route("DELETE", "/goldens/{id}", Role.ADMIN)

    id: Id


class ListGoldens(Operation[Page[SavedGolden]], Paged):
    """List the golden questions, in the order in which they were added."""

    subject = "evaluator.list_goldens"
    route = Route("GET", "/goldens", Role.ADMIN)

    limit: int = Field(MAX_GOLDENS, ge=1, le=200)


class ListGoldenResults(Operation[Page[Result]], Paged):
    """Read the run history of a golden question, the latest first."""

    subject = "evaluator.list_golden_results"
    route = Route("GET", "/goldens/{id}/results", Role.ADMIN)

    id: Id
