"""Refusals. Each crosses the bus as itself, and leaves the gateway as an RFC 9457 problem document."""

from typing import Any, ClassVar, Self

from pydantic import ValidationError


class Problem(Exception):
    """`code` is stable; `detail` is a sentence for a person; `facts` join the document as fields."""

    status: ClassVar[int] = 500
    code: ClassVar[str] = "internal"
    _by_code: ClassVar[dict[str, type["Problem"]]] = {}

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            Problem._by_code[cls.code] = cls

    def __init__(self, detail: str, **facts: Any) -> None:
        super().__init__(detail)
        self.detail = detail
        self.facts = facts

    def document(self) -> dict[str, Any]:
        return {**self.facts, "status": self.status, "code": self.code, "detail": self.detail}

    @staticmethod
    def from_document(document: dict[str, Any]) -> "Problem":
        facts = dict(document)
        status, code = facts.pop("status"), facts.pop("code")
        if code not in Problem._by_code:  # from a newer release, or from a module that is not imported here
            general = next((kind for kind in Problem._by_code.values() if kind.status == status), Problem)
            Problem._by_code[code] = type(general.__name__, (general,), {"status": status, "code": code})
        return Problem._by_code[code](**facts)


class Invalid(Problem):
    status = 422
    code = "invalid"

    @classmethod
    def field(cls, name: str, message: str) -> Self:
        return cls(f"{name}: {message}", errors=[{"field": name, "message": message}])

    @classmethod
    def because(cls, error: ValidationError) -> Self:
        faults = [
            {"field": ".".join(map(str, fault["loc"])), "message": fault["msg"].removeprefix("Value error, ")}
            for fault in error.errors()[:20]
        ]
        return cls("; ".join(": ".join(filter(None, fault.values())) for fault in faults), errors=faults)


class Unauthorized(Problem):
    status = 401
    code = "unauthorized"


class Forbidden(Problem):
    status = 403
    code = "forbidden"


class NotFound(Problem):
    status = 404
    code = "not_found"


class Conflict(Problem):
    status = 409
    code = "conflict"


class EditConflict(Conflict):
    """Somebody saved first. The facts keep both texts, as `current` and `yours`."""

    code = "edit_conflict"


class AlreadyDone(Conflict):
    """A repeated request whose first reply is lost. The facts `action` and `target` say what it did."""

    code = "already_done"


class LimitReached(Conflict):
    code = "limit_reached"


class TooLarge(Problem):
    status = 413
    code = "too_large"


class RateLimited(Problem):
    status = 429
    code = "rate_limited"


class Unavailable(Problem):
    """A service, the store or a model server did not answer. Trying again may help."""

    status = 503
    code = "unavailable"
