"""Scenarios: a visitor's turns, with checks on each reply."""

from greenroom_contracts.callers import Role
from greenroom_contracts.evaluator.definitions import Scenario
from greenroom_contracts.evaluator.results import Result, Saved
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, Edit, Id, Page, Paged


class SavedScenario(Scenario, Saved): ...


class AddScenario(Operation[SavedScenario], Scenario):
    """Add a scenario."""

    subject = "evaluator.add_scenario"
    route = Route("POST", "/scenarios", Role.ADMIN, status=201)


class PutScenario(Operation[SavedScenario], Scenario, Edit):
    """Create or replace a scenario, under an id of your own. This is also how a draft is saved."""

    subject = "evaluator.put_scenario"
    route = Route("PUT", "/scenarios/{id}", Role.ADMIN)

    id: Id


class GetScenario(Operation[SavedScenario]):
    """Read a scenario, with its last result."""

    subject = "evaluator.get_scenario"
    route = Route("GET", "/scenarios/{id}", Role.ADMIN)

    id: Id


class DeleteScenario(Operation[Done], Edit):
    """Delete a scenario."""

    subject = "evaluator.delete_scenario"
    route = Route("DELETE", "/scenarios/{id}", Role.ADMIN)

    id: Id


class ListScenarios(Operation[Page[SavedScenario]], Paged):
    """List the scenarios and their drafts, in the order in which they were added."""

    subject = "evaluator.list_scenarios"
    route = Route("GET", "/scenarios", Role.ADMIN)


class ListScenarioResults(Operation[Page[Result]], Paged):
    """Read the run history of a scenario, the latest first."""

    subject = "evaluator.list_scenario_results"
    route = Route("GET", "/scenarios/{id}/results", Role.ADMIN)

    id: Id


class DraftScenario(Operation[SavedScenario]):
    """Save a conversation as a draft scenario: up to 8 visitor messages, without personal details.

    Its only checks mirror what happened, right or wrong: hand-offs and actions. No reply is copied.
    """

    subject = "evaluator.draft_scenario"
    route = Route("POST", "/conversations/{id}/scenario-draft", Role.ADMIN, status=201)

    id: Id
