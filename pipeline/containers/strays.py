"""Finds containers that podman has lost track of.

A service that dies while starting a container never records the start, so removing that container leaves its
processes running. Its monitor, conmon, still has the container's name among its arguments.
"""

from contextlib import suppress

import psutil


def monitored_containers(uid: int) -> dict[str, psutil.Process]:
    """Each of this user's monitors, by container name."""
    monitors = {}
    for process in psutil.process_iter():
        with suppress(psutil.Error, ValueError):
            if process.name() == "conmon" and process.uids().effective == uid:
                arguments = process.cmdline()
                monitors[arguments[arguments.index("-n") + 1]] = process
    return monitors


def end_container(monitor: psutil.Process) -> None:
    """Kills the container's first process. The others end with it, and then the monitor."""
    with suppress(psutil.Error):
        for child in monitor.children():
            child.kill()
