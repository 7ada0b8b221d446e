"""Signatures by Standard Webhooks, which let a receiver know that a request came from Greenroom."""

import hmac
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable

from greenroom_chassis.clock import now

PREFIX = "whsec_"


def new_secret() -> str:
    return PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signature(secret: str, message_id: str, timestamp: int, body: bytes) -> str:
    key = b64decode(secret.removeprefix(PREFIX))
    return (
        "v1," + b64encode(hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")).decode()
    )


def signed_headers(keys: Iterable[str], message_id: str, body: bytes) -> dict[str, str]:
    """For one attempt to send a JSON body. The id stays the same across attempts."""
    timestamp = int(now().timestamp())
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": " ".join(signature(key, message_id, timestamp, body) for key in keys),
    }
