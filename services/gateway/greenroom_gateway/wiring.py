from greenroom_chassis.service import Service
from greenroom_gateway.access.keyring import Keyring
from greenroom_gateway.access.keys import Keys
from greenroom_gateway.access.workspaces import Workspaces
from greenroom_gateway.accounts.guesses import Guesses
from greenroom_gateway.accounts.invitations import Invitations
from greenroom_gateway.accounts.joining import Joining
from greenroom_gateway.accounts.members import Members
from greenroom_gateway.accounts.roster import Roster
from greenroom_gateway.accounts.sessions import Sessions
from greenroom_gateway.dead_letters import AllDeadLetters
from greenroom_gateway.http.api import Api
from greenroom_gateway.http.server import listening
from greenroom_gateway.ports import listen_on


def assemble(service: Service) -> Api:
    """Everything but the open port."""
    keyring, roster, guesses = Keyring(service), Roster(service), Guesses(service)
    sessions = Sessions(service, roster, guesses)
    service.mount(Keys(service, keyring, roster), Workspaces(service, keyring))
    service.mount(sessions, Joining(service, roster, guesses, sessions))
    service.mount(Members(service, roster), Invitations(service, roster))
    service.mount(AllDeadLetters(service))
    return Api(service, keyring, roster)


async def wire(service: Service) -> None:
    api = assemble(service)
    await service.prepare_store()  # no request may meet data of another format
    listener = listen_on(service.settings.host, service.settings.port)
    await service.before_stop.enter_async_context(listening(api, listener))
