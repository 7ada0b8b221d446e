"""The days of the daily run. Each belongs to a local date, so a change of the clocks adds or skips none."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from greenroom_contracts.config.settings import WorkspaceSettings

DAY = timedelta(days=1)


def local_day(moment: datetime, settings: WorkspaceSettings) -> date:
    return moment.astimezone(ZoneInfo(settings.hours.time_zone)).date()


def due_on(day: date, settings: WorkspaceSettings) -> datetime:
    at = time.fromisoformat(settings.daily_run.at)
    return datetime.combine(day, at, ZoneInfo(settings.hours.time_zone)).astimezone(UTC)


def latest_day_due(moment: datetime, settings: WorkspaceSettings) -> date:
    """After downtime only this day is made up for, however many were missed."""
    today = local_day(moment, settings)
    return today if due_on(today, settings) <= moment else today - DAY
