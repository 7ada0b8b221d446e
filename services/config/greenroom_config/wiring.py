from greenroom_chassis.service import Service
from greenroom_config import migrations
from greenroom_config.audit import AuditLog
from greenroom_config.draft.diffs import Diffs
from greenroom_config.draft.editing import Editor
from greenroom_config.draft.freezing import Freezer
from greenroom_config.records import Records
from greenroom_config.releases.default_model import DefaultModel
from greenroom_config.releases.history import History
from greenroom_config.releases.overrides import Overrides
from greenroom_config.releases.publishing import Publisher
from greenroom_config.serving import Server
from greenroom_config.settings import Settings
from greenroom_config.usage import Metering
from greenroom_config.workspaces import Workspaces


async def wire(service: Service) -> None:
    service.migrations[2] = migrations.to_format_2
    records = Records(service)
    metering = Metering(service, records)
    freezer = Freezer(service, records)
    service.mount(
        Workspaces(service, records),
        Settings(service, records),
        metering,
        Server(service, records, metering),
        Editor(service, records),
        Diffs(service, records),
        freezer,
        Publisher(service, records, freezer),
        Overrides(service, records),
        History(service, records),
        DefaultModel(service, records),
        AuditLog(service),
    )
