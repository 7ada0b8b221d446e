"""Who sent a request, and whether they may make it."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from fastapi import Request

from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller, Principal, Role
from greenroom_contracts.chat.conversations import SendMessage
from greenroom_contracts.errors import Forbidden, Invalid, Unauthorized
from greenroom_contracts.gateway.accounts import CrossSite
from greenroom_contracts.operations import Route
from greenroom_gateway.access.keyring import Keyring
from greenroom_gateway.access.origins import Origins
from greenroom_gateway.access.rates import RateLimit
from greenroom_gateway.accounts.roster import Roster
from greenroom_gateway.http.browsers import COOKIE, WORKSPACE_HEADER, foreign_origin

MAX_HEADER_CHARACTERS = 255
SIGN_INS_A_MINUTE = 60


class Door:
    def __init__(self, service: Service, keyring: Keyring, roster: Roster) -> None:
        self._keyring = keyring
        self._roster = roster
        self._origins = Origins(service.bus)
        self._visitors = RateLimit(service.settings.visitor_rate)
        # A message may cost a model call and one of the plan's conversations. A read costs neither.
        self._messages = RateLimit(service.settings.visitor_message_rate, "messages")
        self._strangers = RateLimit(SIGN_INS_A_MINUTE)

    async def admit(self, route: Route, request: Request) -> Caller:
        if route.role is Role.ANYONE:
            return self._stranger(route, request)
        holder = await self.holder(route, request)
        if holder.role is Role.VISITOR:
            await self._admit_visitor(holder.workspace, route, request)
        sent = {"visitor_token": _header(request, "Greenroom-Visitor")}
        if route.method == "POST":
            sent["idempotency_key"] = _header(request, "Idempotency-Key")
        return holder.model_copy(update=sent)

    async def holder(self, route: Route, request: Request) -> Caller:
        """Of the key or the session, as of now. A live stream asks again before each event."""
        secret = secret_of(request)
        if "authorization" in request.headers:
            holder = await self._keyring.holder_of(secret)
        else:
            _refuse_other_sites(request)
            holder = await self._roster.holder_of(secret, request.headers[WORKSPACE_HEADER])
        if not holder.role.covers(route.role):
            raise Forbidden(f"This needs the role {route.role}; yours is {holder.role}.")
        return holder

    async def _admit_visitor(self, workspace: str, route: Route, request: Request) -> None:
        visitor = workspace, address_of(request)
        self._visitors.admit(visitor)
        if origin := foreign_origin(request):
            await self._origins.admit(workspace, origin)
        if route is SendMessage.route:
            self._messages.admit(visitor)

    def _stranger(self, route: Route, request: Request) -> Caller:
        _refuse_other_sites(request)
        if route.method == "POST":
            self._strangers.admit(address_of(request))
        token = request.cookies.get(COOKIE, "")[:MAX_HEADER_CHARACTERS]
        anonymous = Principal(id="anonymous", name=address_of(request))
        return Caller(workspace="", principal=anonymous, role=Role.ANYONE, session_token=token or None)


def secret_of(request: Request) -> str:
    """The key, or else the session's token. That counts only beside a header that no other site can send."""
    if "authorization" in request.headers:
        scheme, _, key = request.headers["authorization"].partition(" ")
        if scheme.lower() == "bearer" and key.strip():
            return key.strip()
    elif WORKSPACE_HEADER in request.headers:
        if token := request.cookies.get(COOKIE):
            return token
        raise Unauthorized("You are not signed in.")
    raise Unauthorized("Send a key, in the header `Authorization: Bearer KEY`.")


def address_of(request: Request) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64."""
    host = request.client.host if request.client else "unknown"
    with suppress(ValueError):
        address = IPv6Address(host)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def _refuse_other_sites(request: Request) -> None:
    if foreign_origin(request):
        raise CrossSite(
            "Only Greenroom's own pages can use a session. A proxy in front must pass on the Host header."
        )


def _header(request: Request, name: str) -> str | None:
    value = request.headers.get(name)
    if value and len(value) > MAX_HEADER_CHARACTERS:
        raise Invalid(f"{name}: may have {MAX_HEADER_CHARACTERS} characters at most")
    return value or None
