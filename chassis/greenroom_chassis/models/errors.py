"""Why a model call gave nothing usable."""

from greenroom_contracts.errors import Unavailable


class ModelError(Unavailable):
    code = "model_unavailable"


class RequestFailed(ModelError):
    """One request failed. A `transient` failure may be gone at the next try."""

    def __init__(self, detail: str, *, transient: bool = False, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.transient = transient
        self.retry_after = retry_after


class UnknownModel(RequestFailed):
    """The server is there, and says that it has no such model."""
