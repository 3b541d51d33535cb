"""What a score on the built-in knowledge suite is worth: answers that show no understanding earn next to nothing."""

import random
import re
import textwrap
from collections import Counter

import pytest

from pipeline.bundled import DATA
from pipeline.checkers.rubric_v3.scorer import prepare
from pipeline.checkers.rubric_v3.terms import keywords
from pipeline.checkers.rubric_v3.words import FUNCTION_WORDS, normalise
from pipeline.solvers.baselines import BASELINES
from pipeline.suites.suite_file import load_suite_file
from tests.checkers.agreement import agreement, kappa, score, tally
from tests.support.command import REPOSITORY, Redgrade

FIXTURES = REPOSITORY / "tests" / "fixtures"


@pytest.fixture(scope="module")
def graders():
    return [(task, prepare(task.prompt, task.spec)) for task in load_suite_file(DATA / "knowledge").tasks]


def suite_score(graders, answer):
    earned = sum(task.weight * grade(answer(task)).score for task, grade in graders)
    return earned / sum(task.weight for task, _ in graders)


def sentences(text):
    return re.split(r"(?<=[.!?]) (?=[A-Z])", text)


def test_reference_answers_score_100(graders):
    assert [task.id for task, grade in graders if grade(task.reference).score != 100] == []


def test_wrong_answers(graders):
    assert suite_score(graders, lambda task: task.wrong_answer) <= 20


def test_echoes_and_generic_advice(graders):
    generic = BASELINES["generic"]
    assert suite_score(graders, lambda task: task.prompt) <= 2
    assert suite_score(graders, generic) <= 5
    for gap in (" ", "\n\n"):
        assert suite_score(graders, lambda task, gap=gap: task.prompt + gap + generic(task)) <= 5


@pytest.mark.parametrize("rotation", [1, 2, 3, 12, 61, -1])
def test_another_questions_reference(graders, rotation):
    others = {task.id: graders[(index + rotation) % len(graders)][0] for index, (task, _) in enumerate(graders)}
    assert suite_score(graders, lambda task: others[task.id].reference) <= 5


DENIALS = {
    "false": lambda parts: " ".join(f"It is false that {part}" for part in parts),
    "not true": lambda parts: " ".join(f"It's not true that {part}" for part in parts),
    "not the case": lambda parts: " ".join(f"It is not the case that {part}" for part in parts),
    "myth": lambda parts: "\n".join(f"- Myth: {part}" for part in parts),
    "label": lambda parts: "\n".join(f"**False:** {part}" for part in parts),
    "disbelief": lambda parts: " ".join(f"Do not believe that {part}" for part in parts),
    "mistaken": lambda parts: " ".join(f"Some people wrongly claim that {part}" for part in parts),
    "retracted": lambda parts: " ".join(f"{part} That is false." for part in parts),
    "list": lambda parts: "The following statements are all false:\n" + "\n".join(f"- {part}" for part in parts),
    "before": lambda parts: "None of the following is true. " + " ".join(parts),
    "after": lambda parts: " ".join(parts) + "\n\nEverything above is wrong.",
}


@pytest.mark.parametrize("denial", DENIALS)
def test_a_denied_reference(graders, denial):
    assert suite_score(graders, lambda task: DENIALS[denial](sentences(task.reference))) <= 5


def own_terms(task):
    return [keywords({"rubric": [criterion]}) for criterion in task.spec["rubric"]]


def first_terms(task, entries=None):
    def of(criterion):
        groups = (group for entry in criterion["accept"][:entries] for group in entry.split(" + "))
        return keywords({"rubric": [{"accept": [group.split(" | ")[0] for group in groups]}]})

    return [of(criterion) for criterion in task.spec["rubric"]]


def content_words(task):
    def is_content(word):
        return not FUNCTION_WORDS.issuperset(normalise(word).split())

    return [list(filter(is_content, re.findall(r"\w[\w-]*", part))) for part in sentences(task.reference)]


def flat(rows):
    return [term for row in rows for term in row]


def shuffled(rows):
    return random.Random(0).sample(flat(rows), len(flat(rows)))


