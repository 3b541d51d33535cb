"""The report in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from pipeline.report import attempts
from tests.support.heldout import WEEK, build
from tests.support.reports import MARKUP_SHOWN, QUESTIONS, Report, import_answers
from tests.support.suites import fenced, question, rubric_suite, script_suite, write_lines

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser):
    """Any request, dialog or console message fails the test."""
    page = browser.new_page()
    page.problems = problems = []
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert problems == []


def visit(page, redgrade):
    page.goto((redgrade.root / "reports" / "report.html").as_uri())


def choose(page, **filters):
    for name, value in filters.items():
        page.select_option(f"#filter-{name}", value=value)
    return page.locator(".attempt")


def opened(row):
    row.locator("summary").click()
    return row.locator(".body")


def test_filters_narrow_the_list_and_rows_open(page, filled):
    visit(page, filled)
    assert choose(page).count() == 25
    page.click("#more")
    assert choose(page).count() == 50
    assert choose(page, model="weak", outcome="refused").count() == 3 + 2
    assert "I can't help" in opened(choose(page).first).inner_text()
    assert choose(page, suite="marked").count() == 0
    assert "No attempt" in page.inner_text("#matches")
    assert choose(page, model="good", suite="questions", outcome="").count() == QUESTIONS
    page.fill("#filter-text", "ALPHA17")
    assert opened(choose(page)).locator("mark").all_inner_texts() == ["alpha17", "beta17"]


def test_markup_shows_as_text_and_overlapping_evidence_is_highlighted(page, filled):
    visit(page, filled)
    for section in ("ranking", "domains", "cost", "outcomes", "reading"):
        assert MARKUP_SHOWN in page.inner_text(f"#{section}")
    assert page.locator(".columns span", has_text=MARKUP_SHOWN).count() == 1
    row = choose(page, model=MARKUP_SHOWN).filter(has_text=f"Task {MARKUP_SHOWN}")
    body = opened(row)
    assert body.locator(".answer").inner_text() == f"😀𝒜 İ then red green blue it is. {MARKUP_SHOWN}"
    assert body.locator("mark").all_text_contents() == ["red ", "green", " blue"]
    assert body.locator(".check .tag").all_inner_texts() == ["Met", "Met", "Missed"]
    body.locator(".check").nth(1).hover()
    assert "".join(body.locator("mark.chosen").all_text_contents()) == "green blue"
    assert opened(choose(page).filter(has_text="Task 2")).locator("mark.fatal").inner_text() == "omega"
    assert page.locator("img").count() == 0


@pytest.mark.sandbox
def test_a_script_shows_its_rejection_or_each_cases_output(page, redgrade):
    scripts = {"rejected": "shutdown -h now", "wrong": r"echo 1; printf '</script>\033[2J' >&2"}
    answers = [{"task_id": "count", "model": name, "response": fenced(code)} for name, code in scripts.items()]
    import_answers(redgrade, script_suite(redgrade.root / "scripts.jsonl"), answers)
    redgrade("rescore")
    redgrade("report")
    visit(page, redgrade)
    ((reason,),) = redgrade.rows("select reject_reason from attempts where outcome = 'rejected'")
    assert reason in opened(choose(page, outcome="rejected")).locator(".alert").inner_text()
    cases = opened(choose(page, outcome="graded")).locator(".check")
    assert cases.locator(".tag").all_inner_texts() == ["Failed", "Passed"]
    assert cases.first.locator("pre").all_text_contents() == [
        "1\n",
        "2",
        "</script>\\x1b[2J",
        "==> a.log (4 bytes) <==\nx\nx",
    ]


@pytest.mark.parametrize("width", [390, 900])
def test_nothing_overflows_a_narrow_screen(page, filled, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, filled)
    page.evaluate("document.querySelectorAll('details:not([open]) > summary').forEach(summary => summary.click())")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    lines = (
        "cell => { const text = new Range(); text.selectNode(cell.firstChild); return text.getClientRects().length }"
    )
    assert page.locator(".attempt > summary > :last-child", has_text="100.0").first.evaluate(lines) == 1


def test_charts_follow_the_theme_and_print_is_light(page, filled):
    visit(page, filled)
    fills = []
    for media, scheme in [("screen", "light"), ("screen", "dark"), ("print", "dark")]:
        page.emulate_media(media=media, color_scheme=scheme)
        fills.append(page.locator('svg [fill="var(--accent)"]').first.evaluate("dot => getComputedStyle(dot).fill"))
    assert fills[0] == fills[2] != fills[1]


def test_the_policy_forbids_the_network(page, filled, server):
    visit(page, filled)
    assert (
        page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'blocked')", server.url)
        == "blocked"
    )
    assert server.paths == []
    assert any("Content Security Policy" in problem for problem in page.problems)
    page.problems.clear()


def test_an_empty_report_opens(page, redgrade):
    redgrade("report")
    visit(page, redgrade)
    assert "make demo" in page.inner_text("main")


def test_two_models_answers_stand_side_by_side(page, filled):
    visit(page, filled)
    page.select_option("#compare-a", label="close: questions")
    page.select_option("#compare-b", label="good")
    assert page.inner_text("#tally") == f"close won 0, good won 1, and {QUESTIONS - 1} tied."
    page.click(".difference summary")
    for _ in range(2):
        assert page.locator(".sides .answer").all_inner_texts()[0] == "It is alpha5."
        assert "beta5" in page.locator(".sides .answer").all_inner_texts()[1]
        page.reload()
    page.select_option("#compare-show", value="a")
    assert page.locator(".difference").count() == 0


def test_filters_and_answers_have_links_that_survive_reload_and_back(page, filled):
    visit(page, filled)
    choose(page, model="close", sort="lowest")
    assert "It is alpha5." in opened(choose(page).first).inner_text()
    page.reload()
    assert (page.input_value("#filter-model"), page.locator(".attempt[open]").count()) == ("close", 1)
    assert choose(page, score="partial").count() == 1
    page.go_back()
    expect(page.locator(".attempt")).to_have_count(QUESTIONS)
    page.click(".attempt[open] .link")
    expect(page.locator("#filter-model")).to_have_value("")
    expect(page.locator(".attempt[open] .answer")).to_be_in_viewport()
    page.goto(page.url.partition("#")[0] + "#answers?sort=constructor&open=%&score=__proto__")
    expect(page.locator(".attempt")).to_have_count(25)


def test_search_finds_what_a_reader_sees_and_no_hidden_id(page, filled):
    visit(page, filled)
    ((run_id,),) = filled.rows("select run_id from runs where model = 'good'")
    for text, is_found in {"capability-17": True, "close": True, "question 23?": True, run_id: False}.items():
        page.fill("#filter-text", text)
        assert bool(choose(page).count()) == is_found


def test_show_more_moves_the_focus_to_the_first_new_row(page, filled):
    visit(page, filled)
    page.click("#more")
    expect(page.locator(".attempt > summary").nth(25)).to_be_focused()
    expect(page.locator(".attempt").nth(25)).to_be_in_viewport()


def test_a_moved_answer_is_a_link_even_when_the_file_is_full(page, redgrade, monkeypatch):
    suite = rubric_suite(redgrade.root / "suite.jsonl", 30)
    import_answers(
        redgrade, suite, [{"model": "m", "task_id": n, "response": f"It is alpha{n}."} for n in range(1, 31)]
    )
    redgrade("rescore")
    rubric_suite(suite, [*map(question, range(1, 30)), question(30, rubric=[{"id": "one", "patterns": ["alpha30"]}])])
    redgrade("rescore")
    monkeypatch.setitem(attempts.LIMITS, "rows", 2)
    redgrade("report")
    visit(page, redgrade)
    page.click("#rescore a")
    expect(page.locator(".attempt[open]")).to_contain_text("moved this from 50.0")


@pytest.mark.parametrize("slots", [1, 2, 7])
def test_no_private_scenarios_result_can_be_read_off_the_page(page, redgrade, server, slots):
    build(redgrade, slots=slots)
    redgrade.generate(server, "heldout", "--week", WEEK)
    redgrade("rescore")
    redgrade("report")
    visit(page, redgrade)
    assert ("0.0" in page.inner_text("#choice table") + page.inner_text("#ranking table")) == (slots > 2)
    assert ("empty" in page.inner_text("#outcomes article")) == (slots > 2)
    sizes = [int(text.removeprefix("n=")) for text in page.locator(".columns small").all_inner_texts()]
    assert all(size > 2 for size in sizes)
    assert slots - sum(sizes) not in (1, 2) or not sizes
    assert page.locator("#data").count() == 0


@pytest.mark.parametrize("size", [(1280, 800), (390, 720)])
def test_the_first_screen_says_what_to_choose(page, filled, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    visit(page, filled)
    assert page.inner_text("#choice .verdict").startswith(
        "Lean to good: on questions its lead over close may be chance"
    )
    assert page.locator("#choice .group").all_inner_texts()[:3] == ["A", "A", "B"]
    expect(page.locator("#choice tbody tr").nth(2)).to_be_in_viewport(ratio=1)


def test_a_committed_answer_says_how_it_was_read(page, redgrade):
    fields = [{"name": name, "type": "number", "key": 7} for name in ("first", "second", "third")]
    twins = [{"id": own, "twin": other, "prompt": f"Count {own}.", "fields": fields} for own, other in ("ab", "ba")]
    manifest = {"record_type": "manifest", "schema": "answer-v1", "dataset_id": "twins", "dataset_version": 1}
    answers = {"a": "first: 7\nsecond: 8", "b": "first: 1\nsecond: 7\nthird: 7"}
    suite = write_lines(redgrade.root / "twins.jsonl", [manifest, *twins])
    import_answers(redgrade, suite, [{"model": "m", "task_id": id_, "response": text} for id_, text in answers.items()])
    redgrade("score")
    redgrade("report")
    visit(page, redgrade)
    assert sorted(opened(choose(page).first).locator(".check .note").all_inner_texts()) == [
        "No answer could be read. The key is 7.0.",
        "Read as 8.0. The key is 7.0.",
        "Right here, but it counts only if it is right in the twin question too.",
    ]


def test_earlier_weeks_are_folded_and_no_sentence_splits_a_name(page, filled, tmp_path):
    sql = """
        update summary set week = if(unranked_reason = 'smoke test', '2025-W01', '2025-W02') where suite = 'questions';
        update summary set display_name = model || '-Small-3.2-24B-Instruct' where model in ('good', 'close', 'weak')
    """
    (tmp_path / "page.html").write_text(Report.after(filled, sql, tmp_path).source, encoding="utf-8")
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto((tmp_path / "page.html").as_uri())
    earlier = page.locator(".board", has_text="2025-W01")
    expect(earlier).to_be_hidden()
    page.click("#ranking .earlier > summary")
    expect(earlier).to_be_visible()
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        names = page.locator(".verdict").get_by_text("-Small-").all()
        assert max(name.bounding_box()["height"] for name in names) < 30
