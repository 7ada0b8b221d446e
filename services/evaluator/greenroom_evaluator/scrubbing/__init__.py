"""Takes personal details out of a customer's words. Lists load at first use: call it off the loop."""

from greenroom_evaluator.scrubbing.scrubber import find_details, scrub
from greenroom_evaluator.scrubbing.spans import Known, Span

__all__ = ["Known", "Span", "find_details", "scrub"]
