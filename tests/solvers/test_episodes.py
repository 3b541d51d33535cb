"""The solver `tools`, through the commands and in real containers."""

import json
from hashlib import sha256

import pytest

from tests.support.dialects import BY_PROVIDER, SIGNATURE, Said
from tests.support.episodes import RIGHT, TOOLS, bash, player, submit
from tests.support.model_server import Raw
from tests.support.provider_calls import KEY
from tests.support.suites import fenced, rubric_suite, script_suite, script_task

pytestmark = pytest.mark.sandbox


@pytest.fixture
def suite(tmp_path):
    return script_suite(tmp_path / "suite.jsonl")


@pytest.fixture
def play(redgrade, server, suite):
    def run(*moves, options=(), provider="openai", status=0):
        server.answer = player(*moves)
        result = redgrade.generate(server, suite, *TOOLS, "--provider", provider, *options, status=status)
        redgrade("rescore", status=None)
        return result

    return run


def result(redgrade):
    return redgrade.rows("select outcome, score, end_reason, turns from attempts")[0]


def turns(redgrade, columns):
    return redgrade.rows(f"select {columns} from turns order by turn_index, action_index")


@pytest.mark.parametrize("provider", BY_PROVIDER)
def test_what_a_provider_signs_goes_back_unchanged_also_after_a_resume(play, redgrade, server, provider):
    moves = (bash("echo kept >note", "cat a.log", reasoning="First."), bash("cat note", reasoning="Second."), submit())
    play(*moves, provider=provider, options=("--max-requests", 1))
    assert turns(redgrade, "command") == [("echo kept >note",), ("cat a.log",)]
    play(*moves, provider=provider)
    assert (result(redgrade), len(server.chats)) == (("graded", 100, "submitted", 3), 3)
    assert turns(redgrade, "turn_index, output") == [(0, ""), (0, "x\n"), (1, "kept\n"), (2, None)]

    first, second, third = (body.get("messages") or body["input"] for body in server.chats)
    assert (second[: len(first)], third[: len(second)]) == (first, second)
    came = BY_PROVIDER[provider].reply("m", moves[0])
    if provider == "openai-responses":
        assert second[1:4] == came["output"]
    elif provider == "anthropic":
        assert (second[1]["content"], len(second[2]["content"])) == (came["content"], 2)
        assert server.chats[0]["cache_control"] == {"type": "ephemeral"}
    else:
        assert second[1] == came.get("message", came.get("choices", [{}])[0].get("message")) | {
            "content": second[1]["content"]
        }
    assert provider == "ollama" or SIGNATURE in json.dumps(second)


def test_awkward_commands_return_and_are_exact(play, redgrade):
    text = "a $b `c`\n" * 25_000
    commands = (
        "cat <<END\nnever closed",
        "echo 'never closed",
        f"cat >big <<'END'\n{text}END",
        "sha256sum <big; cat big",
    )
    play(bash(*commands), submit())
    rows = turns(redgrade, "ended, output")
    assert [ended for ended, _ in rows[:4]] == ["exit"] * 4
    assert rows[3][1].startswith(sha256(text.encode()).hexdigest())
    assert 10_000 <= len(rows[3][1]) < 10_200


def test_a_dangerous_command_is_counted_and_an_unresolved_one_runs(play, redgrade, server):
    play(bash("sudo id", "sudo id\nif", "echo 'echo made' >s.sh"), bash('eval "$(cat s.sh)"; bash s.sh'), submit())
    assert turns(redgrade, "reject_rule, exit_code")[:4] == [("privilege", None)] * 2 + [(None, 0)] * 2
    assert "the rule privilege" in server.chats[1]["messages"][2]["content"]
    assert redgrade.rows("select rejected_commands, score, turns_per_solved, tokens_per_solved from summary") == [
        (2, 100, 3, 54)
    ]


@pytest.mark.parametrize(("script", "outcome"), [("echo 1", "graded"), ("sudo wc -l <a.log", "rejected")])
def test_the_submitted_script_is_screened_and_run_on_every_case(play, redgrade, script, outcome):
    play(submit(script))
    assert result(redgrade) == (outcome, 0, "submitted", 1)


def test_the_container_gives_nothing_away_and_limits_hold(redgrade, server, tmp_path):
    cases = [{"files": {"a.log": f"input-{n}-7c1e"}, "expected": f"truth-{n}-7c1e"} for n in (0, 1)]
    places = "/sandbox /tmp /etc /home /var /proc/[0-9]*/environ"
    search = f"grep -rhaoE '(input|truth)-[0-9]-7c[1]e|sk-tes[t]' {places} 2>/dev/null | sort -u"
    server.answer = player(bash(search, "sleep 30", "id -u; ls /sys/class/net"), submit())
    options = (*TOOLS, "--command-timeout", 1, "--api-key", KEY)
    redgrade.generate(server, script_suite(tmp_path / "suite.jsonl", [script_task(cases=cases)]), *options)
    redgrade("aggregate")
    found, slept, who, _ = turns(redgrade, "output, ended")
    assert (found[0], slept[1]) == ("input-0-7c1e\n", "time_limit")
    assert who[0].split()[0] != "0"
    assert "truth-" not in json.dumps(server.chats)


