"""redgrade.Workspace."""

import asyncio
import logging
import math

import pytest

import redgrade as api
from tests.support.suites import right_answer, rubric_suite


def test_it_works_quietly_inside_a_running_loop(server, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger("redgrade"), "handlers", [logging.NullHandler()])
    server.answer, workspace = right_answer, api.Workspace(tmp_path)

    async def notebook():
        (run,) = workspace.generate(model="m", endpoint=server.url, suite=rubric_suite(tmp_path / "s.jsonl"), repeats=2)
        workspace.rescore()
        return run.done, workspace.query("select model, score from summary").rows(), workspace.report().exists()

    assert asyncio.run(notebook()) == (8, [("m", 100)], True)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("extra_body", {"top_p": math.nan}),
        ("extra_body", [1]),
        ("temperature", math.nan),
        ("max_tokens", 0),
        ("timeout", 0),
    ],
)
def test_a_bad_setting_is_named_before_any_request(server, tmp_path, name, value):
    with pytest.raises(api.InputError, match=f"{name} must be"):
        api.Workspace(tmp_path).generate("m", endpoint=server.url, suite="knowledge", **{name: value})
    assert server.paths == []


def test_mistakes_raise_clear_errors(server, tmp_path):
    workspace = api.Workspace(tmp_path)
    with pytest.raises(api.InputError, match="max_token is not an option"):
        workspace.generate("m", endpoint=server.url, max_token=5)
    with pytest.raises(api.SetupError, match="'absent' was not found"):
        workspace.generate("absent", endpoint=server.url, suite="knowledge")
    workspace.rescore()
    with pytest.raises(api.InputError, match="nowhere"):
        workspace.query("select * from nowhere")
    with pytest.raises(api.InputError, match="suite is empty"):
        workspace.generate("m", endpoint=server.url, suite=[])
    with pytest.raises(api.InputError, match="cast its columns"):
        workspace.query("select interval 1 month")
    assert workspace.query("select 1 as a, 2 as a").rows() == [(1, 2)]
    workspace.generate("m", endpoint=server.url, suite=(suite := rubric_suite(tmp_path / "s.jsonl")))
    workspace.rescore()
    with pytest.raises(api.RedgradeError, match=r"s\.jsonl"):
        workspace.report(suite / "report.html")
