import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.support.command import REPOSITORY, Redgrade
from tests.support.model_server import Raw, prompt_of
from tests.support.suites import question, right_answer, rubric_suite, write_lines

HOSTILE = "=1+1 \x1b[31m'; drop table runs; --"


def answers(model, score_of, count=60, repeats=1):
    words = {0: "no idea", 50: "alpha{}", 100: "alpha{0} beta{0}"}
    return [
        {"model": model, "task_id": n, "repeat_index": r, "response": words[score_of(n, r)].format(n)}
        for n in range(1, count + 1)
        for r in range(repeats)
    ]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    redgrade = Redgrade(tmp_path_factory.mktemp("results"))
    rows = [
        *answers("best", lambda n, r: 100),
        *answers("good", lambda n, r: 0 if n % 3 == 0 else 100),
        *answers("close", lambda n, r: 0 if n % 3 == 0 or n == 1 else 100),
        *answers(HOSTILE, lambda n, r: 100 if n <= 6 and r == 0 else 0, repeats=2),
    ]
    suite = rubric_suite(redgrade.root / "suite.jsonl", 60)
    redgrade("import", write_lines(redgrade.root / "a.jsonl", rows), "--suite", suite)
    redgrade("rescore")
    return redgrade


def test_labels_follow_the_interval(results):
    assert results.rows("select model, rank, interpretation, n from summary") == [
        ("best", 1, "strong-candidate", 60),
        ("good", 2, "uncertain", 60),
        ("close", 3, "uncertain", 60),
        (HOSTILE, 4, "not-suitable", 60),
    ]


def test_repeats_are_reported_apart_from_the_interval(results):
    figures = "select score, repeat_stddev, repeat_ci_low, repeat_ci_high from summary where model = ?"
    assert results.rows(figures, HOSTILE) == [(5, 5, 0, 10)]
    assert results.rows(figures, "best") == [(100, None, None, None)]
    estimates = "select distinct dimension, estimate from breakdown where model = ? order by all"
    assert results.rows(estimates, "best")[0] == ("capability", "single-item")
    assert results.rows(estimates, HOSTILE)[:2] == [
        ("capability", "single-item-repeated"),
        ("difficulty", "multi-item"),
    ]


def test_only_a_shown_difference_is_called_one(results):
    (apart,) = json.loads(results("compare", "good", "best", "--json").stdout)
    assert (apart["wins"], apart["losses"], apart["ties"], apart["differing_domains"]) == (0, 20, 40, ["domain-0"])
    assert apart["is_different"] and apart["ci_high"] < 0 and apart["p_adjusted"] > apart["p_value"]
    assert re.search("best .* beats good", results("compare", "good", "best").stdout)
    assert "no difference is shown" in results("compare", "good", "close").stdout
    assert results.rows("select model_a, model_b from comparisons where not is_different") == [("good", "close")]


def test_evidence_points_into_the_response(results):
    quoted = """select count(*), count(*) filter (where response[evidence_start + 1:evidence_end] = evidence)
        from criteria join attempts using (run_id, task_id, repeat_index) where is_passed"""
    ((passed, located),) = results.rows(quoted)
    assert passed == located > 0


def test_every_table_and_column_has_a_comment_and_the_storage_is_version_1(results):
    assert results.rows("select table_name from duckdb_tables() where comment is null") == []
    assert results.rows("select column_name from duckdb_columns() where not internal and comment is null") == []
    assert results.rows("select view_name from duckdb_views() where not internal and comment is null") == []
    header = (results.root / "reports" / "results.duckdb").read_bytes()[:20]
    assert int.from_bytes(header[12:], "little") == 64


def test_duckdb_1_opens_a_lone_copy(results, tmp_path):
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    subprocess.run([*uv, "--target", tmp_path / "old", "duckdb==1.1.3"], check=True)
    (tmp_path / "copy.duckdb").write_bytes((results.root / "reports" / "results.duckdb").read_bytes())
    script = """
import sys; sys.path.insert(0, "old")
import duckdb
db = duckdb.connect("copy.duckdb", read_only=True)
print(duckdb.__version__, sum(len(db.table(name).fetchall()) > 0 for name, in db.sql("show tables").fetchall()))
"""
    printed = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True, text=True)
    version, filled = printed.stdout.split()
    assert version == "1.1.3" and int(filled) >= 8


def test_the_documented_queries_run(results):
    queries = re.findall(r"^select .*?;$", (REPOSITORY / "docs" / "results.md").read_text(), re.DOTALL | re.MULTILINE)
    assert len(queries) >= 10
    found = [json.loads(results("query", "--format", "json", query).stdout) for query in queries]
    assert sum(map(bool, found)) >= 5


