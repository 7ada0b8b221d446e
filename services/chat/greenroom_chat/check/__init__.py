"""The check: no text reaches a customer before it."""

from greenroom_chat.check.checker import Checker
from greenroom_chat.check.evidence import Evidence

__all__ = ["Checker", "Evidence"]
