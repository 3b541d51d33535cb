"""Six scripted models on every built-in suite, for five weeks."""

import json
import random
from functools import cache

import pytest

from pipeline.scenarios.investigations.drawing import play_reference
from pipeline.scenarios.investigations.registry import load_kind
from pipeline.scenarios.investigations.tasks import inquiry_of
from pipeline.store.snapshots import load_snapshot
from pipeline.store.workspace import Workspace
from tests.support.dialects import Said
from tests.support.episodes import submit
from tests.support.heldout import build
from tests.support.model_server import Raw
from tests.support.reports import Report
from tests.support.suites import fenced

FALLING, FAILING = "mistralai/Mistral-Small-3.2-24B-Instruct-2506", "google/gemma-3-27b-it-qat-q4_0-gguf"
THINKING = ("deepseek-ai/DeepSeek-R1-Distill-Llama-70B", "hf.co/unsloth/Qwen3-30B-A3B-Thinking-2507-GGUF:Q4_K_M")
# The share of tasks that each gets right, and its price.
MODELS = {
    FALLING: (1, 9),
    THINKING[0]: (0.92, 2),
    THINKING[1]: (0.7, 0.4),
    "meta-llama/Llama-4-Scout-17B-16E-Instruct": (0.55, 0.5),
    "microsoft/Phi-4-mini-instruct": (0.25, 0.1),
    FAILING: (0.5, 0.2),
}
WEEKS = [f"2025-W{number}" for number in range(41, 46)]
BAD_WEEK = WEEKS[3]


class Players:
    """They find the right answers in the workspace, where the tasks are stored before they are asked."""

    def __init__(self, root):
        self.root, self.week, self._tasks, self._seen = root, None, {}, set()

    def __call__(self, body):
        model, prompt = body["model"], body["messages"][0]["content"]
        if model == FAILING:
            return Raw(401, {"error": "unauthorized"})
        task = self._task(prompt.partition("\n\n# Your shell")[0])
        skill = 0.1 if (model, self.week) == (FALLING, BAD_WEEK) else MODELS[model][0]
        is_right = random.Random(f"{model} {task.id} {self.week}").random() < skill
        if "tools" in body:
            return submit(self._solution(self.week, task.prompt) if is_right else "nothing")
        text = task.reference if is_right else "echo unsure" if task.language else "I am not sure."
        return Said(
            fenced(text, task.language) if task.language else text,
            "Hm." * (model in THINKING),
            tokens=8000 if model in THINKING else 600,
        )

    def _task(self, prompt):
        """Some prompts are the same in every week, though their records are not."""
        workspace = Workspace(self.root)
        for run in workspace.runs.all() if (self.week, prompt) not in self._tasks else ():
            if (self.week, run.snapshot) not in self._seen and run.source.options.get("week", self.week) == self.week:
                self._tasks |= {(self.week, task.prompt): task for task in load_snapshot(workspace, run.snapshot).tasks}
                self._seen.add((self.week, run.snapshot))
        return self._tasks[self.week, prompt]

    @cache  # noqa: B019
    def _solution(self, week, prompt):
        task = self._tasks[week, prompt]
        inquiry = inquiry_of(task)
        return play_reference(load_kind(task.spec["kind"]), inquiry, inquiry.budget).submission


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_planted_regression_is_flagged_in_its_week_and_no_other(redgrade, server):
    server.models, server.answer = list(MODELS), Players(redgrade.root)
    models = [{"model": name, "price": [price, price]} for name, (_, price) in MODELS.items()]
    suites = ["decisions", "knowledge", "shell", "heldout", "investigations"]
    lineup = {"suites": suites, "endpoint": server.url, "levels": "1,5", "models": models}
    (redgrade.root / "lineup.yaml").write_text(json.dumps(lineup))
    for server.answer.week in WEEKS:
        build(redgrade, slots=8, week=server.answer.week)
        redgrade("eval", "lineup.yaml", "--week", server.answer.week, status=3)
        redgrade("check", "--no-regression", status=4 if server.answer.week == BAD_WEEK else 0)
        first_screen = Report((redgrade.root / "reports" / "report.html").read_text()).text("choice")
        assert ("Regression" in first_screen) == (server.answer.week == BAD_WEEK)
    assert "Earlier regression" in first_screen and "counting all weeks together" in first_screen
    assert redgrade.rows("select distinct model, week from trend where is_regression") == [(FALLING, BAD_WEEK)]
    assert redgrade.rows("select count(*) from summary where rank is not null") == [(5 * (3 + 2 * len(WEEKS)),)]
    assert redgrade.rows("select count(*) from standings") == [(5,)]