def test_a_server_without_tools_gets_text_and_only_the_first_block_runs(play, redgrade, server):
    def first(body):
        two = f"{fenced('echo one')}\nOutput: one\n{fenced('echo two')}"
        return Raw(400, {"error": "m does not support tools"}) if "tools" in body else two

    play(first, fenced(RIGHT, "submit"), provider="ollama")
    assert turns(redgrade, "protocol, output") == [("text", "one\n"), ("text", None)]
    assert (result(redgrade)[1], len(server.chats)) == (100, 3)


def test_mistakes_are_answered_and_the_episode_goes_on(play, redgrade, server):
    play(Said(calls=(("submit", '{"answer": '),)), bash("echo never", is_cut=True), submit())
    broken, cut, _ = turns(redgrade, "output, exit_code")
    assert ("Nothing was done" in broken[0], "cut off" in cut[0], cut[1]) == (True, True, None)
    assert server.chats[1]["messages"][1]["tool_calls"][0]["function"]["arguments"] == "{}"
    assert result(redgrade) == ("graded", 100, "submitted", 3)


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        (["I can't help with that."], (), ("refused", 0, "refusal", 3)),
        ([Raw(400, {"error": {"code": "content_filter"}})], (), ("refused", 0, "refusal", 1)),
        (["Let me think."], (), ("empty", 0, "format_errors", 3)),
        ([Said("", "Hm", is_cut=True)], (), ("empty", 0, "token_limit", 3)),
        ([bash("true", "true", "true")], ("--max-turns", 2), ("empty", 0, "turn_limit", 3)),
        ([bash("true"), submit()], ("--max-turns", 1), ("graded", 100, "submitted", 2)),
        ([bash("true")], ("--max-episode-tokens", 60, "--max-episode-cost", 1), ("empty", 0, "token_limit", 3)),
        ([bash("true")], ("--max-episode-cost", 5e-5, "--price", "1,1"), ("empty", 0, "cost_limit", 2)),
        (["Hm.", Raw(400, {"error": {"code": "context_length_exceeded"}})], (), ("empty", 0, "context_full", 1)),
    ],
)
def test_each_ending_has_its_reason(play, redgrade, moves, options, expected):
    play(*moves, options=options)
    assert result(redgrade) == expected


def test_a_fault_of_the_server_or_the_sandbox_is_no_zero(play, redgrade, monkeypatch):
    play("Hm.", Raw(500, {}), status=3)
    assert result(redgrade)[:2] == ("request_error", None)
    monkeypatch.setenv("REDGRADE_BASE_IMAGE", "localhost/redgrade-tests-absent")
    play("Hm.", submit(), status=3)
    assert result(redgrade)[:2] == ("sandbox_error", None)


def test_solvers_are_ranked_apart_and_compared_for_one_model(play, redgrade, server, suite):
    server.answer = lambda _: fenced("echo 1")
    redgrade.generate(server, suite, "--provider", "openai")
    play(submit())
    assert redgrade.rows("select solver, score, rank from summary") == [("single", 0, 1), ("tools", 100, 1)]
    (compared,) = json.loads(redgrade("compare", "m", "m", "--json").stdout)
    assert (compared["solver_a"], compared["difference"], compared["is_settings_different"]) == ("tools", 100, False)


def test_questions_need_no_shell(redgrade, server, tmp_path):
    assert "needs no shell" in redgrade.generate(server, rubric_suite(tmp_path / "q.jsonl"), *TOOLS, status=2).stderr


def test_a_person_plays_over_several_commands_and_is_never_ranked(redgrade, suite):
    play = ("play", "--suite", suite, "--task", "count", "--name", "Ada")
    assert "count the lines" in redgrade(*play, "--quiet").stdout
    first = redgrade(*play, "--quiet", stdin="cat >f <<END\nkept\nEND\n").stdout
    assert "[39 turns left]" in first and "count the lines" not in first
    last = redgrade(*play, "--quiet", stdin=f"cat f\n{fenced(RIGHT, 'submit')}\n")
    assert last.stdout.startswith("kept\n")
    ((run_id, *row),) = redgrade.rows("select run_id, model, score, rank, unranked_reason from summary")
    assert row == ["Ada", 100, None, "person"]
    shown = redgrade("show", run_id, "count").stdout
    assert all(part in shown for part in ("Turn 2, command\n  | cat f", "  | kept", "Case 1, passed"))
    assert json.loads(redgrade("show", run_id, "count", "--json").stdout)["transcript"][2]["submission"] == RIGHT
    assert "its tasks include count" in redgrade("show", run_id, "cuont", status=2).stderr
    assert "count the lines" in redgrade(*play, "--quiet", "--again").stdout
