"""A run as a tree of spans, with upstream's span names and Langfuse's attributes."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pipeline.inputs.values import Json
from pipeline.keys import canonical_json
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.runs.results import current_rows
from pipeline.store.workspace import Workspace
from pipeline.terminal import note
from pipeline.upstream.rephrasing.tries import Refusal
from pipeline.upstream.results.exporting import current_suite, result_document

_OBSERVATION = "langfuse.observation"
_ANSWER_METADATA = ("category", "score", "repeat_index", "censored", "critical_error", "domain", "difficulty")

SpanPath = tuple[str | int, ...]  # a place in the tree: the root's is empty, and a parent's is one shorter


class Span(NamedTuple):
    path: SpanPath
    name: str
    start_ns: int
    end_ns: int
    attributes: Mapping[str, Any]
    error: str | None = None


def run_spans(workspace: Workspace, run: Run, refusals: Sequence[Refusal] = ()) -> list[Span]:
    """The root comes first."""
    document, suite = result_document(workspace, run), current_suite(workspace, run)
    spans: list[Span] = []
    if suite.is_private:
        note(f"Run {run.run_id} is held out, so only its total is sent.")
    else:
        spans += _answers(workspace, run, suite, document["results"])
        spans += [span for refusal in refusals for span in _optimization(refusal)]
    name = f"benchmark-{run.subject.model}"
    labels = {"model": run.subject.model, "run_id": run.run_id, "suite": run.suite}
    totals = {key: document[key] for key in ("scoring_method", "scorer_version", "total_score", "interpretation")}
    start_ns, end_ns = _extent(spans) if spans else (_nanoseconds(run.started_at),) * 2
    root = Span((), name, start_ns, end_ns, _observation("span", labels | totals) | _metadata("langfuse.trace", totals))
    # Langfuse filters spans by the trace's attributes only if each span carries them.
    shared = {"langfuse.trace.name": name, **_metadata("langfuse.trace", labels)}
    return [span._replace(attributes={**shared, **span.attributes}) for span in (root, *spans)]


def _answers(workspace: Workspace, run: Run, suite: Suite, rows: Sequence[Json]) -> Iterator[Span]:
    prompts = {task.ref: task.prompt for task in suite.tasks}  # in a shuffled suite, each repeat has its own
    attempts = current_rows(workspace, run).drop_nulls("response_key")
    by_slot = attempts.rows_by_key(["task_id", "repeat_index"], named=True, unique=True)
    stored = workspace.failures.lookup(attempts["response_key"], "created_at")
    stored |= workspace.responses.lookup(attempts["response_key"], "created_at")
    for number, row in enumerate(rows):
        attempt = by_slot[str(row["id"]), row["repeat_index"]]
        prompt, record = prompts[attempt["task_ref"]], stored.get(attempt["response_key"])
        exchange = row | {"prompt": prompt, "ended_at": record["created_at"] if record else run.started_at}
        metadata = {"question_id": row["id"], **{key: row[key] for key in _ANSWER_METADATA}}
        if row["error"]:
            metadata |= {"score": None, "error_type": row["error_type"]}
        yield _generation(run, (number,), f"Q{row['id']}-{row['category']}", exchange, metadata)


def _optimization(refusal: Refusal) -> Iterator[Span]:
    slot = refusal.slot
    path = (f"{slot.task.id}/{slot.repeat_index}",)
    children = []
    # The run's own answer already has a span, and its cost must not count twice.
    for attempt in refusal.tries[1:]:
        if attempt.reply:
            exchange = refusal.row(attempt) | {"prompt": attempt.prompt, "ended_at": attempt.reply["created_at"]}
            name = f"iter-{attempt.iteration}-{attempt.strategy}"
            metadata = {"iteration": attempt.iteration, "strategy": attempt.strategy, "score": attempt.score}
            children.append(_generation(slot.run, (*path, attempt.iteration), name, exchange, metadata))
    if children:
        outcome = {
            "category": refusal.row(refusal.tries[0])["category"],
            "success": None if refusal.unfinished else refusal.is_recovered,
            "best_score": refusal.best.score,
            "iterations": refusal.iterations,
            "repeat_index": slot.repeat_index,
        }
        yield Span(path, f"optimization-Q{slot.task.id}", *_extent(children), _observation("span", outcome))
        yield from children


def _generation(run: Run, path: SpanPath, name: str, row: Json, metadata: Mapping[str, Any]) -> Span:
    """`row` is a result row, with its `prompt` and `ended_at`."""
    subject, end_ns = run.subject, _nanoseconds(row["ended_at"])
    usage = row["provider_response"].get("usage", {})
    details = {
        "input": row["prompt"],
        "output": None if row["error"] else row["full_response"],
        "model.name": subject.model,
        "model.parameters": _json(
            temperature=subject.sent_settings.get("temperature"),
            max_tokens=subject.sent_settings.get("max_tokens"),
            seed=row["seed"],
        ),
        "usage_details": _json(input=usage.get("prompt_tokens"), output=usage.get("completion_tokens")),
        "cost_details": _json(total=usage.get("cost")),
        "level": "ERROR" if row["error"] else None,
        "status_message": row["error"],
    }
    attributes = _observation("generation", {**metadata, "model": subject.model, "latency_ms": row["latency_ms"]})
    attributes |= {f"{_OBSERVATION}.{key}": value for key, value in details.items()}
    start_ns = end_ns - round((row["latency_ms"] or 0) * 1e6)
    return Span(path, name, start_ns if 0 < start_ns < end_ns else end_ns, end_ns, attributes, row["error"])


def _observation(kind: str, metadata: Mapping[str, Any]) -> Json:
    return {f"{_OBSERVATION}.type": kind, **_metadata(_OBSERVATION, metadata)}


def _metadata(owner: str, values: Mapping[str, Any]) -> Json:
    return {f"{owner}.metadata.{key}": value for key, value in values.items()}


def _json(**values: Any) -> str | None:
    known = {key: value for key, value in values.items() if value is not None}
    return canonical_json(known) if known else None


def _extent(spans: Sequence[Span]) -> tuple[int, int]:
    return min(span.start_ns for span in spans), max(span.end_ns for span in spans)


def _nanoseconds(moment: str) -> int:
    return round(datetime.fromisoformat(moment).timestamp() * 1e6) * 1000
