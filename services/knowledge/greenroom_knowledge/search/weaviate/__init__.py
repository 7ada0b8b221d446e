"""Indexes in a Weaviate server, one tenant each. Import this only to use it: the client is slow to load."""

import os

# gRPC's handlers would otherwise run, and complain, each time that an import starts its parser.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
