"""Become the program in argv, leaving a watcher that ends it when standard input closes.

The kernel closes that pipe however the parent goes, `kill -9` included. Run as a bare script.
"""

import os
import signal
import sys
import time

GRACE_SECONDS = 20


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
        os.execv(sys.argv[1], sys.argv[1:])
    end_with_input(own_id)
