"""Set up the MongoDB of a deployment: `python -m greenroom_cli.stack.mongo_users HOST:PORT`.

Each service gets a user for its own database alone, with the password in MONGO_<SERVICE>. Safe to repeat.
"""

import os
import sys
import time

from greenroom_cli.stack.mongo import as_member, initiate, put_user
from greenroom_contracts.health import SERVICES


def set_up(address: str) -> None:
    with as_member(address, os.environ["MONGO_MEMBER_KEY"]) as client:
        initiate(client)
        while not client.admin.command("hello")["isWritablePrimary"]:
            time.sleep(0.1)
        for user, services in ({name: (name,) for name in SERVICES} | {"backup": SERVICES}).items():
            roles = [{"role": "readWrite", "db": f"greenroom_{service}"} for service in services]
            put_user(client, user, os.environ[f"MONGO_{user.upper()}"], roles)


if __name__ == "__main__":
    set_up(sys.argv[1])
