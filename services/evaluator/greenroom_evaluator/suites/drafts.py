"""A conversation saved as a draft scenario."""

import asyncio
from dataclasses import dataclass, field

from greenroom_chassis.features import Feature, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.conversations import GetTranscript, Message, Transcript
from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.errors import Conflict
from greenroom_contracts.evaluator.definitions import MAX_TURNS, Scenario, ScenarioTurn
from greenroom_contracts.evaluator.scenarios import DraftScenario, SavedScenario
from greenroom_evaluator.scrubbing import Known, scrub
from greenroom_evaluator.suites.checks import actions_called
from greenroom_evaluator.suites.kinds import Scenarios
from greenroom_evaluator.suites.known import known_of

NAME_CHARACTERS, MESSAGE_CHARACTERS = 60, 4000


@dataclass
class Exchange:
    message: str
    replies: list[Reply] = field(default_factory=list)


class Drafts(Feature):
    def __init__(self, service: Service, scenarios: Scenarios) -> None:
        super().__init__(service)
        self._scenarios = scenarios

    @handles
    async def draft(self, caller: Caller, request: DraftScenario) -> SavedScenario:
        transcript = await self.bus.ask(caller, GetTranscript(id=request.id))
        exchanges = _exchanges(transcript.messages)[:MAX_TURNS]
        if not exchanges:
            raise Conflict("The visitor has said nothing in this conversation, so there is nothing to test.")
        known = await known_of(self.bus, caller, transcript.customer_id, [each.message for each in exchanges])
        return await self._scenarios.save(
            caller, await asyncio.to_thread(_draft, transcript, exchanges, known)
        )


def _exchanges(messages: list[Message]) -> list[Exchange]:
    exchanges: list[Exchange] = []
    for message in messages:
        if message.author == "customer":
            exchanges.append(Exchange(message.text))
        elif exchanges and message.reply:
            exchanges[-1].replies.append(message.reply)
    return exchanges


def _draft(transcript: Transcript, exchanges: list[Exchange], known: Known) -> Scenario:
    turns = [_mirrored(exchange, known) for exchange in exchanges]
    opening = " ".join(turns[0].message.split())
    name = opening if len(opening) <= NAME_CHARACTERS else f"{opening[:NAME_CHARACTERS]}…"
    return Scenario(name=name, turns=turns, draft=True, customer_id=transcript.customer_id)


def _mirrored(exchange: Exchange, known: Known) -> ScenarioTurn:
    handed_off = any(
        reply.outcome == "handed_off" and reply.reason != "with_person" for reply in exchange.replies
    )
    actions = [name for reply in exchange.replies for name in actions_called(reply)]
    return ScenarioTurn(
        message=scrub(exchange.message, known)[:MESSAGE_CHARACTERS],
        hands_off=handed_off or None,
        calls=actions[-1] if actions else None,  # the last is the one that the others led up to
    )
