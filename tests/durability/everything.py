"""All that the servers hold, for a test that searches it."""

from bson import json_util
from pymongo import MongoClient


def places_holding(installation, *words):
    """The collections, of any database, in which one of the words stands in any letter case."""
    with MongoClient(installation.settings.mongo_url) as mongo:
        return {
            f"{database.removeprefix('greenroom_')}.{collection}"
            for database in mongo.list_database_names()
            if database not in ("admin", "config", "local")
            for collection in mongo[database].list_collection_names()
            for text in [json_util.dumps(list(mongo[database][collection].find()), ensure_ascii=False)]
            if any(word.lower() in text.lower() for word in words)
        }


def count_in(installation, place, **where):
    service, collection = place.split(".")
    with MongoClient(installation.settings.mongo_url) as mongo:
        return mongo[f"greenroom_{service}"][collection].count_documents(where, hint="_id_")
