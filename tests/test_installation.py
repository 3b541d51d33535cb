"""The built wheel, installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from tests.support.command import REPOSITORY, Redgrade

UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a checkout that has been used as a workspace."""
    checkout = tmp_path_factory.mktemp("checkout")
    for name in ("redgrade", "pipeline", "data", "sandbox"):
        shutil.copytree(REPOSITORY / name, checkout / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(REPOSITORY / name, checkout)
    for name in ("private/eval.key", "cache/paid/responses/a.parquet", "reports/results.duckdb", "data/stray.key"):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text("private")
    subprocess.run([*UV, "build", "--wheel", checkout], check=True)
    return next(checkout.glob("dist/*.whl"))


def test_the_wheel_holds_no_cache_or_key(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert "pipeline/_bundled/data/policy.yaml" in names and "pipeline/_bundled/sandbox/Containerfile" in names
    assert [name for name in names if name.endswith((".key", ".parquet", ".duckdb", ".pyc"))] == []


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    """With the wheel, and none of its extras."""
    folder = tmp_path_factory.mktemp("installed") / "environment"
    subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
    install = ["pip", "install", "--python", folder / "bin" / "python", "-c", REPOSITORY / "constraints.txt"]
    subprocess.run([*UV, *install, wheel], check=True)
    return folder


def run_installed(environment, folder, arguments, status=0):
    command = [environment / "bin" / "redgrade", *arguments.split()]
    with_bytecode = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    result = subprocess.run(command, cwd=folder, env=with_bytecode, capture_output=True, text=True)
    assert result.returncode == status and "Traceback" not in result.stderr, result.stderr
    return result.stdout + result.stderr


@pytest.mark.sandbox
def test_every_stage_runs_from_the_wheel_without_extras(environment, tmp_path):
    redgrade = partial(run_installed, environment, tmp_path)
    redgrade("sandbox")
    redgrade("generate --provider baseline --model reference --suite knowledge,shell --profile quick")
    redgrade("rescore")
    redgrade("check --fail-under 100")
    assert "report.html" in redgrade("report")
    assert "[local]" in redgrade("generate --provider local --model smollm2 --profile quick", status=1)


@pytest.mark.sandbox
def test_the_recipes_of_the_page_on_extending_work_as_written(environment, tmp_path, server):
    page = (REPOSITORY / "docs" / "extending.md").read_text()
    plugin, redgrade = tmp_path / "my-plugin", Redgrade(tmp_path)
    shutil.copytree(REPOSITORY / "examples" / "plugin", plugin)
    for name, code in re.findall(r"`my-plugin/(\S+\.py)`:\s+```python\n(.*?)```", page, re.S):
        (plugin / name).write_text(code)
    with (plugin / "pyproject.toml").open("a") as file:
        file.writelines(re.findall(r"```toml(.*?)```", page, re.S))
    python = ["--python", environment / "bin" / "python"]
    subprocess.run([*UV, "pip", "install", *python, "--editable", plugin], check=True)
    server.answer = lambda body: "80, 443 and 8080" if "draft" in str(body) else "80"
    run = partial(run_installed, environment, tmp_path)
    for line in re.findall(r"(?m)^redgrade (.*)$", page)[:-1]:
        run(line.replace('"$ENDPOINT"', server.url).replace('"$MODEL"', "m"))
    for stage in ("sanitize", "execute", "score", "aggregate", "report"):
        run(stage)
    run("heldout score --agent builtin:baseline --k 1 --manifest reports/eval-manifest-2026-W01.json")
    scores = "select suite, model, round(score) from summary order by all"
    expected = [("default-ports", "m", 25), ("default-ports", "m", 33), ("default-ports", "reference", 100)]
    expected += [("heldout", "builtin:baseline", 100), ("heldout", "reference", 100)]
    expected += [("investigations", "reference", 100)]
    assert redgrade.rows(scores) == expected
    assert redgrade.rows("select count(*) from attempts where capability = 'counting/subnet'") == [(6,)]

    checker = plugin / "redgrade_example" / "subnet.py"
    checker.write_text(checker.read_text().replace("verifier_version=1", "verifier_version=2"))
    assert "score: 6 scored" in run("score")

    subprocess.run([*UV, "pip", "uninstall", *python, "redgrade-example"], check=True)
    assert run("rescore").count("keeps its last scoring") == 5
    assert redgrade.rows(scores) == expected
    assert "install the plug-in" in run("generate --provider baseline --model echo --suite heldout --week 2026-W01", 2)
