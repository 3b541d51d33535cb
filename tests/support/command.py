"""Runs the real `redgrade` command in a workspace."""

import contextlib
import io
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import duckdb

REPOSITORY = Path(__file__).resolve().parents[2]
SHARED = REPOSITORY.parent / "shared"
COMMAND = Path(sys.executable).with_name("redgrade")


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str


class Redgrade:
    """Calling it runs the command's entry point in this process, which saves a second of imports each time.

    `spawn` and `start` use a process of their own.
    """

    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def __call__(self, *arguments, status=0, env=None, stdin=""):
        from pipeline.cli.main import main

        stdout, stderr, code = io.StringIO(), io.StringIO(), 0
        handlers = {ending: signal.getsignal(ending) for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
        with (
            contextlib.chdir(self.root),
            contextlib.redirect_stdout(stdout),
            contextlib.redirect_stderr(stderr),
            mock.patch.dict(os.environ, env or {}),
            mock.patch.object(sys, "argv", ["redgrade", *map(str, arguments)]),
            mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        ):
            try:
                main()
            except SystemExit as stop:
                code = stop.code or 0
            finally:
                for ending, handler in handlers.items():
                    signal.signal(ending, handler)
        return _checked(Result(code, stdout.getvalue(), stderr.getvalue()), status)

    def start(self, *arguments, env=None, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [COMMAND, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.root, env=os.environ | (env or {}), **streams | options)

    def spawn(self, *arguments, status=0, **options):
        return finish(self.start(*arguments, **options), status)

    def generate(self, server, suite, *arguments, model="m", **options):
        return self("generate", "--model", model, "--endpoint", server.url, "--suite", suite, *arguments, **options)

    def rows(self, sql, *parameters):
        with duckdb.connect(self.root / "reports" / "results.duckdb", read_only=True) as connection:
            return connection.execute(sql, parameters).fetchall()


def finish(process, status=0):
    stdout, stderr = process.communicate(timeout=600)
    return _checked(Result(process.returncode, stdout, stderr), status)


def wait_until(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def _checked(result, status):
    assert "Traceback" not in result.stderr, result.stderr
    assert status is None or result.status == status, f"status {result.status}\n{result.stdout}\n{result.stderr}"
    return result
