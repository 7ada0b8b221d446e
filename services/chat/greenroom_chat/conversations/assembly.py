"""The features around the reply pipeline."""

from greenroom_chassis.features import Feature
from greenroom_chassis.service import Service
from greenroom_chat.actions.toolbox import Toolboxes
from greenroom_chat.analytics.reports import Reports
from greenroom_chat.analytics.tallies import Tallies
from greenroom_chat.conversations.confirmations import Confirmations
from greenroom_chat.conversations.desk import Desk
from greenroom_chat.conversations.erasure import Eraser
from greenroom_chat.conversations.retention import Retention
from greenroom_chat.conversations.shelf import Shelf
from greenroom_chat.conversations.suggestions import Suggestions
from greenroom_chat.conversations.turns import Turns
from greenroom_chat.conversations.withdrawals import Withdrawals
from greenroom_chat.customers.directory import Directory
from greenroom_chat.history import QuestionHistory
from greenroom_chat.inbox.inbox import Inbox
from greenroom_chat.replies.pipeline import Pipeline


def features(
    service: Service, pipeline: Pipeline, history: QuestionHistory, toolboxes: Toolboxes
) -> list[Feature]:
    shelf, tallies = Shelf(service), Tallies(service)
    confirmations = Confirmations(service, shelf, pipeline)
    turns = Turns(service, shelf, pipeline, history, toolboxes, confirmations, tallies)
    eraser = Eraser(service, shelf, tallies, toolboxes)
    return [
        Desk(service, shelf, turns, pipeline),
        turns,
        confirmations,
        Withdrawals(service, shelf),
        Suggestions(service, pipeline, toolboxes.accounts),
        Inbox(service, shelf, tallies),
        eraser,
        Retention(service, eraser),
        tallies,
        Reports(service, tallies),
        Directory(service),
    ]