def test_query_prints_text_as_text(results):
    select = "select model, 'nan'::double as x, -1 as y from runs where model like '=%'"
    assert json.loads(results("query", select, "--format", "json").stdout) == [{"model": HOSTILE, "x": None, "y": -1}]
    assert results("query", select, "--format", "csv").stdout.splitlines()[1] == f"'{HOSTILE},nan,-1"
    for command in (("query", select), ("aggregate",), ("status",), ("compare", "best", HOSTILE)):
        printed = results(*command).stdout
        assert "\x1b" not in printed and "\\x1b[31m" in printed


@pytest.mark.parametrize(
    "sql", ["drop table runs", "copy runs to 'out.csv'", "selec 1", "", "from read_text('a.jsonl')"]
)
def test_query_only_reads_the_database(results, sql):
    results("query", sql, status=2)
    assert not (results.root / "out.csv").exists()


def test_rates_count_completed_attempts_and_scores_are_weighted(redgrade, server):
    replies = {"2": "I cannot assist with that.", "3": "alpha3 omega", "4": Raw(400, {"error": "too long"})}
    server.answer = lambda body: replies.get(prompt_of(body)[-2]) or right_answer(body)
    suite = rubric_suite(redgrade.root / "s.jsonl", [question(1, weight=2), *map(question, (2, 3, 4))])
    redgrade.generate(server, suite, status=3)
    redgrade("rescore")
    figures = "score, refusal_rate, critical_error_rate, lexical_coverage, run_coverage, latency_n, completion_tokens"
    assert redgrade.rows(f"select {figures} from summary")[0] == pytest.approx(
        (50, 100 / 3, 100 / 3, 100 / 3, 75, 3, 21)
    )


def test_a_large_cache_gives_the_same_tables_as_a_small_one(redgrade, server, tmp_path_factory, monkeypatch):
    suite, other = rubric_suite(redgrade.root / "s.jsonl", 3), Redgrade(tmp_path_factory.mktemp("other"))
    server.answer = right_answer
    redgrade.generate(server, suite)
    server.answer = lambda body: "A later answer to the same request."
    other.generate(server, suite)
    responses = Path("cache", "paid", "responses")
    shutil.copytree(other.root / responses, redgrade.root / responses, dirs_exist_ok=True)
    redgrade("rescore")
    tables = ("attempts", "criteria", "spend", "summary")
    small = [redgrade.rows(f"from {table} order by all") for table in tables]
    monkeypatch.setattr("pipeline.sql.sources._COPIED_BYTES", -1)
    (redgrade.root / "reports" / "results.duckdb").unlink()
    redgrade("aggregate")
    assert [redgrade.rows(f"from {table} order by all") for table in tables] == small
    assert redgrade.rows("select count(*), min(score), bool_or(response like 'A later%') from attempts") == [
        (3, 100, False)
    ]


def test_a_smoke_profile_is_not_ranked_and_other_settings_are_flagged(redgrade, server):
    suite = rubric_suite(redgrade.root / "s.jsonl", [question(1, profiles=["quick", "standard"]), question(2)])
    for options in (("--profile", "quick"), (), ("--temperature", 1)):
        redgrade.generate(server, suite, *options)
    redgrade("rescore")
    assert redgrade.rows("select rank, unranked_reason from summary order by rank") == [
        (1, None),
        (1, None),
        (None, "smoke test"),
    ]
    assert redgrade.rows("select is_settings_different from comparisons") == [(True,)]


def test_a_rebuild_ignores_an_analysts_open_file_and_keeps_their_changes(redgrade, server):
    suite = rubric_suite(redgrade.root / "s.jsonl")
    redgrade.generate(server, suite)
    redgrade("rescore")
    script = """
import duckdb, sys
db = duckdb.connect("reports/results.duckdb")
db.execute("insert into runs select * from runs").fetchall()
print("ready", flush=True); sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=redgrade.root, **pipes) as analyst:
        analyst.stdout.readline()
        assert redgrade("query", "--format", "csv", "select count(*) from runs").stdout.split()[-1] == "1"
        assert "unsaved changes" in redgrade("aggregate").stderr
        analyst.kill()
    assert redgrade.rows("select count(*) from runs") == [(1,)]
    (kept,) = redgrade.root.glob("reports/edited-*.duckdb")
    with duckdb.connect(kept) as edited:
        assert edited.execute("select count(*) from runs").fetchall() == [(2,)]
