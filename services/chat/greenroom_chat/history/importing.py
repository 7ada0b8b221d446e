"""Past questions from a help desk's export."""

import re
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

from dateutil import parser as dates
from pydantic import Field, field_validator
from pydantic_core import from_json

from greenroom_chassis.clock import now
from greenroom_chassis.tables import parse_rows
from greenroom_chat.actions.intents import intent_of
from greenroom_chat.history.questions import StoredQuestion, asked
from greenroom_chat.replies.small_talk import asks_for_person
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.errors import Invalid
from greenroom_contracts.values import File, Model, Turn

LONGEST_QUESTION = 4000  # as for a customer's message; the rest of a long ticket is cut

COLUMNS = {
    "question": [
        *("questions", "customer question", "customer message", "first message", "message", "query"),
        *("description", "text", "body", "content", "subject", "q"),
        *("问题", "客户问题", "顾客问题", "用户问题", "提问", "咨询内容", "问题描述", "消息", "内容"),
    ],
    "history": ["earlier turns", "历史", "上文"],
    "customer_id": ["customer", "客户编号", "客户id", "顾客id", "用户id"],
    "asked_at": ["created at", "created", "timestamp", "date", "时间", "提问时间", "创建时间", "日期"],
    "needs_person": ["needs a person", "escalated", "转人工", "需要人工"],
}
_DAY_AND_MONTH = re.compile(r"(\d{1,2})([/.-])(\d{1,2})[/.-]\d{2,4}\b")


class PastRow(Model):
    question: str = Field(pattern=r"\S", coerce_numbers_to_str=True)
    history: list[Turn] = []
    customer_id: str | None = Field(None, coerce_numbers_to_str=True)
    asked_at: str | None = Field(None, coerce_numbers_to_str=True)
    needs_person: bool = False

    @field_validator("history", mode="before")
    @classmethod
    def _read_json_in_a_cell(cls, value: object) -> object:
        turns = from_json(value) if isinstance(value, str) else value
        for turn in turns if isinstance(turns, list) else ():
            if isinstance(turn, dict) and isinstance(turn.get("role"), str):
                turn["role"] = turn["role"].strip().lower()
        return turns

    @field_validator("needs_person", mode="before")
    @classmethod
    def _read_chinese(cls, value: object) -> object:
        return {"是": True, "否": False}.get(str(value), value)

    @field_validator("asked_at")
    @classmethod
    def _be_a_date(cls, text: str | None) -> str | None:
        if text:
            _moment(text, day_first=False)
        return text


def read_rows(file: File) -> list[PastRow]:
    return parse_rows(file, COLUMNS, ["question"], PastRow.model_validate)


def distinct_questions(rows: Sequence[PastRow], known_customers: Collection[str]) -> list[StoredQuestion]:
    """Rows with no date count as asked just now, in the order of the file."""
    day_first = _is_day_first([row.asked_at for row in rows if row.asked_at])
    present = now()
    distinct: dict[str, StoredQuestion] = {}
    for number, row in enumerate(rows, 1 - len(rows)):
        customer = row.customer_id if row.customer_id in known_customers else None
        text = row.question.strip()[:LONGEST_QUESTION]
        situation = Situation(question=text, history=row.history, customer_id=customer)
        out_of_reach = (
            row.needs_person or asks_for_person(text) or (not customer and intent_of(situation, []))
        )
        at = _moment(row.asked_at, day_first) if row.asked_at else present + timedelta(milliseconds=number)
        question = asked(situation, min(at, present), answerable=not out_of_reach)
        if earlier := distinct.get(question.id):
            latest = max(question, earlier, key=lambda each: each.last_asked_at)
            question = latest.model_copy(update={"times_asked": earlier.times_asked + 1})
        distinct[question.id] = question
    return list(distinct.values())


def _is_day_first(texts: Sequence[str]) -> bool:
    """Decided for the whole column, by a date that can be read in only one way."""
    pairs = {
        found[0]: (int(found[1]), int(found[3])) for text in texts if (found := _DAY_AND_MONTH.match(text))
    }
    day_first = any(first > 12 or "." in text for text, (first, _) in pairs.items())
    month_first = any(second > 12 for _, second in pairs.values())
    unclear = [text for text, (first, second) in pairs.items() if first != second]
    if unclear and day_first == month_first:
        raise Invalid(
            f"Nothing was imported. In the date {unclear[0]!r}, the day could come first or the month. "
            "Write dates as 2025-12-31, or leave the column out."
        )
    return day_first


def _moment(text: str, day_first: bool) -> datetime:
    try:
        if re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", text):
            return datetime.fromtimestamp(int(text[:10]), UTC)
        if re.fullmatch(r"\d{5}(\.\d+)?", text):  # a spreadsheet's count of days
            return datetime(1899, 12, 30, tzinfo=UTC) + timedelta(days=float(text))
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            written = re.sub("[年月]", "-", text[:60]).replace("日", " ")
            moment = dates.parse(
                written, dayfirst=day_first and bool(_DAY_AND_MONTH.match(text)), ignoretz=True
            )
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"{text[:60]!r} is not a date") from None
