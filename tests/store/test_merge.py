import pytest

from pipeline.store.workspace import Workspace
from tests.support.command import Redgrade
from tests.support.suites import right_answer, rubric_suite


@pytest.fixture
def other(tmp_path_factory):
    return Redgrade(tmp_path_factory.mktemp("other"))


def test_a_merge_brings_runs_and_answers_that_are_never_bought_again(redgrade, other, server):
    server.answer, server.models = right_answer, ["m", "n"]
    redgrade.generate(server, rubric_suite(redgrade.root / "s.jsonl"))
    suite = rubric_suite(other.root / "s.jsonl")
    other.generate(server, suite, "--repeats", 2)
    other.generate(server, suite, model="n")
    other("score")
    assert "8 answers and 2 runs" in redgrade("cache", "merge", other.root).stdout
    assert "0 answers and 0 runs" in redgrade("cache", "merge", other.root).stdout
    server.chats.clear()
    redgrade.generate(server, "s.jsonl", "--repeats", 2)
    assert "score: 0 scored" in redgrade("rescore").stdout
    assert redgrade.rows("select model, completed, score from summary order by model") == [("m", 8, 100), ("n", 4, 100)]
    assert server.chats == []


def test_when_both_bought_an_answer_ours_counts_and_theirs_is_kept(redgrade, other, server):
    suite = rubric_suite(redgrade.root / "s.jsonl")
    server.answer = lambda body: "theirs"
    other.generate(server, suite)
    server.answer = lambda body: "ours"
    redgrade.generate(server, suite)
    assert "4 requests have another reply" in redgrade("cache", "merge", other.root).stderr
    redgrade("rescore")
    assert redgrade.rows("select response, count(*) from attempts group by all") == [("ours", 4)]
    kept = redgrade.root / "cache/paid/alternates/*.parquet"
    assert redgrade.rows("select content, count(*) from read_parquet(?) group by all", str(kept)) == [("theirs", 4)]
    assert Workspace(redgrade.root).alternates.rows()["content"].to_list() == ["theirs"] * 4


def test_a_folder_that_is_no_workspace_is_refused(redgrade, other):
    assert "not a workspace" in redgrade("cache", "merge", other.root, status=2).stderr
