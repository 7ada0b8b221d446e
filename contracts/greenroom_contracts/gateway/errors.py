"""The refusals that only HTTP has."""

from greenroom_contracts.errors import Conflict, Forbidden, Invalid, NotFound, Problem


class Malformed(Problem):
    status = 400
    code = "malformed"


class UnknownRoute(NotFound):
    code = "unknown_route"


class MethodNotAllowed(Problem):
    status = 405
    code = "method_not_allowed"


class OriginNotAllowed(Forbidden):
    code = "origin_not_allowed"


class RequestInProgress(Conflict):
    code = "request_in_progress"


class IdempotencyKeyReused(Invalid):
    code = "idempotency_key_reused"
