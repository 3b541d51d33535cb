"""Runs jobs in rootless podman. There is no other way to run one."""

import io
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal, TypeVar, cast

from pipeline.containers.account import SET_UP_HINT
from pipeline.containers.engine import Engine, open_engine
from pipeline.containers.gate import Gate
from pipeline.containers.launcher import Launcher, Runner, TargetFault
from pipeline.containers.recipe import current_recipe
from pipeline.containers.request import runner_request
from pipeline.containers.shell import Shell, ShellJob, start_shell
from pipeline.errors import SandboxFault, SetupError
from pipeline.records.jobs import Job, Limits, Observation

Isolation = Literal["fresh", "warm"]
LineHandler = Callable[[bytes], bytes | None]

T = TypeVar("T")

_CLOSING_WAIT_S = 5


class Sandbox:
    def __init__(self, engine: Engine, image_id: str, isolation: Isolation, workers: int) -> None:
        self.engine = engine
        self.image_id = image_id
        self.isolation = isolation
        self.workers = workers
        self._gate = Gate()
        self._launcher = Launcher(engine, image_id, self._gate)
        self._idle: dict[Limits, list[Runner]] = defaultdict(list)  # warm containers, by their cgroup limits
        self._idle_lock = threading.Lock()

    def run(self, job: Job) -> Observation:
        request = runner_request(job, is_conversation=False)
        attempt = self._run_warm if self.isolation == "warm" and job.target is None else self._run_fresh
        with self._gate.enter():
            observation = self._surviving_one_fault(lambda: attempt(job, request))
        if observation.ended != "wall_limit":
            return observation
        with self._gate.enter(alone=True):
            return self._surviving_one_fault(lambda: attempt(job, request))

    def converse(self, job: Job, on_line: LineHandler) -> Observation:
        """Give each line of the script's output, without its line feed, to `on_line`.

        A reply goes to the script's input as one line. Lines that get no reply are the observation's `stdout`.
        """
        request = runner_request(job, is_conversation=True)
        has_spoken = False

        def relay(line: bytes) -> bytes | None:
            nonlocal has_spoken
            has_spoken = True
            return on_line(line)

        with self._gate.enter():
            # Once `on_line` has acted, starting again would repeat its effects.
            return self._surviving_one_fault(lambda: self._run_fresh(job, request, relay), lambda: not has_spoken)

    @contextmanager
    def shell(self, job: ShellJob) -> Iterator[Shell]:
        """A fresh container that runs one command after another, whatever the sandbox's isolation."""
        with self._gate.enter():
            self.engine.janitor.start()
            runner = self._surviving_one_fault(lambda: start_shell(self._launcher, job))
        with runner.resources:
            yield Shell(runner.channel, self._gate)

    def has_image(self, name: str) -> bool:
        return self._surviving_one_fault(lambda: self.engine.image_id(name)) is not None

    def close(self) -> None:
        self._gate.close()
        self._launcher.interrupt_all()
        self._gate.wait_until_empty(_CLOSING_WAIT_S)
        with self._idle_lock:
            for runners in self._idle.values():
                while runners:
                    runners.pop().resources.close()
        with suppress(SandboxFault):
            self.engine.service.revive()
            self.engine.reap()

    def _surviving_one_fault(self, action: Callable[[], T], may_repeat: Callable[[], bool] = lambda: True) -> T:
        if self.engine.service.process.poll() is not None:  # as after a long idle time
            self.engine.service.revive()
        try:
            return action()
        except SandboxFault as fault:
            if isinstance(fault, TargetFault) or not may_repeat():
                raise
        self._gate.require_open()
        self.engine.service.revive()
        return action()

    def _run_fresh(self, job: Job, request: dict[str, Any], on_line: LineHandler = lambda line: None) -> Observation:
        runner = self._launcher.start_fresh(job)
        with runner.resources:
            return self._observe(runner, request, "fresh", on_line)

    def _run_warm(self, job: Job, request: dict[str, Any]) -> Observation:
        with self._idle_lock:
            idle = self._idle[replace(job.limits, cpu_s=0, output_bytes=0)]
        runner = self._take_idle(idle) or self._launcher.start_warm(job.limits)
        try:
            observation = self._observe(runner, request, "warm", lambda line: None)
        except BaseException:
            runner.resources.close()
            raise
        with self._idle_lock:
            idle.append(runner)
        return observation

    def _take_idle(self, idle: list[Runner]) -> Runner | None:
        """Skips those that died while idle, as all do with the service: they must not use up a job's retry."""
        while True:
            with self._idle_lock:
                runner = idle.pop() if idle else None
            if runner is None or runner.channel.is_quiet():
                return runner
            runner.resources.close()

    def _observe(self, runner: Runner, request: dict[str, Any], isolation: str, on_line: LineHandler) -> Observation:
        runner.channel.send(request)
        received: dict[bytes, bytes] = {}
        while b"R" not in received:
            kind, payload = self._launcher.receive(runner, request)
            if kind == b"L":
                runner.channel.send(_answer(payload, on_line))
            else:
                received[kind] = payload
        ended, exit_code, duration_ms, *cgroups = received[b"R"].decode().split()
        return Observation(
            ended=cast(Any, ended),
            exit_code=int(exit_code) if ended == "exit" else None,
            stdout=received[b"O"].decode(errors="replace"),
            stderr=received[b"E"].decode(errors="replace"),
            duration_ms=float(duration_ms),
            limits_in_force=_limits_in_force(cgroups),
            image_id=self.image_id,
            isolation=isolation,
        )


@contextmanager
def open_sandbox(isolation: Isolation = "fresh", workers: int | None = None) -> Iterator[Sandbox]:
    image = current_recipe().image
    with open_engine() as engine:
        try:
            image_id = engine.image_id(image)
            if image_id is None:
                raise SetupError(f"The sandbox image {image} is not built. {SET_UP_HINT}")
            engine.reap()
            sandbox = Sandbox(engine, image_id, isolation, workers or default_workers())
        except SandboxFault as fault:
            raise SetupError(f"The sandbox does not work: {fault} {SET_UP_HINT}") from fault
        try:
            yield sandbox
        finally:
            sandbox.close()


def _answer(lines: bytes, on_line: LineHandler) -> tuple[bytes, bytes]:
    """The replies, and the lines that got none."""
    replies, unanswered = [], []
    for line in io.BytesIO(lines):
        reply = on_line(line.removesuffix(b"\n"))
        if reply is None:
            unanswered.append(line)
        else:
            replies.append(reply.removesuffix(b"\n") + b"\n")
    return b"".join(replies), b"".join(unanswered)


def default_workers() -> int:
    """More than there are cores, because starting a container is partly waiting."""
    return min(2 * len(os.sched_getaffinity(0)), 16)


def _limits_in_force(cgroups: list[str]) -> dict[str, str]:
    """`cgroups` names the limits that the runner found set on its own cgroup."""
    return {
        "cpu": "watchdog",
        "wall": "watchdog",
        "memory": "cgroup" if "memory" in cgroups else "watchdog",
        "memory_per_process": "rlimit",
        "processes": "cgroup" if "pids" in cgroups else "rlimit",
        "disk": "tmpfs",
        "output": "harness",
    }
