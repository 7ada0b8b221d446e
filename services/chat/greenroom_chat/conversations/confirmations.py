"""From a customer's "yes" to the shop's answer. This is the only code that makes a write happen."""

import asyncio
from datetime import timedelta

from greenroom_chassis.clock import now
from greenroom_chassis.features import Feature, atomic, every, handles
from greenroom_chassis.service import Service
from greenroom_chat.actions.ledger import StoredWrite, open_ledger
from greenroom_chat.actions.sending import Action, Sender
from greenroom_chat.actions.wording import in_chinese, say
from greenroom_chat.conversations import outcomes, views
from greenroom_chat.conversations.delivery import hand_off, with_hours
from greenroom_chat.conversations.serving import serving_request
from greenroom_chat.conversations.shelf import Shelf
from greenroom_chat.conversations.state import StoredConversation
from greenroom_chat.replies.pipeline import Pipeline
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.actions import ListWrites, Write, WriteStatus
from greenroom_contracts.chat.conversations import Transcript
from greenroom_contracts.chat.inbox import DecideApproval
from greenroom_contracts.config.settings import WorkingHours
from greenroom_contracts.config.workspaces import GetSettings, Serving
from greenroom_contracts.errors import Conflict, NotFound
from greenroom_contracts.values import Page

SENDER_DEAD_AFTER = timedelta(seconds=60)
SWEPT_AT_ONCE = 20


