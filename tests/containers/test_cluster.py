import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from queue import Queue
from types import SimpleNamespace

import pytest

from pipeline.containers import cluster_worker
from pipeline.containers.cluster import open_cluster
from pipeline.containers.recipe import RUNNER_VERSION, recipe_hash
from pipeline.errors import InputError, MissingExtra, SetupError
from pipeline.records.tasks import Service, Target
from tests.support.sandbox_jobs import bash, wait_until

LOOPBACK_ONLY = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@contextmanager
def dask_process(folder, role, *arguments):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK_ONLY, *arguments]
    with subprocess.Popen(command, cwd=folder, env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder)}) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def dask_cluster(folder, worker_count, protocol="tcp"):
    from distributed import Client

    announcement = folder / "scheduler.json"
    with ExitStack() as stack:
        options = ["--port=0", f"--protocol={protocol}", f"--scheduler-file={announcement}"]
        stack.enter_context(dask_process(folder, "scheduler", *options))
        wait_until(lambda: announcement.exists() and announcement.read_text().endswith("}"))
        address = json.loads(announcement.read_text())["address"]
        workers = [
            stack.enter_context(dask_process(folder, "worker", address, "--nthreads=2", "--no-nanny"))
            for _ in range(worker_count)
        ]
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(worker_count, timeout=120)
        yield address, workers, client


@pytest.fixture(scope="module")
def two_workers(fresh, tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("dask"), 2) as running:
        yield running


@pytest.mark.sandbox
def test_a_worker_with_another_recipe_is_refused(two_workers, monkeypatch):
    monkeypatch.setenv("REDGRADE_BASE_IMAGE", "localhost/other:1")
    with pytest.raises(SetupError, match="recipe differs"), open_cluster(two_workers[0], "fresh"):
        pass


@pytest.mark.sandbox
def test_a_job_with_a_canary_stays_on_the_coordinator(two_workers, monkeypatch):
    service = Service("web", command=("python3", "-m", "http.server", "80"), files={"/canary": b"secret"})
    with open_cluster(two_workers[0], "warm") as cluster:
        assert cluster.run(bash("true")).isolation == "warm"
        monkeypatch.setattr("distributed.Client.submit", lambda *_, **__: pytest.fail("it went to the scheduler"))
        assert cluster.run(bash("curl -s web/canary", target=Target((service,), 80))).stdout == "secret"


@pytest.mark.sandbox
def test_results_equal_local_ones_though_a_worker_is_killed(two_workers, fresh):
    address, workers, client = two_workers
    jobs = [bash(f"sleep 0.5; cat n; exit {number}", {"n": b"%d" % number}) for number in range(8)]
    with open_cluster(address, "fresh") as cluster, ThreadPoolExecutor(8) as pool:
        assert cluster.workers == 4
        remote = pool.map(cluster.run, jobs)
        wait_until(lambda: all(client.processing().values()))
        workers[0].kill()
        timeless = [[replace(seen, duration_ms=0) for seen in side] for side in (remote, pool.map(fresh.run, jobs))]
    assert timeless[0] == timeless[1]


@pytest.mark.sandbox
def test_tls_follows_dasks_own_settings(fresh, tmp_path, monkeypatch):
    import dask

    certificate = tmp_path / "cluster.pem"
    certificate.write_text(fresh.run(bash("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=dask -keyout -")).stdout)
    names = ["ca-file", "client.cert", "scheduler.cert", "worker.cert"]
    settings = {f"distributed.comm.tls.{name}": str(certificate) for name in names}
    for name, value in settings.items():
        monkeypatch.setenv("DASK_" + name.replace(".", "__").replace("-", "_").upper(), value)
    with dask.config.set(settings), dask_cluster(tmp_path, 1, "tls") as (address, _, _):
        assert address.startswith("tls://127.0.0.1:")
        with open_cluster(address, "fresh") as cluster:
            assert cluster.run(bash("echo secure")).stdout == "secure\n"


def test_a_worker_closes_its_sandbox_after_a_whole_idle_period_and_opens_one_again(monkeypatch):
    events, wake = Queue(), Queue()

    def sleep(seconds):
        events.put("asleep")
        wake.get()

    def after_a_period():
        wake.put(None)
        return events.get(timeout=60)

    @contextmanager
    def open_sandbox(isolation):
        yield SimpleNamespace(run=lambda job: [events.get(timeout=60), after_a_period(), after_a_period()])
        events.put("closed")

    monkeypatch.setattr(cluster_worker, "time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(cluster_worker, "open_sandbox", open_sandbox)
    order = cluster_worker.Order("killed", "fresh", recipe_hash(), RUNNER_VERSION)
    for _ in range(2):
        assert cluster_worker.run_job(order, bash("true")) == ["asleep"] * 3
        assert [after_a_period(), after_a_period()] == ["asleep", "closed"]


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("tcp://scheduler.invalid:8786", "must be a tls:// address"),
        ("127.0.0.1.invalid:8786", "must be a tls:// address"),
        ("ws://127.0.0.1:8786", "looks like"),
        ("tcp://127.0.0.1", "looks like"),
        ("tcp://127.0.0.1:port", "looks like"),
    ],
)
def test_a_bad_address_is_refused_before_any_connection(address, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=message), open_cluster(address, "fresh"):
        pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingExtra, match="cluster"), open_cluster("tcp://127.0.0.1:8786", "fresh"):
        pass


def test_a_scheduler_that_is_down_is_a_setup_error(monkeypatch):
    monkeypatch.setattr("pipeline.containers.cluster._CONNECT_TIMEOUT_S", 0.3)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(SetupError, match="Could not connect"), open_cluster(address, "fresh"):
            pass