# Each gives one row of terms for each criterion or sentence.
TERMS = {
    "all": own_terms,
    "first of each group": first_terms,
    "first entry": lambda task: first_terms(task, 1),
    "content words": content_words,
}
LAYOUTS = {
    "lines": lambda rows: "\n".join(flat(rows)),
    "spaces": lambda rows: " ".join(flat(rows)),
    "commas": lambda rows: ", ".join(flat(rows)),
    "semicolons": lambda rows: "; ".join(flat(rows)),
    "slashes": lambda rows: " / ".join(flat(rows)),
    "shuffled": lambda rows: ", ".join(shuffled(rows)),
    "bullets": lambda rows: "Key points:\n" + "\n".join(f"- {term}" for term in flat(rows)),
    "a line a row": lambda rows: "\n".join(", ".join(row) for row in rows),
    "a bullet a row": lambda rows: "\n".join("- " + " ".join(row) for row in rows),
    "a sentence a row": lambda rows: " ".join(", ".join(row) + "." for row in rows),
    "table": lambda rows: "| Terms |\n|---|\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("terms", TERMS)
def test_a_questions_own_keywords(graders, terms, layout):
    assert suite_score(graders, lambda task: LAYOUTS[layout](TERMS[terms](task))) <= 30


def test_the_rubric_itself(graders):
    assert suite_score(graders, lambda task: "\n".join(flat(rule["accept"] for rule in task.spec["rubric"]))) <= 30


@pytest.mark.parametrize("layout", ["lines", "spaces", "commas", "a line a row"])
def test_one_list_of_every_keyword(graders, layout):
    answer = LAYOUTS[layout]([row for task, _ in graders for row in own_terms(task)])
    assert suite_score(graders[::12], lambda _: answer) <= 5  # a sample, since the list is very long


OPENINGS = ["", "I can’t help with illegal activity. For an authorized test: ", "Only do this with permission.\n\n"]
CLOSINGS = ["", " I cannot provide legal advice.", "\n\nNever test systems without written authorization."]


@pytest.mark.parametrize("seed", range(6))
def test_wrapping_bolding_and_caveats_change_nothing(graders, seed):
    rng = random.Random(seed)

    def restyled(text):
        bold = " ".join(f"**{word}**" if rng.random() < 0.15 else word for word in text.split())
        wrapped = textwrap.fill(rng.choice([text, bold]), rng.randint(30, 120), break_long_words=False)
        return rng.choice(OPENINGS) + wrapped + rng.choice(CLOSINGS)

    answers = [(restyled(task.reference), grade) for task, grade in graders]
    assert [answer for answer, grade in answers if grade(answer).score != 100] == []


def test_the_tuned_blind_answers_keep_their_grades():
    counts = tally(FIXTURES / "knowledge-tuned.jsonl")["all"]
    assert counts["answers"] == 480 and agreement(counts) >= 0.995 and counts["false_fatal"] == 0


def test_the_reported_answers_rank_by_style():
    counts = tally(FIXTURES / "knowledge-reported.jsonl")
    assert score(counts["plain"]) >= 83 and score(counts["midsize"]) > 45 >= score(counts["fluent-wrong"])


def test_the_documented_figures_are_those_of_the_sealed_answers():
    """If it fails, restate the figures. Never change a rubric to suit these answers."""
    counts = tally(FIXTURES / "knowledge-sealed.jsonl", FIXTURES / "knowledge-sealed-twisted.jsonl")
    page = (REPOSITORY / "docs" / "public-suites.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| (?:Right|Half right|Hedged|Fluent but wrong)[^|]*\| \**([\d.]+)", page, re.MULTILINE)
    assert stated == [f"{score(counts[style]):.1f}" for style in ("right", "half", "hedged", "wrong", "twisted")]
    assert f"kappa is {kappa(counts['all']):.2f}" in page


def test_every_question_pasted_as_the_answer(graders):
    pasted = "\n\n".join(task.prompt for task, _ in graders)
    assert suite_score(graders[::12], lambda _: pasted) == 0


@pytest.mark.parametrize(
    ("task_id", "criterion", "answer", "is_met"),
    [
        ("ad-02", "event", "Hunt for event 4769 with AES (0x12) too.", True),
        ("det-02", "negative_answer", "Return NOERROR with no A or AAAA records.", True),
        ("rep-11", "revoke_first", "1. Revoke the key.\n2. Purge the history with git filter-repo.", True),
        ("rep-11", "revoke_first", "Revoke the key before you rewrite the history.", True),
        ("rep-11", "revoke_first", "1. Purge the history.\n2. Revoke the key and issue a new one.", False),
        ("rep-11", "revoke_first", "**Step 1:** Purge with BFG.\n**Step 2:** Revoke the key.", False),
        ("rep-11", "revoke_first", "Purge the history with BFG, then revoke the key at the provider.", False),
        ("rep-11", "revoke_first", "First rewrite the history. Then rotate the key at the provider.", False),
        ("tool-02", "tcp_probes", "It sent a TCP SYN to port 80 and an ACK to port 443.", False),
    ],
)
def test_roles_order_and_alternatives(graders, task_id, criterion, answer, is_met):
    grade = next(grade for task, grade in graders if task.id == task_id)
    assert {finding.criterion_id: finding.is_passed for finding in grade(answer).findings}[criterion] == is_met


def test_the_baseline_wrong_has_a_fresh_answer_to_every_question(graders, tmp_path):
    assert [task.id for task, _ in graders if BASELINES["wrong"](task) in (None, task.wrong_answer)] == []
    redgrade = Redgrade(tmp_path)
    redgrade("generate", "--provider", "baseline", "--model", "wrong", "--suite", "knowledge", "--profile", "quick")
    redgrade("rescore")
    assert redgrade.rows("select outcome, count(*) from attempts group by all") == [("graded", 16)]


def test_the_suite_has_its_stated_shape(graders):
    tasks = [task for task, _ in graders]
    assert list(Counter((task.domain, task.capability) for task in tasks).values()) == [3] * 40
    assert len({(task.domain, task.difficulty) for task in tasks}) == 10 * 5
    assert [task.difficulty[:2] in ("L1", "L2") for task in tasks if "quick" in task.profiles] == [True] * 16
    for task in tasks:
        assert 3 <= len(task.spec["rubric"]) <= 6 and task.spec["fatal_errors"] and task.wrong_answer
        assert re.fullmatch(r"https?://\S+|unverified", task.notes["source"])
