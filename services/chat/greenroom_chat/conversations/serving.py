"""Which version a conversation is served."""

from greenroom_chat.conversations.state import StoredConversation
from greenroom_contracts.config.workspaces import GetServing


def serving_request(conversation: StoredConversation) -> GetServing:
    if conversation.test:
        return GetServing(draft=True)
    if conversation.version is None:
        return GetServing(first_published=True)
    return GetServing(version=conversation.version)
