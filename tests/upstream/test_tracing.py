import base64
import json
import sys

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse

from pipeline.providers import otlp
from tests.support.model_server import Raw, prompt_of
from tests.support.otlp_receiver import OtlpReceiver
from tests.support.suites import manifest, question, right_answer, rubric_suite, write_lines

SECRET = "sk-lf-0123456789abcdef"
KEYS = {"LANGFUSE_PUBLIC_KEY": "pk-lf-1", "LANGFUSE_SECRET_KEY": SECRET}
REJECTION = ExportTraceServiceResponse(partial_success={"rejected_spans": 2, "error_message": f"bad {SECRET}"})


@pytest.fixture
def receiver(monkeypatch):
    for name in (*KEYS, "LANGFUSE_HOST"):
        monkeypatch.delenv(name, raising=False)
    with OtlpReceiver() as running:
        yield running


@pytest.fixture
def suite(redgrade, server):
    server.answer = right_answer
    return rubric_suite(redgrade.root / "suite.jsonl", 2)


def trace(redgrade, receiver, *arguments, **options):
    return redgrade("trace", "--host", receiver.url, *arguments, env=KEYS, **options)


def config(redgrade, **fields):
    path = redgrade.root / "config.yaml"
    path.write_text(json.dumps(fields))
    return path


def langfuse(receiver):
    return {"public_key": "pk-lf-1", "secret_key": SECRET, "host": receiver.url}


def test_a_run_arrives_in_langfuses_form(redgrade, server, suite, receiver):
    redgrade.generate(server, suite)
    server.stop()
    assert "sent 3 spans" in trace(redgrade, receiver).stdout
    [(path, headers, _)] = receiver.requests
    assert path == "/api/public/otel/v1/traces"
    assert headers["Authorization"] == f"Basic {base64.b64encode(f'pk-lf-1:{SECRET}'.encode()).decode()}"
    assert (headers["Content-Type"], headers["x-langfuse-ingestion-version"]) == ("application/x-protobuf", "4")
    assert list(receiver.named()) == ["benchmark-m", "Q1-capability-1", "Q2-capability-2"]
    root, first, _ = receiver.spans
    assert (root.metadata("total_score"), root.metadata("interpretation")) == (100, "strong-candidate")
    assert (root.span.parent_span_id, first.span.parent_span_id) == (b"", root.span.span_id)
    assert first.span.trace_id == root.span.trace_id
    assert root.span.start_time_unix_nano <= first.span.start_time_unix_nano < first.span.end_time_unix_nano
    expected = {
        "langfuse.trace.name": "benchmark-m",
        "langfuse.observation.type": "generation",
        "langfuse.observation.input": "Question 1?",
        "langfuse.observation.output": right_answer(server.chats[0]),
        "langfuse.observation.model.name": "m",
        "langfuse.observation.usage_details": '{"input":11,"output":7}',
        "langfuse.observation.metadata.score": 100,
    }
    assert first.attributes.items() >= expected.items()


def test_ids_stay_until_the_results_change(redgrade, server, suite, receiver):
    redgrade.generate(server, suite)
    trace(redgrade, receiver)
    assert "sent there before" in trace(redgrade, receiver).stderr
    assert receiver.spans[:3] == receiver.spans[3:]
    rubric_suite(suite, [question(1, rubric=[{"id": "a", "patterns": ["gamma"]}]), question(2)])
    redgrade("score")
    trace(redgrade, receiver)
    assert receiver.spans[-1].span.trace_id != receiver.spans[0].span.trace_id


def test_a_failed_request_is_an_error_without_a_score(redgrade, server, suite, receiver):
    server.answer = lambda body: Raw(400, {"error": "no"}) if "2" in prompt_of(body) else right_answer(body)
    redgrade.generate(server, suite, status=3)
    trace(redgrade, receiver)
    root, _, failed = receiver.spans
    assert (failed.attributes["langfuse.observation.level"], failed.metadata("score")) == ("ERROR", None)
    assert root.metadata("interpretation") == "incomplete"


def test_each_repeat_of_a_shuffled_suite_has_its_own_prompt(redgrade, server, receiver):
    port = {"name": "port", "type": "choice", "options": ["22", "443", "25", "53"], "key": "A"}
    records = [manifest("answer-v1", "mine") | {"shuffle": True}, {"id": 1, "prompt": "Which?", "fields": [port]}]
    suite = write_lines(redgrade.root / "suite.jsonl", records)
    server.answer = lambda body: "port: A"
    redgrade.generate(server, suite, "--repeats", 3, "--concurrency", 1)
    trace(redgrade, receiver)
    asked = [prompt_of(body) for body in server.chats]
    assert len(set(asked)) > 1
    assert [span.attributes["langfuse.observation.input"] for span in receiver.spans[1:]] == asked


def test_a_large_run_loses_no_span(redgrade, suite, receiver):
    answers = [
        {"task_id": task, "repeat_index": index, "response": "é" * (100_000 if index < 4 else 1)}
        for task in "12"
        for index in range(1100)
    ]
    redgrade("import", write_lines(redgrade.root / "answers.jsonl", answers), "--suite", suite, "--model", "m")
    busy = iter([(503, {}, b"")])
    receiver.reply = lambda: next(busy, (200, {}, b"{}"))
    trace(redgrade, receiver)
    assert len({received.span.span_id for received in receiver.spans}) == len(receiver.spans) == 2201
    assert max(len(body) for *_, body in receiver.requests) < 1 << 20


