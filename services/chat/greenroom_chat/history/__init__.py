"""The distinct questions that customers have asked: the pool of replay."""

from greenroom_chat.history.feature import QuestionHistory

__all__ = ["QuestionHistory"]
