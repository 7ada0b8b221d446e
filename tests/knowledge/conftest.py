import os
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from pymongo import MongoClient

from greenroom_chassis.clock import new_id
from greenroom_contracts.callers import Caller
from tests.installation import installed
from tests.servers import docker_answers
from tests.shop import Shop

WEAVIATE_IMAGE = "semitechnologies/weaviate:1.32.0"  # the oldest that Greenroom supports
WEAVIATE_SETTINGS = ("weaviate_url", "weaviate_grpc_url", "weaviate_key")


@pytest.fixture(scope="session")
def weaviate():
    """The settings that lead to a real server."""
    if os.environ.get("GREENROOM_WEAVIATE_URL"):
        yield {name: os.environ.get(f"GREENROOM_{name.upper()}") or None for name in WEAVIATE_SETTINGS}
        return
    if not docker_answers():
        pytest.skip("Weaviate is not tested: no Docker engine answers, and GREENROOM_WEAVIATE_URL is not set")
    from testcontainers.community.weaviate import WeaviateContainer

    with WeaviateContainer(WEAVIATE_IMAGE, {"DISABLE_TELEMETRY": "true"}) as server:
        host = f"http://{server.get_http_host()}"
        yield {
            "weaviate_url": f"{host}:{server.get_http_port()}",
            "weaviate_grpc_url": f"{host}:{server.get_grpc_port()}",
        }


@pytest.fixture(params=["in_process", "weaviate"])
def backend(request):
    return (
        request.getfixturevalue("weaviate")
        if request.param == "weaviate"
        else dict.fromkeys(WEAVIATE_SETTINGS)
    )


@pytest.fixture
def started(backend, spare_servers, monkeypatch):
    """Starts a process of the service, always on this test's workspace."""
    caller = Caller.system(new_id("ws"))
    # Or this test's embedder would be given what earlier tests left unfinished.
    with MongoClient(spare_servers.mongo_url) as mongo:
        for name in {*mongo.greenroom_knowledge.list_collection_names()} - {"format"}:
            mongo.greenroom_knowledge[name].delete_many({})
    monkeypatch.setattr("greenroom_chassis.jobs.leases.DURATION", timedelta(seconds=2))
    monkeypatch.setattr("greenroom_knowledge.indexing.indexer.BETWEEN_ATTEMPTS", timedelta())
    monkeypatch.setattr("greenroom_chassis.jobs.queue.POLL_SECONDS", 0.1)

    @asynccontextmanager
    async def start(embedder, *former, **settings):
        def opened(settings):
            return {each.name: each for each in former}.get(settings.embedder, embedder)

        monkeypatch.setattr("greenroom_knowledge.indexing.embedders.open_embedder", opened)
        async with installed(spare_servers, "knowledge", **backend | settings) as installation:
            yield Shop(installation.bus, caller)

    return start
