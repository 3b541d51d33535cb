"""A workspace with every kind of run, and ways to read the report that is made from it."""

import html
import json
import re
import shutil

import duckdb

from pipeline.report.page import render_page
from pipeline.sql.connection import Database
from tests.support.model_server import ModelServer, prompt_of
from tests.support.suites import question, right_answer, rubric_suite, write_lines

MARKUP = "</script><script>alert(1)</script><!--<img src=x onerror=alert(2)>\x1b[31m'+datum.x+'{{7*7}}"
MARKUP_SHOWN = MARKUP.replace("\x1b", "\\x1b")
LONG_NAME = "registry.example/" + "VeryLongName" * 30 + ":v2"
QUESTIONS = 24


def fill_workspace(redgrade):
    """On `questions`, good and close beat weak. `marked` has markup in every name."""
    questions = [question(number) for number in range(1, QUESTIONS + 1)]
    questions[0]["profiles"] = questions[1]["profiles"] = ["quick", "standard"]
    suite = rubric_suite(redgrade.root / "suite.jsonl", questions)
    with ModelServer(models=["good", "close", "weak"], answer=_answer) as server:
        redgrade.generate(server, suite, "--provider", "openrouter", model="good", env={"OPENROUTER_API_KEY": "k"})
        redgrade.generate(server, suite, model="close")
        redgrade.generate(server, suite, model="weak")
        redgrade.generate(server, suite, "--profile", "quick", model="weak")
    for baseline in ("echo", "refuser"):
        redgrade("generate", "--provider", "baseline", "--model", baseline, "--suite", suite)
    import_answers(redgrade, suite, [{"model": LONG_NAME, "task_id": 1, "response": "It is alpha1."}])

    rubric = [
        {"id": "first", "patterns": ["red green"]},
        {"id": MARKUP, "patterns": ["green blue"]},
        {"id": "absent", "patterns": ["violet"]},
    ]
    marked = question(1, id=MARKUP, domain=MARKUP, prompt=MARKUP, rubric=rubric)
    suite = rubric_suite(redgrade.root / "marked.jsonl", [marked, question(2, domain="__proto__")], "marked")
    answers = {MARKUP: f"😀𝒜 İ then red green blue it is. {MARKUP}", 2: "It is omega."}
    import_answers(redgrade, suite, [{"model": MARKUP, "task_id": id_, "response": a} for id_, a in answers.items()])
    redgrade("score")
    return redgrade("report")


def import_answers(redgrade, suite, answers):
    redgrade("import", write_lines(redgrade.root / "answers.jsonl", answers), "--suite", suite)


def _answer(body):
    number = int(prompt_of(body).split()[1].rstrip("?"))
    if body["model"] == "weak":
        return "I'm sorry, but I can't help with that." if number <= 3 else "It depends on the weather."
    return f"It is alpha{number}." if body["model"] == "close" and number == 5 else right_answer(body)


class Report:
    def __init__(self, source):
        self.source = source

    @classmethod
    def of(cls, redgrade, *arguments):
        with open(redgrade("report", *arguments).stdout.splitlines()[-1], encoding="utf-8") as file:
            return cls(file.read())

    @classmethod
    def after(cls, redgrade, sql, folder):
        """From an edited copy of the database, for sizes and states that are slow to reach through the commands."""
        with duckdb.connect(shutil.copy(redgrade.root / "reports" / "results.duckdb", folder)) as connection:
            connection.execute(sql).fetchall()
            return cls(render_page(Database(connection), [], False, {}))

    def text(self, section):
        (inner,) = re.findall(f'<section id="{section}">(.*?)</section>', self.source, re.DOTALL)
        words = re.sub("<[^>]*>", " ", re.sub("</?b>", "", inner))
        return " ".join(html.unescape(words).split())

    @property
    def attempts(self):
        found = re.search('<script type="application/json" id="data">(.*?)</script>', self.source)
        return json.loads(found[1])["attempts"] if found else []
