"""`cache compact` changes nothing that is read, wherever it is killed."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

from pipeline.store.table import Table
from pipeline.store.workspace import Workspace
from tests.support.command import Redgrade
from tests.support.heldout import WEEK, set_key
from tests.support.suites import right_answer, rubric_suite
from tests.test_frozen_workspace import EXPECTED, TOTALS, frozen  # noqa: F401


class Killed(BaseException):
    pass


def contents(root):
    workspace = Workspace(root)
    tables = {
        table.folder.name: table.lookup(table.index()["key"], *table.schema.names()[1:]) for table in workspace.tables
    }
    return tables, {name: workspace.private_blobs.get(name) for name in workspace.private_blobs.names()}


def files(root, pattern):
    return sorted(root.glob(pattern))


def test_small_parts_merge_and_nothing_is_bought_again(redgrade, server):
    server.answer = right_answer
    suite = rubric_suite(redgrade.root / "suite.jsonl")
    for repeats in range(1, 5):
        redgrade.generate(server, suite, "--repeats", repeats)
    before = contents(redgrade.root)
    assert "Compacted 8 parts" in redgrade("cache", "compact").stdout
    assert len(files(redgrade.root, "cache/paid/responses/*.parquet")) == 1
    assert len(files(redgrade.root, "cache/paid/responses/*.spare")) == 1
    assert contents(redgrade.root) == before
    assert "16 cached, 0 done" in redgrade.generate(server, suite).stdout


def test_a_kill_at_any_step_loses_nothing(frozen, monkeypatch):  # noqa: F811
    before = contents(frozen.root)
    for step in itertools.count(0, 5):
        copy = Redgrade(shutil.copytree(frozen.root, frozen.root.with_name(f"copy-{step}")))
        steps = itertools.count()

        def or_die(act, steps=steps, step=step):
            def acting(*arguments, **keywords):
                if next(steps) >= step:
                    raise Killed
                return act(*arguments, **keywords)

            return acting

        with monkeypatch.context() as patch:
            patch.setattr(Path, "unlink", or_die(Path.unlink))
            patch.setattr(Path, "replace", or_die(Path.replace))
            try:
                copy("cache", "compact")
                break
            except Killed:
                pass
        assert contents(copy.root) == before
        assert copy("cache", "compact").stderr == ""
        assert len(files(copy.root, "cache/paid/responses/*.parquet")) == 1
    assert step > 10
    assert contents(copy.root) == before
    copy("aggregate")
    assert copy.rows(TOTALS) == EXPECTED


def test_two_rows_for_one_key_are_both_kept(frozen):  # noqa: F811
    overrides = Workspace(frozen.root).overrides
    for score in (10.0, 20.0):
        overrides.append(overrides.frame([{"key": "k", "score": score}]))
    del overrides
    frozen("cache", "compact")
    overrides = Workspace(frozen.root).overrides
    scores = [score for part in overrides.parts() for score in overrides.read(part, ["score"])["score"]]
    assert scores[-2:] == [10, 20]
    assert overrides.lookup(["k"], "score")["k"]["score"] == 20


def test_a_table_that_is_being_read_is_left_alone(frozen):  # noqa: F811
    responses: Table = Workspace(frozen.root).responses
    index = responses.index()
    assert "another command is reading responses" in frozen("cache", "compact").stderr
    assert sum(map(len, responses.fetch(index, "content"))) == len(index)


@pytest.mark.slow
def test_a_week_takes_under_10_mb_and_old_truth_shrinks_to_it(redgrade):
    set_key(redgrade)
    redgrade("generate", "--provider", "baseline", "-m", "refuser", "--suite=heldout", "--week", WEEK, "--repeats", 3)

    def size():
        return sum(map(os.path.getsize, files(redgrade.root, "private/**/*")))

    assert size() < 10e6
    _, blobs = contents(redgrade.root)
    for path in files(redgrade.root, "private/blobs/*"):
        path.write_bytes(blobs[path.stem])  # as format 1 stored it
    assert size() > 40e6
    redgrade("cache", "compact")
    assert size() < 10e6
    assert len(files(redgrade.root, "private/blobs/*.spare")) == len(blobs)
    assert {path.stat().st_mode & 0o777 for path in files(redgrade.root, "private/blobs/*")} == {0o600}
    assert contents(redgrade.root)[1] == blobs


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:20] + b"?" * 9 + data[29:]])
def test_a_damaged_compressed_blob_is_restored(tmp_path, damage):
    blobs = Workspace(tmp_path).private_blobs
    content = str(list(range(999))).encode()
    path = blobs.folder / blobs.put(content)
    path.write_bytes(damage(path.read_bytes()))
    assert blobs.get(path.name) == content


def test_what_a_killed_command_left_is_removed_once_it_is_old(redgrade, server):
    redgrade.generate(server, rubric_suite(redgrade.root / "s.jsonl", 1))
    (folder := redgrade.root / "private" / "blobs").mkdir(parents=True)
    for name in (".old.tmp", ".new.tmp"):
        (folder / name).touch()
    os.utime(folder / ".old.tmp", (0, 0))
    redgrade("cache", "compact")
    assert [path.name for path in folder.iterdir()] == [".new.tmp"]
