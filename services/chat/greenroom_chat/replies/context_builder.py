"""The steps before an answer: consent, guardrails, question type, search and the shortlist of skills."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from greenroom_chassis.embedding import Embedder
from greenroom_chassis.models import Use, Workload
from greenroom_chat.actions.accounts import Account, Accounts
from greenroom_chat.actions.consent import consent_in
from greenroom_chat.actions.custom import CustomActions
from greenroom_chat.actions.run_reads import RunReads
from greenroom_chat.actions.scope import ActionScope
from greenroom_chat.actions.toolbox import Toolbox
from greenroom_chat.guardrails import broken_rule
from greenroom_chat.messages.small_talk import asks_for_person
from greenroom_chat.messages.texts import say
from greenroom_chat.messages.yes_no import answers_offer
from greenroom_chat.replies.classify import shortlist, type_of
from greenroom_chat.replies.configurations import Configurations
from greenroom_chat.replies.context import ReplyContext
from greenroom_chat.replies.searches import Searches
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import Reply, Situation, Source
from greenroom_contracts.config.configurations import BUILT_IN, policy_keys
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.knowledge.search import Passage

EARLIER_TURNS = 16


@dataclass
class ContextBuilder:
    _configurations: Configurations
    _searches: Searches
    _embedder: Embedder | None
    _accounts: Accounts
    _reads: RunReads
    _custom_actions: CustomActions
    _workload: Workload

    async def build(
        self,
        caller: Caller,
        configuration_id: str,
        settings: WorkspaceSettings,
        situations: Sequence[Situation],
        use: Use,
        run: str | None = None,
    ) -> list[ReplyContext]:
        configuration = await self._configurations.get(caller, configuration_id)
        questions = [_with_recent_turns(each) for each in situations if not answers_offer(each)]
        # Search comes first: in one process, it leaves the questions' vectors in the embedder's cache.
        found = iter(await self._searches.find(caller, configuration.snapshot, questions))
        contexts = []
        for situation in situations:
            if use == "test":
                await self._workload.before_test_step()
            account = await self._account(caller.workspace, situation, settings, run)
            scope = ActionScope(
                caller.workspace, situation, settings, configuration, account, use != "customer", run
            )
            context = ReplyContext(_with_recent_turns(situation), Toolbox(scope, self._custom_actions))
            if consent := consent_in(scope):
                contexts.append(replace(context, fixed_reply=consent.reply, accepted=consent.accepted))
            else:
                contexts.append(await self._for_question(context, next(found)))
        return contexts

    async def _account(
        self, workspace: str, situation: Situation, settings: WorkspaceSettings, run: str | None
    ) -> Account:
        if not (situation.customer_id and (settings.actions.order_lookup or settings.actions.refund.enabled)):
            return Account()
        read = partial(self._accounts.of, workspace, situation.customer_id)
        return await self._reads.once(workspace, run, situation.customer_id, Account, read)

    async def _for_question(self, context: ReplyContext, found: list[Passage]) -> ReplyContext:
        situation, settings = context.situation, context.toolbox.scope.settings
        question_type = await type_of(situation, settings.question_types, self._embedder)
        context = replace(context, question_type=question_type)
        rule = await broken_rule(situation.question, settings.guardrails, self._embedder)
        # However rudely somebody asks for a person, they get one.
        if rule != "override_attempt" and asks_for_person(situation.question):
            return replace(context, fixed_reply=Reply.hand_off("asked_for_person"))
        if rule:
            return replace(
                context, fixed_reply=Reply(outcome="declined", reason=rule, text=say(rule, situation))
            )
        return await self._with_sources(context, question_type, found)

    async def _with_sources(
        self, context: ReplyContext, question_type: str, found: list[Passage]
    ) -> ReplyContext:
        configuration = context.toolbox.scope.configuration
        fill = configuration.fill
        passages = [Source.of(each, title=fill(each.title), text=fill(each.text)) for each in found]
        policies_in: dict[Source | str, set[str]] = {
            passage: policy_keys(f"{raw.title} {raw.text}")
            for passage, raw in zip(passages, found, strict=True)
        }
        # Any edit can swap two near ties. A responder reads them all, so a fixed order saves a new call.
        passages[1:] = sorted(passages[1:], key=lambda each: (each.entry_id, each.text))
        context = replace(context, passages=passages, policies_in=policies_in)
        if (model := self._configurations.model_of(configuration)) == BUILT_IN:
            return context  # it follows no skill and no profile

        offered = await shortlist(context.situation, question_type, configuration.skills, self._embedder)
        policies_in |= {each.id: policy_keys(f"{each.when_to_use} {each.instructions}") for each in offered}
        skills = [
            each.model_copy(
                update={"when_to_use": fill(each.when_to_use), "instructions": fill(each.instructions)}
            )
            for each in offered
        ]
        return replace(
            context, model=model, profile=configuration.profile, skills=skills, policies_in=policies_in
        )


def _with_recent_turns(situation: Situation) -> Situation:
    return situation.model_copy(update={"history": situation.history[-EARLIER_TURNS:]})
