"""Answer tests: one question, and whether the AI must answer, hand off or decline."""

from greenroom_contracts.callers import Role
from greenroom_contracts.evaluator.definitions import AnswerTest
from greenroom_contracts.evaluator.results import Result, Saved
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Edit, Id, Page, Paged


class SavedAnswerTest(AnswerTest, Saved): ...


class AddAnswerTest(Operation[SavedAnswerTest], AnswerTest):
    """Add an answer test."""

    subject = "evaluator.add_answer_test"
    route = Route("POST", "/answer-tests", Role.ADMIN, status=201)


class PutAnswerTest(Operation[SavedAnswerTest], AnswerTest, Edit):
    """Create or replace an answer test, under an id of your own."""

    subject = "evaluator.put_answer_test"
    route = Route("PUT", "/answer-tests/{id}", Role.ADMIN)

    id: Id


class GetAnswerTest(Operation[SavedAnswerTest]):
    """Read an answer test, with its last result."""

    subject = "evaluator.get_answer_test"
    route = Route("GET", "/answer-tests/{id}", Role.ADMIN)

    id: Id


class DeleteAnswerTest(Operation[Done], Edit):
    """Delete an answer test."""

    subject = "evaluator.delete_answer_test"
    route = Route("DELETE", "/answer-tests/{id}", Role.ADMIN)

    id: Id


class ListAnswerTests(Operation[Page[SavedAnswerTest]], Paged):
    """List the answer tests, in the order in which they were added."""

    subject = "evaluator.list_answer_tests"
    route = Route("GET", "/answer-tests", Role.ADMIN)


class ListAnswerTestResults(Operation[Page[Result]], Paged):
    """Read the run history of an answer test, the latest first."""

    subject = "evaluator.list_answer_test_results"
    route = Route("GET", "/answer-tests/{id}/results", Role.ADMIN)

    id: Id
