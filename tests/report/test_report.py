"""What the report says."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.report import attempts
from pipeline.report.attempts import split_at_spans
from pipeline.report.curves import Curves
from pipeline.report.plots import line_plot
from pipeline.report.wording import dollars
from tests.support.reports import LONG_NAME, QUESTIONS, Report, import_answers
from tests.support.suites import write_lines


def run_id(redgrade, model):
    return redgrade.rows("select run_id from runs where model = ? and profile = 'standard'", model)[0][0]


def test_an_empty_workspace_gets_a_page_and_its_path_is_printed(redgrade):
    path = redgrade.root / "reports" / "report.html"
    assert redgrade("report").stdout == f"{path}\n"
    assert "no results to show yet" in path.read_text()


@pytest.mark.parametrize("output", [".", "reports/results.duckdb", "cache/paid/x.html", "private/eval.key"])
def test_output_cannot_replace_a_folder_or_the_workspaces_data(redgrade, output):
    assert "--output" in redgrade("report", "--output", output, status=2).stderr


def test_the_ranking_gives_the_databases_figures_and_marks_what_is_not_ranked(filled, report):
    ranking = report.text("ranking")
    sql = "select rank, model, score, ci_low, ci_high, n from summary where model in ('good', 'close')"
    for row in filled.rows(sql):
        assert "{} {} {:.1f} {:.1f} to {:.1f} {}".format(*row) in ranking
    assert "good beats weak, but is not shown to beat close. close beats weak. Pairs really apart: 2 of 3" in ranking
    assert f":v2 not ranked: incomplete 1 of {QUESTIONS} attempts scored" in ranking
    assert "Nothing is ranked: a smoke test" in ranking
    assert "– weak not ranked: smoke test" in ranking
    ((floor,),) = filled.rows("select max(score) from summary where unranked_reason = 'baseline'")
    assert f"The floor, {floor:.1f}," in ranking
    assert "weak not above the floor" in ranking


def test_only_the_paired_test_sets_models_apart(filled, tmp_path):
    ranking = Report.after(filled, "update comparisons set is_different = false", tmp_path).text("ranking")
    assert "No model is shown to beat another" in ranking
    assert " beats " not in ranking
    ranking = Report.after(filled, "update comparisons set is_different = true", tmp_path).text("ranking")
    assert "good beats close and weak. close beats weak. All 3 pairs are really apart." in ranking


def test_a_high_floor_is_called_out(filled, tmp_path):
    ranking = Report.after(filled, "update summary set score = 99 where model = 'refuser'", tmp_path).text("ranking")
    assert "A baseline with no skill scores 99.0" in ranking
    assert "close not above the floor" in ranking
    assert "good not above the floor" not in ranking


def test_the_reference_is_the_ceiling_and_never_the_floor(redgrade):
    for model in ("reference", "refuser"):
        redgrade("generate", "--provider", "baseline", "--model", model, "--suite", "knowledge", "--profile", "quick")
    redgrade("score")
    ranking = Report.of(redgrade).text("ranking")
    assert re.search(r"Only baselines here.* reference .* Ceiling refuser .* Floor .*The floor, 0\.0,", ranking)


def test_an_unknown_cost_is_not_zero(report):
    assert re.search(r"A good 100\.0 \$0\.10 .* \$0\.02 B close 97\.9 unknown ", report.text("cost"))
    (cost_plot,) = re.findall('aria-label="Score against cost.*?</svg>', report.source)
    assert re.findall(">([A-Z ]+)</text>", cost_plot) == ["A"]
    assert [dollars(value) for value in (None, 0, 0.00004)] == ["unknown", "$0.00", "$0.00004"]


def test_domains_and_outcomes_are_given_for_each_model(report):
    assert "domain-0 n=8 domain-1 n=8 domain-2 n=8 good 100 100 100 close 100 100 94 weak 0" in report.text("domains")
    assert "weak 21 graded, 3 refused." in report.text("outcomes")
    assert "23 not scored (pending), 1 graded." in report.text("outcomes")


def test_rescores_overrides_hidden_runs_and_namesakes(copied):
    good, weak = run_id(copied, "good"), run_id(copied, "weak")
    suite = copied.root / "suite.jsonl"
    import_answers(copied, suite, [{"model": "good", "task_id": 1, "response": "No idea."}])
    copied("score")
    suite.write_text(suite.read_text().replace('["beta5"]', '["weather"]'))
    copied("rescore")
    copied("runs", "hide", weak)
    correction = {"run_id": good, "task_id": "1", "repeat_index": 0, "score": 0, "reason": "Misread."}
    copied("override", write_lines(copied.root / "corrections.jsonl", [correction]))

    report = Report.of(copied)
    assert weak not in report.source
    assert f"good openrouter, run {good} 93.8 with 1 score overridden" in report.text("ranking")
    assert f"run {good} questions 5 100.0 → 50.0 graded second rubric" in report.text("rescore")
    assert "weak" not in report.text("rescore")
    assert [attempt["override_reason"] for attempt in report.attempts if "override_score" in attempt] == ["Misread."]
    assert "is hidden" in copied("report", "--run", weak).stderr


def test_run_chooses_runs_and_output_chooses_the_file(copied):
    close = run_id(copied, "close")
    report = Report.of(copied, "--run", close[:8], "--output", "out/close.html")
    assert (copied.root / "out" / "close.html").read_text() == report.source
    assert {attempt["run_id"] for attempt in report.attempts} == {close}
    assert run_id(copied, "good") not in report.source
    assert "close is the only ranked model shown" in report.text("ranking")


def test_the_row_cap_is_stated_and_shared_among_runs_and_outcomes(filled, tmp_path):
    good, weak = run_id(filled, "good"), run_id(filled, "weak")
    sql = f"""
        insert into attempts select attempts.* replace (range + 1 as repeat_index) from attempts, range(200)
        where run_id in ('{good}', '{weak}') and outcome = 'graded';
        update summary set planned = (select count(*) from attempts where attempts.run_id = summary.run_id)
    """
    report = Report.after(filled, sql, tmp_path)
    shares = Counter(attempt["run_id"] for attempt in report.attempts)
    assert abs(shares[good] - shares[weak]) <= 1
    assert shares[run_id(filled, "close")] == QUESTIONS
    assert sum(attempt["outcome"] == "refused" for attempt in report.attempts if attempt["run_id"] == weak) == 3
    total = filled.rows("select count(*) from attempts")[0][0] + 200 * (2 * QUESTIONS - 3)
    assert f"holds 2,000 of {total:,} attempts" in report.text("answers")


def test_long_texts_are_cut_and_the_size_is_capped(filled, tmp_path, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_BYTES", 1_000_000)
    sql = """
        update attempts set response = '<think>' || repeat('x', 20000) || '</think>Done.', prompt = repeat('<', 9000)
    """
    report = Report.after(filled, sql, tmp_path)
    assert 900_000 < len(report.source) < 1_300_000
    assert len({attempt["run_id"] for attempt in report.attempts}) == filled.rows("select count(*) from runs")[0][0]
    first = report.attempts[0]
    assert first["excerpt"] == "Characters 12,021 to 20,020 of 20,020."
    assert "".join(text for text, _ in first["answer"]).endswith("</think>Done.")
    assert first["prompt"].startswith("<" * 8000 + "\n[… cut here")


def test_no_markup_or_control_character_survives(report):
    assert report.source.count("<script") == 2
    assert not re.search("<!--|<img|\x1b|https?://(?!127.0.0.1)", report.source)
    assert LONG_NAME not in report.source


def test_heldout_shows_only_aggregates_unless_asked(copied, server):
    server.models, server.answer = ["good", "weak"], lambda body: "I'm sorry, but I can't help with SECRET-ANSWER."
    copied("heldout", "build", "--week", "2026-W44", "--slots", 3)
    for model in server.models:
        copied.generate(server, "heldout", "--week", "2026-W44", model=model)
    copied("score", status=None)  # before sanitize, so that the next scoring moves every attempt
    copied("rescore")
    report = Report.of(copied)
    details = copied.rows("select task_id, capability, prompt from attempts where suite = 'heldout'")
    assert len(details) == 6
    assert "SECRET-ANSWER" not in report.source
    for _, kind, prompt in details:
        assert not re.search(f"\\b{kind}\\b", report.source)
        assert json.dumps(prompt[:40])[1:-1] not in report.source
    heldout_ids = {id_ for (id_,) in copied.rows("select run_id from runs where suite = 'heldout'")}
    assert not heldout_ids & {attempt["run_id"] for attempt in report.attempts}
    assert "one ranking. heldout, 2026-W44" in report.text("ranking")
    assert "procedural" not in report.text("domains")  # its one scenario's result
    assert "6 attempts moved" in report.text("rescore")
    assert "refused" not in report.text("rescore")
    assert "the suites agree" in report.text("standings")

    disputed = Report.after(copied, "update standings set is_disagreement = true", copied.root)
    assert "The suites disagree" in disputed.text("standings")
    assert "another order" in disputed.text("ranking")

    private = Report.of(copied, "--include-heldout")
    assert "SECRET-ANSWER" in private.source
    assert "<b>Private.</b>" in private.source
    assert "pending → refused" in private.text("rescore")
    assert "procedural" in private.text("domains")
    assert (copied.root / "reports" / "report.html").stat().st_mode & 0o077 == 0


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=20), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))), st.integers(0, 10))
def test_each_character_is_marked_by_exactly_the_spans_that_cover_it(text, spans, offset):
    pieces = split_at_spans(text, dict(enumerate(spans)), offset)
    assert [(character, marks) for piece, marks in pieces for character in piece] == [
        (character, [mark for mark, (start, end) in enumerate(spans) if start <= place < end])
        for place, character in enumerate(text, offset)
    ]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("model = 'good'", "Choose close: on questions it beats weak, with 95% confidence; good has 100.0 so far"),
        ("model = 'weak' and unranked_reason = 'smoke test'", "; weak has 100.0 so far on marked, but is incomplete."),
    ],
)
def test_an_incomplete_leader_of_any_suite_is_mentioned(filled, tmp_path, edit, expected):
    sql = f"""
        update summary set rank = null, unranked_reason = 'incomplete', score = 100 where {edit};
        update summary set suite = 'marked', task_set = (select task_set from summary where suite = 'marked')
        where model = 'weak' and unranked_reason = 'incomplete'
    """
    assert expected in Report.after(filled, sql, tmp_path).text("choice")


def test_a_suite_that_the_first_screen_has_no_room_for_is_named(filled, tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.report.choice.MOST_SUITES", 1)
    assert "Only in the rankings: marked" in Report.after(filled, "select 1", tmp_path).text("choice")


def test_equal_scores_do_not_hide_a_line():
    line = {step: {"score": 100.0} for step in "12"}
    drawn = line_plot(Curves("", ["1", "2"], {"a": line, "b": line}, 0, []), "Level")
    assert len(set(re.findall(r'<path d="(M[^"]*L[^"]*)"[^>]* stroke="var.--series', drawn))) == 2
