"""An event as the body that a receiver expects."""

import hmac
import html
from base64 import b64encode
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic_core import from_json, to_json

from greenroom_chassis.outbound import Response
from greenroom_contracts.events import CloudEvent
from greenroom_notifier.repository import StoredWebhook

SAMPLE = "webhook.test"
SENTENCES = {
    "release.requested": "{actor} asked to publish version {version}. {summary}",
    "release.published": "Version {version} is live. {summary}",
    "release.blocked": "Version {version} was not published. {summary}",
    "release.failed": "Version {version} could not be evaluated. {summary}",
    "release.rolled_back": "{summary} By {actor}.",
    "test.regressed": "The test {test_id} used to pass, and now fails on what customers get.",
    "conversation.handed_off": "The conversation {conversation_id} needs a person ({reason}).",
    "usage.cap_reached": "The spend cap of {cap:g} for {month} is reached, so customers go to people.",
    SAMPLE: "This webhook works.",
}


def body_for(webhook: StoredWebhook, event: CloudEvent, moment: datetime) -> bytes:
    if webhook.format == "standard":
        return to_json({**event.model_dump(exclude_none=True), "timestamp": event.time})
    sentence = f"Greenroom: {SENTENCES[event.type].format(**event.data)}"
    # In both chats, angle brackets in a name or a title could mention everybody or disguise a link.
    if webhook.format == "slack":
        return to_json({"text": html.escape(sentence, quote=False), "mrkdwn": False})
    message = {"msg_type": "text", "content": {"text": sentence.replace("<", "＜").replace(">", "＞")}}
    return to_json(message | _feishu_signature(webhook.feishu_secret, moment))


def failure_of(webhook: StoredWebhook, response: Response) -> str | None:
    if not response.ok:
        redirect = " Redirects are not followed." if 300 <= response.status < 400 else ""
        return f"It answered {response.status}.{redirect}"
    if webhook.format == "feishu":  # which refuses with a 200
        with suppress(ValueError):
            match from_json(response.body):
                case {"code": int(code)} if code:
                    return f"Feishu refused it with code {code}."
    return None


def _feishu_signature(secret: str | None, moment: datetime) -> dict[str, Any]:
    if not secret:
        return {}
    timestamp = str(int(moment.timestamp()))
    sign = hmac.digest(f"{timestamp}\n{secret}".encode(), b"", "sha256")
    return {"timestamp": timestamp, "sign": b64encode(sign).decode()}
