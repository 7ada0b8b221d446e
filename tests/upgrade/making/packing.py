"""Packs a stopped data folder, small and with events that do not expire."""

import ctypes
import hashlib
import json
import struct
import tarfile
import time

from pymongo import MongoClient

from greenroom_cli.stack.servers import local_servers

# Logs name this machine. MongoDB needs no journal after a clean stop, and NATS rebuilds a block's index.
LEFT_OUT = ("*.log", "mongo/db/journal/*", "nats/**/msgs/*.idx")
NANOSECONDS_AHEAD = 100 * 365 * 24 * 3600 * 10**9
HAS_HEADERS = 1 << 31
RECORD = struct.Struct("<IQqH")  # length, sequence, time, length of the subject


def pack(data, file):
    forget_this_machine(data)
    for pattern in LEFT_OUT:
        for path in data.rglob(pattern):
            path.unlink()
    for block in data.glob("nats/**/msgs/*.blk"):
        postdate(block)
    # Tests that run side by side must not all ask for the same ports.
    servers = json.loads((data / "servers.json").read_text()) | {"nats_port": 0, "mongo_port": 0}
    (data / "servers.json").write_text(json.dumps(servers, indent=2))
    with tarfile.open(file, "w:xz", preset=9) as archive:
        archive.add(data, ".", filter=without_owner)


def forget_this_machine(data):
    with local_servers(data) as servers, MongoClient(servers.mongo_url) as mongo:
        mongo.local.drop_collection("startup_log")
        mongo.admin.command("fsync")
        time.sleep(3)  # its file goes in the background


def without_owner(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def postdate(block):
    """JetStream drops messages after a week, by a clock that no test can set. The events stay as they are."""
    stream = block.parents[1].name
    key = hashlib.sha256(f"{stream}-{block.stem}".encode()).digest()
    content, at = bytearray(block.read_bytes()), 0
    while at < len(content):
        flagged, sequence, stored_at, subject = RECORD.unpack_from(content, at)
        end = at + (flagged & ~HAS_HEADERS)
        assert content[end - 8 : end] == checksum(key, content[at:end]), "NATS stores messages differently."
        RECORD.pack_into(content, at, flagged, sequence, stored_at + NANOSECONDS_AHEAD, subject)
        content[end - 8 : end] = checksum(key, content[at:end])
        at = end
    block.write_bytes(content)


def checksum(key, record):
    """Of the sequence, time, subject, headers and body, without the lengths between them."""
    flagged, _, _, subject = RECORD.unpack_from(record)
    after_subject = RECORD.size + subject
    rest = after_subject + (4 if flagged & HAS_HEADERS else 0)
    covered = bytes(record[4:20] + record[RECORD.size : after_subject] + record[rest:-8])
    highway_hash = ctypes.CDLL("libhighwayhash.so.0").HighwayHash64
    highway_hash.restype = ctypes.c_uint64
    return struct.pack("<Q", highway_hash(key, covered, ctypes.c_uint64(len(covered))))
