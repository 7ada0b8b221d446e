"""A turn: from the customer's unanswered messages to the one reply that they get."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, atomic, every
from greenroom_chassis.models import Use
from greenroom_chassis.service import Service
from greenroom_chat.actions.consent import decision_in
from greenroom_chat.actions.toolbox import Toolboxes
from greenroom_chat.actions.wording import in_chinese, say
from greenroom_chat.analytics.tallies import Tallies
from greenroom_chat.conversations.confirmations import Confirmations
from greenroom_chat.conversations.delivery import for_customer, for_test_chat, hand_off
from greenroom_chat.conversations.quota import Quota
from greenroom_chat.conversations.serving import serving_request
from greenroom_chat.conversations.shelf import LOST_AFTER, Shelf
from greenroom_chat.conversations.state import StoredConversation
from greenroom_chat.history import QuestionHistory
from greenroom_chat.replies.pipeline import Answered, Pipeline
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import Reply, Situation
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.config.usage import BudgetKeptForCustomers
from greenroom_contracts.config.workspaces import Serving
from greenroom_contracts.errors import Unavailable

REPLY_SECONDS = 110  # under LOST_AFTER, so that a slow turn is never taken for a lost one
WAIT_SECONDS = 170
SWEPT_AT_ONCE = 20
SECOND_TRY_AFTER_SECONDS = 1

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attempt:
    reply: Reply
    by_pipeline: bool = False
    cost: float = 0


class Turns(Feature):
    def __init__(
        self,
        service: Service,
        shelf: Shelf,
        pipeline: Pipeline,
        history: QuestionHistory,
        toolboxes: Toolboxes,
        confirmations: Confirmations,
        tallies: Tallies,
    ) -> None:
        super().__init__(service)
        self._shelf = shelf
        self._pipeline = pipeline
        self._history = history
        self._toolboxes = toolboxes
        self._confirmations = confirmations
        self._tallies = tallies
        self._quota = Quota(service)

    async def see_through(self, conversation: StoredConversation, number: int) -> StoredConversation:
        """The conversation, once this message has its reply or a person has it.

        Of a burst, the last message's request answers all and the others wait for it.
        """
        started = now()
        while number in conversation.owed + conversation.acting_for:
            waited = (now() - started).total_seconds()
            if waited > WAIT_SECONDS:
                raise Unavailable("The message is saved, and its reply will appear in the conversation.")
            if conversation.owed[-1:] != [number]:
                await asyncio.sleep(min(0.02 + waited / 20, 1))
            elif answered := await self._answer(conversation):
                conversation = answered
                continue
            conversation = await self._shelf.get(conversation.workspace, {"id": conversation.id})
        return conversation

    @every(seconds=2)
    async def answer_the_lost(self) -> None:
        """Finish the turns of a process that died."""
        everywhere = self._shelf.conversations.everywhere()
        lost: list[Awaitable[object]] = []
        while len(lost) < SWEPT_AT_ONCE and (
            found := await everywhere.update(
                {"due_at": {"$lt": now()}}, {"$set": {"due_at": now() + LOST_AFTER}}
            )
        ):
            if found.owed:
                lost.append(self._answer(found))
            else:
                await everywhere.update_all(
                    {"workspace": found.workspace, "id": found.id, "revision": found.revision},
                    {"$set": {"due_at": None}},
                )
        await asyncio.gather(*lost)

    async def _answer(self, conversation: StoredConversation) -> StoredConversation | None:
        """None, and the reply is dropped, if a newer message or a person came first."""
        situation, caller = conversation.situation(), Caller.system(conversation.workspace)
        decision = decision_in(situation.question)
        if decision and conversation.acting_for and not conversation.offer:  # a second "yes"
            waiting = conversation.acting_for + conversation.owed
            return await self._shelf.save(conversation, conversation.settling().but(acting_for=waiting))
        try:
            serving = await _twice(lambda: self.bus.ask(caller, serving_request(conversation)))
        except Unavailable:
            outage = Attempt(hand_off("outage", situation))
            return await self._deliver(conversation, conversation, situation, outage, WorkspaceSettings())
        current = conversation.but(version=serving.version)
        if (
            conversation.offer
            and decision is not None
            and not conversation.withdrawn
            and not conversation.test
        ):
            if decision:
                return await self._confirmations.confirm(conversation, current, serving)
            declined = Reply(outcome="answered", text=say("declined", in_chinese(situation)))
            return await self._shelf.save(conversation, current.replying(declined))
        attempt = await self._attempt(caller, conversation, situation, serving)
        return await self._deliver(conversation, current, situation, attempt, serving.settings)

    async def _attempt(
        self, caller: Caller, conversation: StoredConversation, situation: Situation, serving: Serving
    ) -> Attempt:
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                if conversation.test:
                    serving.budget.require_room_for_tests()
                elif withheld := await self._withheld(conversation, situation, serving):
                    return Attempt(withheld)
                use: Use = "test_chat" if conversation.test else "customer"
                made = await _twice(lambda: self._make(caller, situation, serving, use))
                return Attempt(made.reply, by_pipeline=True, cost=serving.settings.spend.cost_of(made.usage))
        except BudgetKeptForCustomers:
            return Attempt(hand_off("spend_cap", situation))
        except (Unavailable, TimeoutError) as outage:
            log.warning("A conversation goes to a person, after an outage: %r", outage)
        except Exception:
            log.exception("A conversation goes to a person, because its reply failed")
        return Attempt(hand_off("outage", situation))

    async def _make(self, caller: Caller, situation: Situation, serving: Serving, use: Use) -> Answered:
        configuration = await self._pipeline.configuration(caller, serving.configuration)
        toolbox = await self._toolboxes.open(
            caller, situation, serving.settings, configuration, test_chat=use == "test_chat"
        )
        return await self._pipeline.answer(
            caller, situation, serving.configuration, serving.settings, toolbox, use
        )

    async def _withheld(
        self, conversation: StoredConversation, situation: Situation, serving: Serving
    ) -> Reply | None:
        """The hand-offs that are due before any model is called."""
        settings = serving.settings
        if conversation.withdrawn:
            return hand_off("version_withdrawn", situation)
        if serving.budget.exhausted:
            return hand_off("spend_cap", situation)
        if any(each.autonomy == "R0" for each in settings.question_types):
            kind = await self._pipeline.question_type(situation, settings)
            if settings.autonomy_of(kind) == "R0":
                return hand_off("autonomy", situation).model_copy(update={"question_type": kind})
        if conversation.counted or await self._quota.admits(
            conversation.workspace, conversation.id, serving.plan
        ):
            return None
        return hand_off("plan_quota", situation)

    @atomic
    async def _save(
        self,
        before: StoredConversation,
        after: StoredConversation,
        situation: Situation,
        attempt: Attempt,
        shown: Reply,
    ) -> StoredConversation | None:
        """One step, so that the gate and the analytics know of every reply that a customer saw."""
        saved = await self._shelf.save(before, after)
        counted, seen = before.but(version=after.version), shown if saved else None
        await self._tallies.count_turn(counted, situation, attempt.reply, seen, attempt.cost)
        if saved and attempt.by_pipeline:
            await self._history.record(before.workspace, before.id, situation, attempt.reply)
        return saved

    async def _deliver(
        self,
        before: StoredConversation,
        current: StoredConversation,
        situation: Situation,
        attempt: Attempt,
        settings: WorkspaceSettings,
    ) -> StoredConversation | None:
        if before.test:
            return await self._shelf.save(before, current.replying(for_test_chat(attempt.reply, situation)))
        delivery = for_customer(attempt.reply, situation, settings)
        after = current.replying(delivery.shown).but(
            draft=delivery.draft, counted=before.counted or attempt.by_pipeline
        )
        return await self._save(before, after, situation, attempt, delivery.shown)


async def _twice(read: Callable[[], Awaitable[T]]) -> T:
    """A hand-off is for good, and a process that died mid-request usually has a twin that is well."""
    try:
        return await read()
    except Unavailable:
        await asyncio.sleep(SECOND_TRY_AFTER_SECONDS)
        return await read()
