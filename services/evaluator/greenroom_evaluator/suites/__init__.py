"""The workspace's tests: golden questions, answer tests and scenarios."""

from greenroom_evaluator.suites.storage import Suites

__all__ = ["Suites"]
