"""Become the program in argv, leaving a watcher that ends it when standard input closes.

The kernel closes that pipe however the parent goes, `kill -9` included. Run as a bare script.
"""

import os
import resource
import signal
import sys
import time

GRACE_SECONDS = 20
OPEN_FILES = 10_240


def allow_more_open_files() -> None:
    """A shell allows 256 or 1,024: too few for mongod's indexes, or the gateway's connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def end_with_input(server: int) -> None:
    sys.stdin.buffer.read()
    deadline = time.monotonic() + GRACE_SECONDS
    # While the server is our parent, its process id cannot belong to anything else.
    if os.getppid() == server:
        os.kill(server, signal.SIGTERM)
    while os.getppid() == server:
        if time.monotonic() > deadline:
            os.kill(server, signal.SIGKILL)
        time.sleep(0.02)


if __name__ == "__main__":
    own_id = os.getpid()
    if os.fork():
        allow_more_open_files()
        os.execv(sys.argv[1], sys.argv[1:])
    end_with_input(own_id)
