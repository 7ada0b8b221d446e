"""The client for any OpenAI-compatible server."""

from greenroom_chassis.models.calls import Calls, Models, Use, open_models
from greenroom_chassis.models.errors import ModelError, UnknownModel
from greenroom_chassis.models.workload import Workload

__all__ = ["Calls", "ModelError", "Models", "UnknownModel", "Use", "Workload", "open_models"]