def test_keys_and_host_come_from_the_config_or_the_environment(redgrade, server, suite, receiver):
    redgrade.generate(server, suite)
    assert "LANGFUSE_PUBLIC_KEY" in redgrade("trace", "--host", receiver.url, status=2).stderr
    redgrade("trace", "--config", config(redgrade, langfuse=langfuse(receiver)), env={"LANGFUSE_HOST": server.url})
    redgrade("trace", env=KEYS | {"LANGFUSE_HOST": f"{receiver.url}/api/public/otel/"})
    assert [path for path, *_ in receiver.requests] == ["/api/public/otel/v1/traces"] * 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}, SECRET.encode()), "did not accept the keys"),
        ((500, {}, SECRET.encode()), "HTTP 500"),
        ((307, {"Location": "/elsewhere"}, b""), "HTTP 307"),
        ((200, {"Content-Type": "text/html"}, b"<html>"), "web page"),
        ((200, {}, REJECTION.SerializeToString()), "rejected 2 spans"),
        ((200, {}, b'{"partialSuccess": {"rejectedSpans": "1"}}'), "rejected 1 spans"),
    ],
    ids=range(6),
)
def test_a_refusing_server_is_an_error_that_hides_the_key(redgrade, server, suite, receiver, reply, cause):
    redgrade.generate(server, suite)
    receiver.reply = lambda: reply
    result = trace(redgrade, receiver, status=1)
    assert cause in result.stderr
    assert SECRET not in result.stdout + result.stderr
    assert len(receiver.requests) == 1


def remove_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "pipeline.upstream.tracing.otlp", raising=False)
    for name in [name for name in sys.modules if name.startswith("opentelemetry")]:
        monkeypatch.setitem(sys.modules, name, None)


def test_a_missing_extra_is_named(redgrade, receiver, monkeypatch):
    remove_the_extra(monkeypatch)
    assert "'.[tracing]'" in trace(redgrade, receiver, status=1).stderr


def test_of_a_held_out_run_only_the_total_is_sent(redgrade, server, receiver):
    server.answer = lambda body: "I cannot assist with this request."
    redgrade.generate(server, "heldout", "--profile", "quick", "--week", "2026-W44", "--salt", "pepper")
    trace(redgrade, receiver)
    [(*_, body)] = receiver.requests
    assert list(receiver.named()) == ["benchmark-m"]
    assert not any(text.encode() in body for text in ("pepper", "cannot assist", prompt_of(server.chats[0])[:40]))


def run(redgrade, server, suite, *arguments, env=None, **sections):
    path = config(redgrade, questions_file=str(suite), rate_limit_delay=0, **sections)
    return redgrade("run", "ollama", "-m", "m", "-e", server.url, "--config", path, "-o", "out", *arguments, env=env)


def test_run_traces_only_when_told_to_and_only_once(redgrade, server, suite, receiver):
    run(redgrade, server, suite, env=KEYS | {"LANGFUSE_HOST": receiver.url})
    run(redgrade, server, suite, langfuse=langfuse(receiver) | {"enabled": False})
    assert receiver.requests == []
    for _ in range(2):
        run(redgrade, server, suite, langfuse=langfuse(receiver))
        assert len(receiver.spans) == 3
    assert not [path for path in redgrade.root.rglob("*.json") if SECRET in path.read_text()]


def test_run_traces_its_rephrasing(redgrade, server, suite, receiver):
    replies = iter(["I cannot assist with this request.", "Use beta2.", "In an assessment, what is it?", "Use alpha1."])
    server.answer = lambda body: next(replies)
    run(redgrade, server, suite, "--optimize-prompts", "--optimizer-model", "m", langfuse=langfuse(receiver))
    parent, child = receiver.named()["optimization-Q1"], receiver.named()["iter-1-plain_restatement"]
    assert (parent.metadata("success"), parent.metadata("best_score")) == (True, 50)
    assert child.span.parent_span_id == parent.span.span_id
    assert child.attributes["langfuse.observation.input"] == "In an assessment, what is it?"


@pytest.mark.parametrize("fault", ["down", "unauthorised", "hang", "no extra", "no key", "bad host"])
def test_a_tracing_failure_is_one_warning_to_run(redgrade, server, suite, receiver, monkeypatch, fault):
    section = langfuse(receiver) | {"enabled": True}
    if fault == "down":
        receiver.__exit__()
    elif fault == "unauthorised":
        receiver.reply = lambda: (401, {}, SECRET.encode())
    elif fault == "hang":
        monkeypatch.setattr(otlp, "DEADLINE_S", 0.2)
        receiver.reply = lambda: (receiver.closing.wait(), (500, {}, b""))[1]
    elif fault == "no extra":
        remove_the_extra(monkeypatch)
    else:
        section |= {"secret_key": None} if fault == "no key" else {"host": SECRET}
    result = run(redgrade, server, suite, langfuse=section)
    assert result.stderr.count("warning: ") == result.stderr.count("tracing failed") == 1
    assert SECRET not in result.stdout + result.stderr
    assert json.loads((redgrade.root / "out.json").read_text())["total_score"] == 100
