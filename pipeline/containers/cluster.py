"""Runs jobs on an existing Dask cluster. Workers get scripts and inputs, never a key or ground truth."""

import ipaddress
import secrets
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from pipeline.containers import cluster_worker
from pipeline.containers.cluster_worker import Order
from pipeline.containers.recipe import RUNNER_VERSION, recipe_hash
from pipeline.containers.request import check_paths
from pipeline.containers.sandbox import Isolation, Sandbox, default_workers, open_sandbox
from pipeline.errors import InputError, MissingExtra, SandboxFault, SetupError
from pipeline.records.jobs import Job, Observation

_CONNECT_TIMEOUT_S = 10
_WORKERLESS_WAIT_S = 30


class Cluster:
    def __init__(self, client: Any, order: Order) -> None:
        self.workers = max(1, sum(client.nthreads().values()))
        self._client = client
        self._order = order
        self._is_closed = False
        self._workerless_since: float | None = None
        self._local_resources = ExitStack()
        self._local_sandbox: Sandbox | None = None
        self._local_lock = threading.Lock()
        # Callers have a thread for each of the cluster's, far more than this machine can serve.
        self._local_places = threading.Semaphore(default_workers())

    def run(self, job: Job) -> Observation:
        if job.target:  # it carries a canary, which is ground truth
            with self._local_places:
                return self._local().run(job)
        check_paths(job.files, is_absolute=False)
        try:
            return self._run_remotely(job)
        except SandboxFault:
            raise
        except (Exception, CancelledError) as error:  # whatever went wrong on the way or on the worker
            raise SandboxFault(f"The cluster could not run a job: {_describe(error)}") from error

    def close(self) -> None:
        with self._local_lock:
            self._is_closed = True
            self._local_resources.close()

    def _run_remotely(self, job: Job) -> Observation:
        self._require_usable()
        # If its worker dies, Dask gives the job to another.
        future = self._client.submit(cluster_worker.run_job, self._order, job, pure=False)
        try:
            while True:
                try:
                    observation: Observation = future.result(timeout=1)
                    return observation
                except TimeoutError:
                    if future.status == "error":
                        raise
                    self._note_worker_count()
                    self._require_usable()
        finally:
            future.release()

    def _note_worker_count(self) -> None:
        has_workers = bool(self._client.nthreads())
        self._workerless_since = None if has_workers else self._workerless_since or time.monotonic()

    def _require_usable(self) -> None:
        if self._is_closed:
            raise SandboxFault("The cluster was closed.")
        since = self._workerless_since
        if since and time.monotonic() - since > _WORKERLESS_WAIT_S:
            self._note_worker_count()
            if self._workerless_since:
                raise SandboxFault("The cluster has no workers left.")

    def _local(self) -> Sandbox:
        with self._local_lock:
            if self._is_closed:
                raise SandboxFault("The cluster was closed.")
            if self._local_sandbox is None:
                try:
                    self._local_sandbox = self._local_resources.enter_context(open_sandbox())
                except SetupError as error:
                    raise SandboxFault(f"Jobs with a target run on the coordinator. {error}") from error
            return self._local_sandbox


@contextmanager
def open_cluster(address: str, isolation: Isolation = "fresh") -> Iterator[Cluster]:
    address = _checked_address(address)
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtra("cluster", "Running on a Dask cluster") from None
    order = Order(secrets.token_hex(8), isolation, recipe_hash(), RUNNER_VERSION)
    try:
        client = Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False, direct_to_workers=False)
    except Exception as error:  # OSError, or one of many from Dask's reading of its TLS settings
        raise SetupError(f"Could not connect to the Dask scheduler at {address}: {_describe(error)}") from error
    with ExitStack() as stack:
        stack.callback(client.close)
        stack.callback(_release_workers, client, order)
        _prepare_workers(client, order, address)
        cluster = Cluster(client, order)
        stack.callback(cluster.close)
        yield cluster


def _checked_address(address: str) -> str:
    address = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(address)
        is_well_formed = parts.scheme in ("tcp", "tls") and parts.hostname and parts.port
    except ValueError:
        is_well_formed = False
    if not is_well_formed:
        raise InputError(f"A scheduler's address looks like tls://HOST:PORT or tcp://127.0.0.1:PORT, not {address}.")
    if parts.scheme != "tls" and not _is_loopback(parts.hostname or ""):
        raise InputError(
            f"{address} is not on this machine, so it must be a tls:// address: "
            "whoever reaches an unprotected Dask cluster can run code on all of its machines."
        )
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _prepare_workers(client: Any, order: Order, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_CONNECT_TIMEOUT_S)
        results = client.run(cluster_worker.prepare, order, on_error="return")
    except OSError as error:
        raise SetupError(f"No worker answered through the Dask scheduler at {address}: {_describe(error)}") from error
    # A worker that has just died cannot be reached, and will get no job.
    unfit = {name: error for name, error in results.items() if error is not None and not isinstance(error, OSError)}
    if unfit:
        causes = (f"The worker {name} cannot run jobs. {_describe(error)}" for name, error in sorted(unfit.items()))
        raise SetupError("\n".join(causes))


def _release_workers(client: Any, order: Order) -> None:
    # A worker that misses this closes its sandbox when it has been idle for a while.
    with suppress(Exception):
        if client.status == "running":
            client.run(cluster_worker.release, order, on_error="ignore", callback_timeout=_WORKERLESS_WAIT_S)


def _describe(error: BaseException) -> str:
    return str(error) if isinstance(error, SetupError) else f"{type(error).__name__}: {error}"
