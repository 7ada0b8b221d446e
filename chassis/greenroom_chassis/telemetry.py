"""Traces and metrics. Until OTEL_EXPORTER_OTLP_ENDPOINT says where to send them, none are made.

Names and labels come from the code, never from a request: so they are few, and hold nobody's text.
"""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import Context, ContextVar
from functools import cache
from typing import Literal

from opentelemetry import context, metrics, trace
from opentelemetry.trace import SpanKind
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from greenroom_contracts.errors import Problem

Kind = Literal["http", "request", "event", "job", "model", "webhook"]

SPAN_KINDS: dict[Kind, SpanKind] = {
    "http": SpanKind.SERVER,
    "request": SpanKind.SERVER,
    "event": SpanKind.CONSUMER,
    "job": SpanKind.CONSUMER,
    "model": SpanKind.CLIENT,
    "webhook": SpanKind.CLIENT,
}
BUCKETS_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800)

_tracer = trace.get_tracer("greenroom")
_meter = metrics.get_meter("greenroom")
_durations = _meter.create_histogram(
    "greenroom.duration", "s", explicit_bucket_boundaries_advisory=BUCKETS_SECONDS
)
_counter, _gauge = cache(_meter.create_counter), cache(_meter.create_gauge)
_propagator = TraceContextTextMapPropagator()
_labels: ContextVar[dict[str, str]] = ContextVar("labels")
_no_span = nullcontext()
_exporting = False


def start_exporting(process_name: str) -> None:
    global _exporting
    if _exporting or not os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT"):
        return
    from greenroom_chassis.otlp import install_exporters  # the SDK is slow to import

    install_exporters(process_name)
    _exporting = True


def exporting() -> bool:
    return _exporting


def span(
    name: str, headers: Mapping[str, str] | None = None, kind: Kind = "request"
) -> AbstractContextManager[None]:
    """A timed step, in the trace that the headers name, or else in the current one."""
    return _span(name, headers or {}, kind) if _exporting else _no_span


def note_failure(outcome: str) -> None:
    """For a step that fails without raising."""
    if _exporting:
        _labels.get()["outcome"] = outcome
        trace.get_current_span().set_status(trace.StatusCode.ERROR, outcome)


def count(name: str, amount: float = 1, **labels: str) -> None:
    if _exporting:
        _counter(f"greenroom.{name}").add(amount, labels)


def gauge(name: str, value: float, **labels: str) -> None:
    _gauge(f"greenroom.{name}").set(value, labels)


def trace_headers() -> dict[str, str]:
    headers: dict[str, str] = {}
    if _exporting:
        _propagator.inject(headers)
    return headers


def trace_only() -> Context:
    """For a task that belongs to the current trace, but not to the current transaction."""
    fresh = Context()
    if _exporting:
        fresh.run(context.attach, context.get_current())
    return fresh


def trace_ids(error: BaseException | None) -> dict[str, str]:
    """Of the span that the error came from, or else of the current one."""
    ids = getattr(error, "raised_in_span", None) or trace.get_current_span().get_span_context()
    return {"trace_id": f"{ids.trace_id:032x}", "span_id": f"{ids.span_id:016x}"} if ids.is_valid else {}


@contextmanager
def _span(name: str, headers: Mapping[str, str], kind: Kind) -> Iterator[None]:
    # `tracestate` is free text from outside, so it is left behind.
    named = headers.get("traceparent")
    parent = _propagator.extract({"traceparent": named}) if named else None
    labels = {"kind": kind, "name": name, "outcome": "ok"}
    began, token = time.perf_counter(), _labels.set(labels)
    with _tracer.start_as_current_span(
        name, parent, SPAN_KINDS[kind], record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield
        except BaseException as error:
            vars(error).setdefault("raised_in_span", current.get_span_context())
            # An exception's message may quote a customer, so only its kind is recorded.
            if isinstance(error, Problem) and error.status < 500:
                labels["outcome"] = error.code
            else:
                note_failure(error.code if isinstance(error, Problem) else type(error).__name__)
            raise
        finally:
            _labels.reset(token)
            current.set_attribute("greenroom.outcome", labels["outcome"])
            _durations.record(time.perf_counter() - began, labels)
