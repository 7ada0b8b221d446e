"""NATS accounts: one for Greenroom, and one from which another team can read release events and no more.

Permissions alone could not confine that reader. Whoever may pull from a consumer also names the subject
that the server then delivers to, which in Greenroom's account could be any service's.
"""

from typing import Any

from greenroom_contracts.events import PUBLIC_STREAM, RELEASE_READER, RELEASE_SUBJECTS

Json = dict[str, Any]

OWN_ACCOUNT = "GREENROOM"
CONSUMER = f"{PUBLIC_STREAM}.{RELEASE_READER}"
PULL = f"$JS.API.CONSUMER.MSG.NEXT.{CONSUMER}"
READERS_CALLS = [PULL, f"$JS.API.CONSUMER.INFO.{CONSUMER}", f"$JS.ACK.{CONSUMER}.>"]


def accounts(own_users: list[Json], readers_password: str) -> Json:
    shared = [("stream", RELEASE_SUBJECTS), *(("service", subject) for subject in READERS_CALLS)]
    exports = [
        {kind: subject, "accounts": ["READERS"]} | ({"response_type": "stream"} if subject == PULL else {})
        for kind, subject in shared
    ]
    imports = [{kind: {"account": OWN_ACCOUNT, "subject": subject}} for kind, subject in shared]
    reader = user(RELEASE_READER, readers_password, READERS_CALLS, [RELEASE_SUBJECTS, "_INBOX.>"])
    return {
        OWN_ACCOUNT: {"jetstream": "enabled", "users": own_users, "exports": exports},
        "READERS": {"users": [reader], "imports": imports},
    }


def user(name: str, password: str, publish: list[str], subscribe: list[str]) -> Json:
    return {"user": name, "password": password, "permissions": {"publish": publish, "subscribe": subscribe}}
