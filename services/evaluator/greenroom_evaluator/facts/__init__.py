"""Reading an edit: what a customer would be told differently."""

from greenroom_evaluator.facts.finder import FactFinder
from greenroom_evaluator.facts.report import AlteredStatement, FactReport, FactRequest

__all__ = ["AlteredStatement", "FactFinder", "FactReport", "FactRequest"]
