"""The actions of one turn. Reads run here; a write can only be offered, so no reply can ever cause one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.collections import expiry_index, index
from greenroom_chassis.memo import Memo
from greenroom_chassis.service import Service
from greenroom_chat.actions import wording
from greenroom_chat.actions.accounts import Account, Accounts
from greenroom_chat.actions.consent import decision_in
from greenroom_chat.actions.endpoint import ShopEndpoints
from greenroom_chat.actions.intents import Intent, intent_of
from greenroom_chat.actions.refunds import RefundTerms, exact, obstacle_to, remainder
from greenroom_chat.actions.tools import REFUND, Tool, tools_for
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import ActionCall, Reply, Situation
from greenroom_contracts.config.configurations import Configuration
from greenroom_contracts.config.settings import HttpAction, WorkspaceSettings
from greenroom_contracts.errors import Problem
from greenroom_contracts.values import Model, content_hash

M = TypeVar("M", bound=Model)

LISTED_ORDERS = 10
ABOUT_THE_ARGUMENTS = {400, 404, 409, 410, 422}  # statuses with which a working endpoint refuses a read


class Remembered(Model):
    key: str
    json_text: str
    at: datetime


class Toolboxes:
    def __init__(self, service: Service) -> None:
        self.accounts = Accounts(service)
        self.endpoints = ShopEndpoints(service)
        self._reads = service.collection(
            "run_reads", Remembered, index("key", unique=True), expiry_index("at", 24 * 3600)
        )
        self._recent: Memo[Remembered | None] = Memo(500)

    async def open(
        self,
        caller: Caller,
        situation: Situation,
        settings: WorkspaceSettings,
        configuration: Configuration,
        run: str | None = None,
        *,
        test_chat: bool = False,
    ) -> "Toolbox":
        account, customer_id = Account(), situation.customer_id
        if customer_id and (settings.actions.order_lookup or settings.actions.refund.enabled):
            account = await self.once(
                caller.workspace,
                run,
                customer_id,
                Account,
                lambda: self.accounts.of(caller.workspace, customer_id),
            )
        return Toolbox(
            self, caller.workspace, situation, settings, configuration, run, test_chat or bool(run), account
        )

    async def forget_reads(self, workspace: str) -> None:
        await self._reads.of(workspace).delete({})

    async def once(
        self, workspace: str, run: str | None, what: object, kind: type[M], read: Callable[[], Awaitable[M]]
    ) -> M:
        """Within a run the first result stands, for both versions and in every process."""
        if run is None:
            return await read()
        reads, where = self._reads.of(workspace), {"key": content_hash(workspace, run, what)}

        async def remember() -> Remembered | None:
            if found := await reads.get(where):
                return found
            first = {"json_text": (await read()).model_dump_json(), "at": now()}
            return await reads.update(where, {"$setOnInsert": first}, upsert=True)

        remembered = await self._recent.get(where["key"], remember)
        assert remembered
        return kind.model_validate_json(remembered.json_text)


@dataclass
class Toolbox:
    _shared: Toolboxes
    _workspace: str
    _situation: Situation
    _settings: WorkspaceSettings
    _configuration: Configuration
    _run: str | None
    _is_test: bool
    _account: Account

    @cached_property
    def tools(self) -> list[Tool]:
        return tools_for(self._settings.actions, signed_in=bool(self._situation.customer_id))

    @property
    def policy_keys(self) -> set[str]:
        """The policy numbers that can change a result."""
        keys = self._settings.actions.refund.policy_keys if REFUND in self.tools else set()
        return keys & self._configuration.policy_values.keys()

    @property
    def fingerprint(self) -> str:
        values = {key: self._configuration.policy_values[key] for key in self.policy_keys}
        return content_hash(self.tools, values)

    async def call(self, name: str, arguments: dict[str, Any]) -> ActionCall:
        tool = next((tool for tool in self.tools if tool.name == name), None)
        if fault := tool.fault_in(arguments) if tool else "There is no such action for this customer.":
            return ActionCall(name=name[:100], status="refused", result=fault[:500])
        if name == "order_lookup":
            return self._look_up(arguments.get("order_id"))
        if name == "refund":
            amount = arguments.get("amount")
            return self._offer_refund(arguments["order_id"], None if amount is None else exact(amount))
        action = next(each for each in self._settings.actions.custom if each.name == name and each.enabled)
        if await self._names_somebody_else(arguments):
            return ActionCall(name=name, arguments=arguments, status="refused", result=self._say("not_found"))
        if action.writes:
            offer = wording.say_of_action("offered", name, arguments, self._chinese, action.description)
            return ActionCall(name=name, arguments=arguments, status="offered", result=offer)
        what = (self._situation.customer_id, name, arguments)
        return await self._shared.once(
            self._workspace, self._run, what, ActionCall, lambda: self._read(action, arguments)
        )

    def offer_reply(self) -> Reply | None:
        """For a plain yes or no to the last offer. A real customer's yes is taken before the pipeline."""
        offer = self._situation.offer
        if offer is None or (accepted := decision_in(self._situation.question)) is None:
            return None
        if not accepted:
            return Reply(outcome="answered", text=self._say("declined"))
        done = wording.say_of_action("done", offer.name, offer.arguments, self._chinese)
        call = offer.model_copy(update={"status": "simulated", "result": done})
        return Reply(outcome="answered", text=f"{done} {self._say('simulated')}", actions=[call])

    def refund_reply(self, call: ActionCall) -> Reply | None:
        """For a refund of one of the customer's orders: its very terms to confirm, or else a person."""
        if call.name != "refund" or not self._account.order(call.arguments.get("order_id", "")):
            return None
        told = Reply(
            outcome="answered", text=call.result, actions=[call], question_type=self._type_of("refund")
        )
        if call.status == "offered":
            return told
        return told.model_copy(update={"outcome": "handed_off", "reason": "needs_person"})

    def builtin_reply(self) -> Reply | None:
        """The built-in responder's reply to a request about an order. None: it is no such request."""
        enabled = self._settings.actions.enabled_names
        intent = intent_of(self._situation, self._account.orders) if enabled else None
        if intent is None or intent.action not in enabled or not (intent.orders or intent.by_number):
            return None
        return self._act_on(intent).model_copy(update={"question_type": self._type_of(intent.action)})

    def _type_of(self, action: str) -> str | None:
        """An action tells the type, and so the autonomy that applies, better than the message's wording."""
        kind = "return_and_refund" if action == "refund" else "order"
        return kind if any(each.id == kind for each in self._settings.question_types) else None

    def _act_on(self, intent: Intent) -> Reply:
        if not self._situation.customer_id:
            return Reply(outcome="handed_off", reason="needs_person", text=self._say("anonymous"))
        if not intent.orders:
            call = ActionCall(name=intent.action, status="refused", result=self._say("not_found"))
            return Reply(outcome="handed_off", reason="needs_person", text=call.result, actions=[call])
        if intent.orders[1:]:
            listed = "\n".join(
                wording.outline(order, self._chinese) for order in intent.orders[:LISTED_ORDERS]
            )
            which = self._say("which_to_refund" if intent.action == "refund" else "which_to_look_up")
            call = ActionCall(name="order_lookup", status="done", result=listed)
            return Reply(outcome="asked_back", text=f"{which}\n\n{listed}", actions=[call])
        [order] = intent.orders
        if intent.action == "order_lookup":
            call = self._look_up(order.id)
        else:
            call = self._offer_refund(order.id, intent.amount_of(order))
        return self.refund_reply(call) or Reply(outcome="answered", text=call.result, actions=[call])

    def _look_up(self, order_id: str | None) -> ActionCall:
        orders = self._account.orders[:LISTED_ORDERS]
        if not order_id:
            listed = "\n\n".join(wording.describe(order, self._chinese) for order in orders)
            return ActionCall(name="order_lookup", status="done", result=listed or self._say("no_orders"))
        order = self._account.order(order_id)
        result = wording.describe(order, self._chinese) if order else self._say("not_found")
        status = "done" if order else "refused"
        return ActionCall(name="order_lookup", arguments={"order_id": order_id}, status=status, result=result)

    def _offer_refund(self, order_id: str, amount: Decimal | None) -> ActionCall:
        if (order := self._account.order(order_id)) is None:
            asked = {"order_id": order_id}
            return ActionCall(name="refund", arguments=asked, status="refused", result=self._say("not_found"))
        amount = remainder(order) if amount is None else amount
        terms = RefundTerms.of(self._settings.actions.refund, self._configuration)
        if obstacle := obstacle_to(amount, order, self._account, terms, now()):
            why = self._say(obstacle, order_id=order.id)
            return ActionCall(name="refund", arguments={"order_id": order.id}, status="refused", result=why)
        arguments = {"order_id": order.id, "amount": float(amount), "currency": order.currency}
        offer = wording.say_of_action("offered", "refund", arguments, self._chinese)
        return ActionCall(name="refund", arguments=arguments, status="offered", result=offer)

    async def _names_somebody_else(self, arguments: dict[str, Any]) -> bool:
        customer_id = self._situation.customer_id
        if "customer_id" in arguments and str(arguments["customer_id"]) != customer_id:
            return True
        return "order_id" in arguments and await self._shared.accounts.is_somebody_elses(
            self._workspace, customer_id, str(arguments["order_id"])
        )

    async def _read(self, action: HttpAction, arguments: dict[str, Any]) -> ActionCall:
        fields: dict[str, Any] = {
            "action": action.name,
            "arguments": arguments,
            "customer_id": self._situation.customer_id,
        }
        fields["test"] = self._is_test
        try:
            reply = await self._shared.endpoints.post(self._workspace, action.url, new_id("read"), fields)
        except Problem as problem:
            return ActionCall(
                name=action.name, arguments=arguments, status="failed", result=problem.detail, outage=True
            )
        result = reply.body.decode(errors="replace") if reply.ok else f"The shop answered {reply.status}."
        status = "done" if reply.ok else "failed"
        outage = not reply.ok and reply.status not in ABOUT_THE_ARGUMENTS
        return ActionCall(name=action.name, arguments=arguments, status=status, result=result, outage=outage)

    @cached_property
    def _chinese(self) -> bool:
        return wording.in_chinese(self._situation)

    def _say(self, key: str, **values: Any) -> str:
        return wording.say(key, self._chinese, **values)
