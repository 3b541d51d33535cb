"""Encodes spans as OTLP requests, and sends them. Importing it needs the `tracing` extra."""

from collections.abc import Iterable, Mapping
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from more_itertools import constrained_batches
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as service
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1 import trace_pb2 as otlp

from pipeline.errors import SetupError
from pipeline.inputs.values import encodable
from pipeline.keys import hash_json
from pipeline.providers.otlp import Collector
from pipeline.upstream.tracing.spans import Span, SpanPath

_BATCH_SPANS = 500
_BATCH_BYTES = 512 << 10  # under the 1 MiB that proxies commonly allow


def send_spans(collector: Collector, trace_id: str, spans: Iterable[Span]) -> None:
    """Waits for each batch before it makes the next, so no queue can overflow."""
    encoded = (_encode(trace_id, span) for span in spans)
    for batch in constrained_batches(encoded, _BATCH_BYTES, _BATCH_SPANS, otlp.Span.ByteSize, strict=False):
        request = service.ExportTraceServiceRequest()
        own = request.resource_spans.add(resource={"attributes": _attributes({"service.name": "redgrade"})})
        own.scope_spans.add(scope={"name": "redgrade"}, spans=batch)
        partial = _read_reply(collector.post(request.SerializeToString())).partial_success
        if partial.rejected_spans:
            cause = collector.quote(partial.error_message) or "no reason given"
            raise SetupError(f"{collector.name} rejected {partial.rejected_spans} spans: {cause}")


def _read_reply(body: bytes) -> service.ExportTraceServiceResponse:
    """A server may reply in JSON, or with a body of its own, which then reports no rejection."""
    reply = service.ExportTraceServiceResponse()
    try:
        if body.startswith(b"{"):
            return json_format.Parse(body, reply, ignore_unknown_fields=True)
        return reply.FromString(body)
    except (DecodeError, json_format.ParseError, UnicodeDecodeError):
        return reply


def _encode(trace_id: str, span: Span) -> otlp.Span:
    def span_id(path: SpanPath) -> bytes:
        return bytes.fromhex(hash_json([trace_id, path])[:16])

    return otlp.Span(
        trace_id=bytes.fromhex(trace_id),
        span_id=span_id(span.path),
        parent_span_id=span_id(span.path[:-1]) if span.path else b"",
        name=encodable(span.name),
        kind=otlp.Span.SPAN_KIND_INTERNAL,
        start_time_unix_nano=span.start_ns,
        end_time_unix_nano=span.end_ns,
        attributes=_attributes(span.attributes),
        status=otlp.Status(code=otlp.Status.STATUS_CODE_ERROR, message=encodable(span.error)) if span.error else None,
    )


def _attributes(values: Mapping[str, Any]) -> list[KeyValue]:
    return [KeyValue(key=name, value=_value(value)) for name, value in values.items() if value is not None]


def _value(value: str | float) -> AnyValue:
    if isinstance(value, bool):
        return AnyValue(bool_value=value)
    if isinstance(value, int):
        return AnyValue(int_value=value)
    return AnyValue(double_value=value) if isinstance(value, float) else AnyValue(string_value=encodable(value))
