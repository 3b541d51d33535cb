"""A tiny kind of investigation that comes as a plug-in would, and commands on the suite."""

import json
import sys

from pipeline import plugins
from redgrade import Inquiry, Investigation, Marks, Meter
from tests.support.heldout import WEEK

SUITE = ("--suite", "investigations", "--week", WEEK)
BUDGETS = {1: 8, 2: 8, 3: 8, 4: 8, 5: 6, 6: 5, 7: 3, 8: 2}


class OneSecretEach(Meter):
    def __init__(self, budget, secrets):
        super().__init__(budget)
        self._secrets = secrets

    def answer(self, request):
        self.charge(1)
        return {"secret": self._secrets[(self.used - 1) % len(self._secrets)]}


def _generate(stream, level):
    secrets = [stream.hex(16) for _ in range(8)]
    return Inquiry(
        briefing=f"Name the secrets. The command `query next` gives one. Your budget is {BUDGETS[level]}.",
        files={"level.txt": str(level).encode()},
        truth=secrets,
        open_meter=lambda budget: OneSecretEach(budget, secrets),
        budget=BUDGETS[level],
        ample_budget=len(secrets),
        baselines={"nothing": "none"},
    )


def _verify(submitted, truth):
    return Marks(100 * sum(secret in submitted for secret in truth) / len(truth), "counted")


def _solve(desk):
    return " ".join(desk.ask("next")["secret"] for _ in range(desk.budget))


GUESS = Investigation("guess", 1, 1, "secrets", _generate, _verify, _solve)


def install(monkeypatch, kind, alone=False):
    monkeypatch.setattr(sys.modules[__name__], "INSTALLED", kind, raising=False)
    offered = {"scenarios": {kind.name: f"{__name__}:INSTALLED"}}
    monkeypatch.setattr(plugins, "installed", lambda group: offered.get(group, {}))
    monkeypatch.setattr(plugins, "load", getattr(plugins.load, "__wrapped__", plugins.load))
    if alone:
        own = {name: path for name, path in plugins.INVESTIGATIONS.items() if name == kind.name}
        monkeypatch.setattr(plugins, "INVESTIGATIONS", own)


def baseline(redgrade, name, *arguments, **options):
    return redgrade("generate", "--provider", "baseline", "-m", name, *SUITE, *arguments, **options)


def tasks(redgrade, *arguments):
    return [json.loads(line)["task_id"] for line in redgrade("tasks", *SUITE, *arguments).stdout.splitlines()]


def answer(redgrade, model, task, text):
    path = redgrade.root / f"{model}.jsonl"
    path.write_text(json.dumps({"model": model, "task_id": task, "response": text}) + "\n")
    redgrade("import", path, *SUITE)
