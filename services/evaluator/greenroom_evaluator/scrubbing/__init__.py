"""Replaces personal details in a text. Word lists load at first use, so call it off the event loop."""

from greenroom_evaluator.scrubbing.details import KnownValues
from greenroom_evaluator.scrubbing.scrubber import find_details, scrub

__all__ = ["KnownValues", "find_details", "scrub"]
