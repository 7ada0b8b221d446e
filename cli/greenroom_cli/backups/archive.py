"""The backup file: a zip of `DATABASE/COLLECTION.bson`, the unhandled events, and a manifest."""

from datetime import datetime
from typing import Any, TypeAlias

from bson.raw_bson import RawBSONDocument
from pymongo import MongoClient

from greenroom_contracts.health import SERVICES
from greenroom_contracts.values import Model

MANIFEST, EVENTS = "manifest.json", "events.jsonl"
DATABASES = [f"greenroom_{service}" for service in SERVICES]

Mongo: TypeAlias = MongoClient[Any]


class Manifest(Model):
    format: int
    made_at: datetime
    documents: dict[str, int]  # by "DATABASE/COLLECTION"
    events: int

    def __str__(self) -> str:
        made_at = f"{self.made_at:%Y-%m-%d %H:%M:%S} UTC"
        return f"{sum(self.documents.values()):,} documents and {self.events:,} events, as of {made_at}"


def connect(mongo_url: str) -> Mongo:
    """Documents pass through as bytes, unparsed."""
    return MongoClient(
        mongo_url, document_class=RawBSONDocument, w="majority", serverSelectionTimeoutMS=10_000
    )
