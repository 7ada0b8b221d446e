from greenroom_chassis.credentials import Cipher
from greenroom_chassis.outbound import Outbound
from greenroom_chassis.service import Service
from greenroom_chassis.throttle import Throttle
from greenroom_gateway.access.key_repository import KeyRepository
from greenroom_gateway.access.keys import KeyHandlers
from greenroom_gateway.access.workspaces import OperatorHandlers
from greenroom_gateway.accounts.invitations import InvitationHandlers
from greenroom_gateway.accounts.joining import JoinHandlers
from greenroom_gateway.accounts.login_throttle import LoginThrottle
from greenroom_gateway.accounts.mailing import MemberMail
from greenroom_gateway.accounts.member_repository import MemberRepository
from greenroom_gateway.accounts.members import MemberHandlers
from greenroom_gateway.accounts.recovery import RecoveryHandlers
from greenroom_gateway.accounts.sessions import SessionHandlers
from greenroom_gateway.dead_letters import DeadLetterHandlers
from greenroom_gateway.http.api import Api
from greenroom_gateway.http.server import listening
from greenroom_gateway.ports import listen_on
from greenroom_gateway.sso.oidc import OidcClient
from greenroom_gateway.sso.providers import SsoProviders
from greenroom_gateway.sso.sign_in import SsoSignIn


def assemble(service: Service) -> Api:
    """Everything but the open port."""
    keys, members, throttle = KeyRepository(service), MemberRepository(service), LoginThrottle(service)
    sessions = SessionHandlers(service, members, throttle)
    key_handlers = KeyHandlers(service, keys, members)
    service.mount(key_handlers, OperatorHandlers(service, keys))
    service.mount(sessions, JoinHandlers(service, members, throttle, sessions))
    service.settings.require_mail_links()
    mail = MemberMail(service, members, service.shared(Cipher))
    invitations = InvitationHandlers(service, members, mail)
    service.mount(MemberHandlers(service, members, key_handlers.revoke_made_by), invitations, mail)
    service.mount(RecoveryHandlers(service, members, invitations, Throttle(service, "password_requests")))
    oidc = OidcClient(Outbound(service.settings.outbound_allow))
    providers = SsoProviders(service, members, oidc)
    service.mount(providers, SsoSignIn(service, members, sessions, providers, oidc))
    service.mount(DeadLetterHandlers(service))
    return Api(service, keys, members)


async def wire(service: Service) -> None:
    api = assemble(service)
    await service.prepare_store()  # no request may meet data of another format
    listener = listen_on(service.settings.host, service.settings.port)
    await service.before_stop.enter_async_context(listening(api, listener))
