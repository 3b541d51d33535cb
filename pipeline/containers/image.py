"""Builds the sandbox image without a container registry."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from pipeline.containers.account import Account, last_lines, podman_command
from pipeline.containers.recipe import DEBIAN_RELEASE, Recipe, hosts_file
from pipeline.errors import SetupError

_IMAGE_PYTHON = "3.11"
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "no_proxy")


def image_exists(account: Account, name: str) -> bool:
    result = account.run(podman_command("image", "exists", "--", name))
    if result.returncode not in (0, 1):
        raise SetupError(f"Rootless podman does not work for {account.name}:\n{last_lines(result.stdout)}")
    return result.returncode == 0


def bootstrap_base(account: Account, recipe: Recipe) -> None:
    command = [
        "mmdebstrap",
        "--mode=unshare",
        "--variant=apt",
        f"--include={','.join(recipe.packages)}",
        *(f"--dpkgopt=path-exclude=/usr/share/{folder}/*" for folder in ("doc", "info", "locale", "man")),
        '--customize-hook=: > "$1/etc/resolv.conf"; echo sandbox > "$1/etc/hostname"',
        DEBIAN_RELEASE,
        "-",
        *_debian_sources(),
    ]
    # Through a file, not a pipe: podman would import half an archive if the bootstrap failed.
    with tempfile.TemporaryFile() as archive:
        result = account.run(command, _proxies(), stdout=archive, stderr=subprocess.PIPE)
        if result.returncode:
            raise SetupError(
                f"Could not bootstrap Debian:\n{last_lines(result.stderr)}\n"
                "To start from an image that you already have, name it in REDGRADE_BASE_IMAGE."
            )
        archive.seek(0)
        result = account.run(podman_command("import", "--quiet", "-", recipe.base_image), stdin=archive)
    if result.returncode:
        raise SetupError(f"Could not import the base image:\n{last_lines(result.stdout)}")


def build_image(account: Account, recipe: Recipe) -> None:
    # A copy under /tmp, because the account may be unable to read the checkout or TMPDIR.
    with tempfile.TemporaryDirectory(prefix="redgrade-build-", dir="/tmp") as folder:
        context = Path(folder)
        (context / "Containerfile").write_text(recipe.containerfile, encoding="utf-8")
        (context / "packages.txt").write_text("\n".join(recipe.packages), encoding="utf-8")
        (context / "hosts").write_bytes(hosts_file())
        _fetch_python_packages(recipe, context / "python")
        for path in (*context.rglob("*"), context):
            account.hand_over(path)
        options = ["--network=host", "--pull-never", "--layers=false", "--force-rm", f"--tag={recipe.image}"]
        command = podman_command("build", *options, f"--build-arg=BASE_IMAGE={recipe.base_image}", folder)
        result = account.run(command, _proxies())
    if result.returncode:
        raise SetupError(f"Could not build the sandbox image:\n{last_lines(result.stdout)}")


def _debian_sources() -> list[str]:
    """The machine's own Debian mirrors. Where it has none, mmdebstrap uses its default."""
    fields = "--format=$(REPO_URI) $(CODENAME) $(LABEL)"
    filters = ["Origin: Debian", "Component: main", "Identifier: Packages"]
    sources = set()
    for line in _output_of(["apt-get", "indextargets", fields, *filters]).splitlines():
        uri, codename, label = line.split(maxsplit=2)
        if label == "Debian-Security":
            sources.add(f"deb {uri} {DEBIAN_RELEASE}-security main")
        elif label == "Debian" and "-" not in codename:
            sources.add(f"deb {uri} {DEBIAN_RELEASE} main")
    return sorted(sources)


def _proxies() -> dict[str, str]:
    found = {name: os.environ.get(name) or os.environ.get(name.upper(), "") for name in _PROXY_VARIABLES}
    for scheme in ("http", "https"):
        own = _output_of(["apt-config", "dump", "--format=%v%n", f"Acquire::{scheme}::Proxy"]).partition("\n")[0]
        if "://" in own:
            found[f"{scheme}_proxy"] = own
    return {name: value for name, value in found.items() if value}


def _output_of(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout if shutil.which(command[0]) else ""


def _fetch_python_packages(recipe: Recipe, target: Path) -> None:
    """Fetched on the host, so that its index and certificate settings apply. Wheels only: nothing of theirs runs."""
    options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={_IMAGE_PYTHON}", f"--target={target}"]
    failures = []
    for installer in _installers():
        result = subprocess.run([*installer, *options, *recipe.requirements], capture_output=True)
        if result.returncode == 0:
            shutil.rmtree(target / "bin", ignore_errors=True)  # these scripts name the host's interpreter
            return
        failures.append(last_lines(result.stderr, 4))
        shutil.rmtree(target, ignore_errors=True)
    cause = "\n".join(failures) or "Neither pip nor uv is installed."
    raise SetupError(f"Could not fetch the image's Python packages:\n{cause}")


def _installers() -> Iterator[list[str]]:
    machine = platform.machine()
    platforms = [f"--platform=manylinux{version}_{machine}" for version in ("2014", "_2_17", "_2_28")]
    pip = ["install", "--no-compile", *platforms]
    uv = ["pip", "install", "--link-mode=copy", f"--python={sys.executable}"]
    uv.append(f"--python-platform={machine}-manylinux_2_28")
    for name, arguments in (("pip", pip), ("uv", uv)):
        if find_spec(name):
            yield [sys.executable, "-m", name, *arguments]
        elif program := shutil.which(name):
            yield [program, *arguments]
