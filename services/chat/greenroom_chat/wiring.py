"""The chat service, put together."""

from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.models import open_models
from greenroom_chassis.right_of_way import RightOfWay
from greenroom_chassis.service import Service
from greenroom_chat import migrations
from greenroom_chat.actions.accounts import Accounts
from greenroom_chat.actions.custom import CustomActions
from greenroom_chat.actions.endpoint import ShopEndpoints
from greenroom_chat.actions.run_reads import RunReads
from greenroom_chat.analytics.counters import Counters
from greenroom_chat.analytics.handlers import AnalyticsHandlers
from greenroom_chat.builtin.responder import BuiltInResponder
from greenroom_chat.check import Checker
from greenroom_chat.conversations.admission import Admission
from greenroom_chat.conversations.confirmations import Confirmations
from greenroom_chat.conversations.handlers import ConversationHandlers
from greenroom_chat.conversations.quota import Quota
from greenroom_chat.conversations.replier import Replier
from greenroom_chat.conversations.repository import ConversationRepository
from greenroom_chat.conversations.turns import Turns
from greenroom_chat.conversations.withdrawals import Withdrawals
from greenroom_chat.customers.handlers import CustomerHandlers
from greenroom_chat.customers.repository import CustomerRepository
from greenroom_chat.default_model import DefaultModelAnnouncer
from greenroom_chat.doctor import Doctor
from greenroom_chat.erasure.eraser import ConversationEraser
from greenroom_chat.erasure.retention import RetentionSweeper
from greenroom_chat.history.handlers import HistoryHandlers
from greenroom_chat.history.imports import QuestionImports
from greenroom_chat.history.repository import QuestionRepository
from greenroom_chat.inbox.handlers import InboxHandlers
from greenroom_chat.rehearsals import RehearsalHandlers
from greenroom_chat.replies.configurations import Configurations
from greenroom_chat.replies.context_builder import ContextBuilder
from greenroom_chat.replies.pipeline import Pipeline
from greenroom_chat.replies.searches import Searches
from greenroom_chat.suggestions import TestChatSuggestions
from greenroom_contracts.config.configurations import BUILT_IN


async def wire(service: Service) -> None:
    models, embedder = open_models(service), service.shared(open_embedder)
    default_model = models.model if models else BUILT_IN
    right_of_way = service.shared(RightOfWay)
    admission = Admission(right_of_way, lambda: models.slots.customers if models else 0)

    conversations, customers = ConversationRepository(service), CustomerRepository(service)
    questions, counters = QuestionRepository(service), Counters(service)

    accounts, endpoints, reads = Accounts(service, customers), ShopEndpoints(service), RunReads(service)
    custom_actions = CustomActions(accounts, endpoints, reads)

    configurations, searches = Configurations(service.bus, default_model), Searches(service.bus)
    contexts = ContextBuilder(
        configurations, searches, embedder, accounts, reads, custom_actions, right_of_way
    )
    pipeline = Pipeline(BuiltInResponder(embedder), models, Checker(embedder))

    replier = Replier(contexts, pipeline, Quota(service), embedder, service.outbox)
    confirmations = Confirmations(service, conversations, configurations, accounts, endpoints)
    turns = Turns(service, conversations, replier, confirmations, questions, counters)
    eraser = ConversationEraser(service, conversations, customers, questions, counters, reads)
    service.migrations[2] = migrations.to_format_2
    service.mount(
        ConversationHandlers(service, conversations, turns, configurations, admission),
        turns,
        confirmations,
        Withdrawals(service, conversations),
        InboxHandlers(service, conversations, counters, customers),
        CustomerHandlers(service, customers),
        HistoryHandlers(service, questions, configurations, searches),
        QuestionImports(service, questions, customers),
        AnalyticsHandlers(service, counters),
        eraser,
        RetentionSweeper(service, eraser, questions),
        RehearsalHandlers(service, configurations, contexts, pipeline),
        TestChatSuggestions(service, configurations, accounts),
        Doctor(service, configurations, pipeline, models, custom_actions),
        DefaultModelAnnouncer(service, default_model),
    )
