"""When people are at work."""

from datetime import UTC, datetime, time, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

from greenroom_contracts.config.settings import Weekday, WorkingHours

WEEKDAYS = get_args(Weekday)


def back_at(hours: WorkingHours, moment: datetime) -> datetime | None:
    """The start of the next shift, in the workspace's time zone. None: somebody is there now."""
    zone = ZoneInfo(hours.time_zone)
    today = moment.astimezone(zone).date()
    later = []
    for day in (today + timedelta(days=ahead) for ahead in range(-1, 8)):
        for shift in (shift for shift in hours.shifts if WEEKDAYS[day.weekday()] in shift.days):
            last_day = day + timedelta(days=shift.closes <= shift.opens)
            opens = datetime.combine(day, time.fromisoformat(shift.opens), zone).astimezone(UTC)
            closes = datetime.combine(last_day, time.fromisoformat(shift.closes), zone).astimezone(UTC)
            if opens <= moment < closes:
                return None
            if opens > moment:
                later.append(opens)
    return min(later).astimezone(zone) if later else None