class Confirmations(Feature):
    def __init__(self, service: Service, shelf: Shelf, pipeline: Pipeline) -> None:
        super().__init__(service)
        self._shelf = shelf
        self._pipeline = pipeline
        self._ledger = open_ledger(service)
        self._sender = Sender(service)

    async def confirm(
        self, before: StoredConversation, current: StoredConversation, serving: Serving
    ) -> StoredConversation | None:
        """None if the conversation moved on first, as when a second click got there."""
        offer, situation, settings = before.offer, before.situation(), serving.settings
        assert offer
        write = StoredWrite(
            id=offer.id,
            workspace=before.workspace,
            conversation_id=before.id,
            customer_id=before.customer_id,
            name=offer.call.name,
            arguments=offer.call.arguments,
            status="sending",
            confirmed_at=now(),
            refunds_order=offer.call.arguments["order_id"] if offer.call.name == "refund" else None,
            due_at=now() + SENDER_DEAD_AFTER,
        )
        allowed = offer.by_staff or settings.autonomy_of(offer.question_type or "") == "R3"
        if not allowed or not (action := await self._vet(write, serving)):
            refusal = hand_off("action_failed", situation, say("failed", in_chinese(situation)))
            return await self._shelf.save(
                before, current.replying(with_hours(refusal, situation, settings.hours))
            )
        write = write.model_copy(update={"url": action.url})
        if action.needs_approval:
            expires_at = now() + timedelta(minutes=settings.actions.approval_minutes)
            write = write.model_copy(update={"status": "awaiting_approval", "due_at": expires_at})
        saved = await self._enter(write, before, current, settings.hours)
        if saved and set(before.owed) <= set(saved.acting_for):
            return await self._carry_out(write, settings.hours)
        return saved

    @handles
    async def decide(self, caller: Caller, request: DecideApproval) -> Transcript:
        conversation = await self._shelf.get(caller.workspace, {"id": request.id, "test": False})
        where = {"id": request.approval_id, "conversation_id": request.id}
        if not (write := await self._ledger.of(caller.workspace).get(where)):
            raise NotFound("This conversation has no such approval.")
        serving = await self.bus.ask(Caller.system(caller.workspace), serving_request(conversation))
        action = await self._vet(write, serving) if request.approve else None
        hours = serving.settings.hours
        if action:
            conversation = await self._carry_out(await self._approve(caller, write, action.url or ""), hours)
        else:
            conversation = await self._turn_down(caller, write, request.approve, hours)
        return views.transcript(caller, conversation)

    @handles
    async def list_writes(self, caller: Caller, request: ListWrites) -> Page[Write]:
        page = await self._ledger.of(caller.workspace).page(request, sort="-confirmed_at -id")
        return Page(items=[Write.of(write) for write in page.items], next=page.next)

    @every(seconds=2)
    async def sweep(self) -> None:
        """Expire approvals, and send again what a dead process may not have sent."""
        due = await self._ledger.everywhere().find({"due_at": {"$lt": now()}}, limit=SWEPT_AT_ONCE)
        await asyncio.gather(*map(self._follow_up, due))

    async def _follow_up(self, write: StoredWrite) -> None:
        hours = (await self.bus.ask(Caller.system(write.workspace), GetSettings())).hours
        unmoved = {"id": write.id, "due_at": write.due_at}
        if write.status == "awaiting_approval":
            await self._finish(write, "expired", "", hours)
        elif await self._ledger.of(write.workspace).update(
            unmoved, {"$set": {"due_at": now() + SENDER_DEAD_AFTER}}
        ):
            await self._carry_out(write, hours, resumed=True)

    async def _vet(self, write: StoredWrite, serving: Serving) -> Action | None:
        configuration = await self._pipeline.configuration(
            Caller.system(write.workspace), serving.configuration
        )
        return await self._sender.vet(write, serving.settings.actions, configuration)

    @atomic
    async def _enter(
        self, write: StoredWrite, before: StoredConversation, current: StoredConversation, hours: WorkingHours
    ) -> StoredConversation | None:
        """Closing the offer and entering the write are one step, so an offer makes at most one."""
        ledger, situation = self._ledger.of(write.workspace), before.situation()
        if write.refunds_order and await ledger.count({"refunds_order": write.refunds_order}):
            why = say("already_refunded", in_chinese(situation), order_id=write.refunds_order)
            refusal = with_hours(hand_off("needs_person", situation, why), situation, hours)
            return await self._shelf.save(before, current.replying(refusal))
        if saved := await self._shelf.save(before, outcomes.confirmed(current, write, hours)):
            await ledger.insert(write)
        return saved

    @atomic
    async def _approve(self, caller: Caller, write: StoredWrite, url: str) -> StoredWrite:
        sending = {"status": "sending", "url": url, "due_at": now() + SENDER_DEAD_AFTER}
        approved = await self._decided(caller, write, "action.approved", sending)
        await self._shelf.change(
            write.workspace, {"id": write.conversation_id}, lambda it: it.but(approval=None)
        )
        return approved

    @atomic
    async def _turn_down(
        self, caller: Caller, write: StoredWrite, wanted: bool, hours: WorkingHours
    ) -> StoredConversation:
        await self._decided(caller, write, "action.approved" if wanted else "action.rejected", {})
        if wanted:
            return await self._finish(write, "failed", "The order or the settings no longer allow it.", hours)
        return await self._finish(write, "rejected", "", hours)

    async def _decided(
        self, caller: Caller, write: StoredWrite, act: str, changes: dict[str, object]
    ) -> StoredWrite:
        undecided = {"id": write.id, "status": "awaiting_approval", "due_at": {"$gt": now()}}
        update = {"$set": {"decided_by": caller.actor, "decided_by_id": caller.actor_id, **changes}}
        if not (decided := await self._ledger.of(write.workspace).update(undecided, update)):
            raise Conflict("This approval has been decided already, or has expired.")
        await self.outbox.audit(caller, act, write.id, write.name)
        return decided

    async def _carry_out(
        self, write: StoredWrite, hours: WorkingHours, *, resumed: bool = False
    ) -> StoredConversation:
        status, detail = await self._sender.send(write, maybe_sent=resumed)
        return await self._finish(write, status, detail, hours)

    @atomic
    async def _finish(
        self, write: StoredWrite, status: WriteStatus, detail: str, hours: WorkingHours
    ) -> StoredConversation:
        released = {} if status in ("done", "unknown") else {"refunds_order": None}
        finished = await self._ledger.of(write.workspace).update(
            {"id": write.id, "status": write.status},
            {"$set": {"status": status, "detail": detail, "due_at": None, **released}},
        )
        _, conversation = await self._shelf.change(
            write.workspace,
            {"id": write.conversation_id},
            lambda it: outcomes.finished(it, finished, hours) if finished else it,
        )
        return conversation
