"""What every provider that talks to a server must do."""

import asyncio
import json
import threading

import pytest

from pipeline.errors import InputError, SetupError
from tests.support.model_server import ModelServer, Raw, prompt_of
from tests.support.provider_calls import SERVER_PROVIDERS, ask, checked, provider_for, question

pytestmark = pytest.mark.parametrize("name", SERVER_PROVIDERS)
LIST_PATHS = ("/api/tags", "/api/models", "/v1/models", "/api/v1/models", "/models")


def test_opening_and_checking_send_no_chat_request(name, server):
    provider = provider_for(name, server.url)
    assert server.paths == []
    identity = provider.check()
    assert server.chats == []
    assert identity.endpoint == provider.endpoint
    assert (identity.revision is None) != (identity.revision_unavailable_reason is None)
    assert [entry["id"].removesuffix(":latest") for entry in provider.list_models()] == ["m"]


def test_settings_arrive_and_the_answer_comes_back(name, server):
    server.answer = lambda body: f"Re: {prompt_of(body)}"
    chosen = frozenset({"temperature", "max_tokens"})
    reply = ask(checked(name, server.url, temperature=0, max_tokens=77, chosen=chosen), "Grüße ✓", seed=0)
    assert (reply.content, reply.status, reply.finish_reason, reply.attempts) == ("Re: Grüße ✓", "ok", "stop", 1)
    assert (reply.prompt_tokens, reply.completion_tokens) == (11, 7)
    assert reply.cost_usd == (server.cost if name == "openrouter" else None)
    (body,) = server.chats
    sampling = body.get("options", body)
    assert (sampling["temperature"], body["stream"]) == (0, True)
    assert sampling.get("seed") == (None if name in ("anthropic", "openai-responses") else 0)
    assert [sampling[cap] for cap in ("num_predict", "max_tokens", "max_output_tokens") if cap in sampling] == [77]


def test_no_seed_is_sent_when_there_is_none(name, server):
    ask(checked(name, server.url), seed=None)
    assert "seed" not in server.chats[0].get("options", server.chats[0])


def test_a_judges_schema_is_sent(name, server):
    schema = {"type": "object", "properties": {"note": {"default": None}}}
    ask(checked(name, server.url), schema=schema)
    (body,) = server.chats
    assert json.dumps(schema) in json.dumps(body)


def test_sessions_run_at_the_same_time(name, server):
    everyone_is_here = threading.Barrier(8, timeout=20)
    server.answer = lambda body: str(everyone_is_here.wait())
    provider = checked(name, server.url)

    async def worker():
        async with provider.session() as session:
            return (await session.chat(question())).content

    async def workers():
        return await asyncio.gather(*(worker() for _ in range(8)))

    assert sorted(asyncio.run(workers())) == list("01234567")


def test_a_stopped_server_is_named(name):
    with ModelServer() as server:
        provider = provider_for(name, server.url)
    with pytest.raises(SetupError, match=f"{server.url}.*give the right endpoint"):
        provider.check()


def test_an_unknown_model_gets_near_names(name, server):
    server.models = ["llama3", "qwen"]
    with pytest.raises(SetupError, match="Did you mean: llama3"):
        checked(name, server.url, "lama3")


@pytest.mark.parametrize("key", [None, "sk-not-the-right-one"])
def test_a_missing_or_wrong_key_names_the_variable(name, key, server):
    server.key = "sk-the-right-one"
    with pytest.raises(SetupError, match=f"{name.removesuffix('-responses').upper()}_API_KEY"):
        checked(name, server.url, api_key=key)


@pytest.mark.parametrize("page", ["<!doctype html><html></html>", {"error": "Unexpected endpoint or method."}, "Hello"])
def test_something_else_at_the_address_stops_the_check(name, page, server):
    server.pages = dict.fromkeys(LIST_PATHS, Raw(200, page))
    with pytest.raises(SetupError, match="Check the endpoint"):
        checked(name, server.url)


@pytest.mark.parametrize("page", [Raw(500, "oops"), Raw(0, ""), Raw(200, "[1]"), Raw(403, "<html>")])
def test_optional_look_ups_never_fail_the_check(name, page, server):
    server.pages = dict.fromkeys(["/api/version", "/api/v1/key", "/ollama/api/tags"], page)
    assert ask(checked(name, server.url)).content == "An answer."


def test_odd_entries_in_the_list_are_skipped(name, server):
    entries = [None, 7, {"id": []}, {}, "m"]
    server.pages = dict.fromkeys(LIST_PATHS, Raw(200, {"data": entries, "models": entries}))
    assert provider_for(name, server.url).list_models() == [{"id": "m"}]


@pytest.mark.parametrize("extra_body", [{"model": "other"}, {"messages": []}, {"stream": True}])
def test_the_extra_body_cannot_replace_our_fields(name, extra_body):
    with pytest.raises(InputError, match="The extra body may"):
        provider_for(name, "http://127.0.0.1:1", extra_body=extra_body)
