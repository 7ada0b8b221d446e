from greenroom_chassis.service import Service
from greenroom_gateway.access.keyring import Keyring
from greenroom_gateway.access.keys import Keys
from greenroom_gateway.access.workspaces import Workspaces
from greenroom_gateway.http.api import Api
from greenroom_gateway.http.server import listening
from greenroom_gateway.ports import listen_on


def assemble(service: Service) -> Api:
    """Everything but the open port."""
    keyring = Keyring(service)
    service.mount(Keys(service, keyring), Workspaces(service, keyring))
    return Api(service, keyring)


async def wire(service: Service) -> None:
    api = assemble(service)
    listener = listen_on(service.settings.host, service.settings.port)
    await service.on_stop.enter_async_context(listening(api, listener))
