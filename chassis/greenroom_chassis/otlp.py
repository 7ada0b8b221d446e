"""OpenTelemetry's SDK, sending OTLP over HTTP. It reads the OTEL_* variables, and flushes at exit."""

import os
from uuid import uuid4

from opentelemetry import metrics, trace
from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor


def install_exporters(process_name: str) -> None:
    name = os.environ.get("OTEL_SERVICE_NAME") or process_name
    # Without an id of its own, each process would overwrite the other's counts.
    resource = Resource.create({"service.name": name, "service.instance.id": str(uuid4())})
    tracing = TracerProvider(resource=resource)
    tracing.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(tracing)
    metrics.set_meter_provider(MeterProvider([PeriodicExportingMetricReader(OTLPMetricExporter())], resource))
