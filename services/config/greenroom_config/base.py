"""What the config service's features have in common."""

from greenroom_chassis.features import Feature
from greenroom_chassis.service import Service
from greenroom_config.records import Records


class ConfigFeature(Feature):
    def __init__(self, service: Service, records: Records) -> None:
        super().__init__(service)
        self.records = records
