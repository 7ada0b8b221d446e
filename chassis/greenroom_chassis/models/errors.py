"""Why a model call gave nothing usable."""

from greenroom_contracts.errors import Unavailable


class ModelError(Unavailable):
    code = "model_unavailable"


class Failure(ModelError):
    """One request failed. A `passing` failure may be gone at the next try."""

    def __init__(self, detail: str, *, passing: bool = False, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.passing = passing
        self.retry_after = retry_after


class UnknownModel(Failure):
    """The server is there, and says that it has no such model."""
