"""What a turn's actions may know, and the rules that hold for them."""

from dataclasses import dataclass

from greenroom_chat.actions.accounts import Account
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.config.configurations import Configuration
from greenroom_contracts.config.settings import WorkspaceSettings


@dataclass(frozen=True)
class ActionScope:
    workspace: str
    situation: Situation
    settings: WorkspaceSettings
    configuration: Configuration
    account: Account
    is_test: bool = True
    run: str | None = None
    """The evaluation that the turn is a case of, if any."""
