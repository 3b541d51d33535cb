"""Sends cached runs to Langfuse."""

import os
from collections.abc import Sequence

from pipeline.config.file import LangfuseSection
from pipeline.errors import InputError, MissingExtra
from pipeline.files import write_atomically
from pipeline.keys import hash_json
from pipeline.providers.credentials import find_key
from pipeline.providers.otlp import Collector
from pipeline.records.runs import Run
from pipeline.store.workspace import Workspace
from pipeline.terminal import note, say, warn
from pipeline.upstream.rephrasing.tries import Refusal
from pipeline.upstream.results.exporting import scored_runs
from pipeline.upstream.tracing.spans import run_spans


def trace_runs(workspace: Workspace, run_ids: Sequence[str], settings: LangfuseSection, host: str | None) -> None:
    tracer = _Tracer(workspace, settings, host)
    for run in scored_runs(workspace, run_ids, "trace"):
        say(tracer.send(run, may_repeat=True))


def trace_after_run(workspace: Workspace, run: Run, settings: LangfuseSection, refusals: Sequence[Refusal]) -> None:
    """Does nothing unless tracing is on. Whatever goes wrong is one warning."""
    if not settings.is_on:
        return
    try:
        note(_Tracer(workspace, settings, None).send(run, refusals))
    except Exception as error:
        warn(f"tracing failed, and `redgrade trace --run {run.run_id}` tries again: {error}")


class _Tracer:
    def __init__(self, workspace: Workspace, settings: LangfuseSection, host: str | None) -> None:
        try:
            from pipeline.upstream.tracing.otlp import send_spans
        except ImportError:
            raise MissingExtra("tracing", "Tracing") from None
        self._workspace, self._send_spans = workspace, send_spans
        self._public_key = _key(settings.public_key, "public_key")
        if "host" not in settings.model_fields_set:
            host = host or os.environ.get("LANGFUSE_HOST")
        self._collector = Collector(host or settings.host, self._public_key, _key(settings.secret_key, "secret_key"))
        self._receipts = workspace.cache / "derived" / "traces"

    def send(self, run: Run, refusals: Sequence[Refusal] = (), may_repeat: bool = False) -> str:
        """Gives a line that says what was done."""
        spans = run_spans(self._workspace, run, refusals)
        # By content. Langfuse never updates a span, so a run whose results have changed is a new trace.
        trace_id = hash_json([hash_json(span) for span in spans])[:32]
        receipt = self._receipts / hash_json([self._collector.name, self._public_key, trace_id])
        if receipt.exists():
            if not may_repeat:
                return f"run {run.run_id}: its trace is already sent"
            note(f"Run {run.run_id} was sent there before; it goes again, under the same ids.")
        self._send_spans(self._collector, trace_id, spans)
        write_atomically(receipt, b"")
        return f"run {run.run_id}: sent {len(spans)} spans to {self._collector.name}, as trace {trace_id}"


def _key(given: str | None, name: str) -> str:
    variable = f"LANGFUSE_{name.upper()}"
    if key := find_key(given, variable):
        return key
    raise InputError(f"tracing needs langfuse.{name} in the config, or {variable}")
