"""Makes a machine ready to run scripts: podman, an unprivileged user and the image."""

import os
import pwd
import subprocess
from pathlib import Path

from pipeline.containers.account import (
    DEDICATED_USER,
    Account,
    find_account,
    find_program,
    last_lines,
    needs_runc,
    require_linux,
)
from pipeline.containers.image import bootstrap_base, build_image, image_exists
from pipeline.containers.locks import lock_path
from pipeline.containers.recipe import Recipe, current_recipe
from pipeline.errors import SetupError
from pipeline.files import locked
from pipeline.terminal import note

_DEBIAN_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def set_up_sandbox() -> None:
    """Do whatever is missing, and say what that is."""
    require_linux()
    recipe = current_recipe()
    with locked(lock_path("set-up"), "another sandbox set-up"):
        _install(_missing_podman_packages())
        if os.geteuid() == 0:
            _create_dedicated_user()
        account = find_account()
        _require_subordinate_ids(account)
        if not image_exists(account, recipe.image):
            _provide_base(account, recipe)
            note(f"Building the image {recipe.image}.")
            build_image(account, recipe)
    note(f"The sandbox is ready: image {recipe.image}, run by the user {account.name}.")


def _missing_podman_packages() -> list[str]:
    missing = [package for package, name in (("podman", "podman"), ("uidmap", "newuidmap")) if not find_program(name)]
    if not find_program("runc") and (needs_runc() or "podman" in missing):
        missing.append("runc")
    # One command for everything, since an ordinary user has to ask somebody to run it.
    return missing + _missing_bootstrap_packages() if missing and not current_recipe().own_base else missing


def _missing_bootstrap_packages() -> list[str]:
    present = {"mmdebstrap": find_program("mmdebstrap"), "debian-archive-keyring": _DEBIAN_KEYRING.exists()}
    return [package for package, is_present in present.items() if not is_present]


def _install(packages: list[str]) -> None:
    if not packages:
        return
    if not find_program("apt-get"):
        raise SetupError(
            "This system has no apt-get. Install rootless podman with its own package manager, fetch a Debian 12 "
            f"image, name that in REDGRADE_BASE_IMAGE, and try again. Missing: {', '.join(packages)}."
        )
    install = ["install", "-y", "--no-install-recommends", *packages]
    if os.geteuid() != 0:
        command = f"sudo apt-get update && sudo apt-get {' '.join(install)}"
        raise SetupError(f"The sandbox needs packages that only root can install. Run this, then try again:\n{command}")
    note(f"Installing with apt-get: {', '.join(packages)}.")
    # One unreachable third-party source fails the update, but need not fail the installation.
    _run_as_root("apt-get", "update", must_succeed=False)
    _run_as_root("apt-get", "-o", "DPkg::Lock::Timeout=300", *install)


def _create_dedicated_user() -> None:
    try:
        pwd.getpwnam(DEDICATED_USER)
    except KeyError:
        note(f"Creating the unprivileged user {DEDICATED_USER}, who cannot log in.")
        _run_as_root("useradd", "--create-home", "--shell", "/usr/sbin/nologin", DEDICATED_USER)
    account = find_account()
    runtime = 'runtime = "runc"\n' if needs_runc() else ""
    config = {
        # Debian's default, vfs, copies the whole image for every container.
        "storage.conf": '[storage]\ndriver = "overlay"\n',
        "containers.conf": f'[engine]\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n{runtime}',
    }
    for name, content in config.items():
        path = account.home / ".config" / "containers" / name
        if not path.exists() or not path.stat().st_size:
            note(f"Writing {path}.")
            # Written by the account itself: root must not follow links in a folder that it doesn't own.
            script = 'mkdir -p "${1%/*}" && printf %s "$2" >"$1"'
            result = account.run(["sh", "-c", script, "sh", str(path), content])
            if result.returncode:
                raise SetupError(f"Could not write {path}: {last_lines(result.stdout)}")


def _require_subordinate_ids(account: Account) -> None:
    ranges = Path("/etc/subuid")
    entries = [line.split(":") for line in ranges.read_text().split()] if ranges.exists() else []
    if any(entry[0] in (account.name, str(account.uid)) for entry in entries):
        return
    if find_program("getsubids") and account.run(["getsubids", account.name]).returncode == 0:
        return  # from a directory service
    first = max([100_000, *(int(entry[1]) + int(entry[2]) for entry in entries if "".join(entry[1:]).isdigit())])
    span = f"{first}-{first + 65_535}"
    command = ["usermod", "--add-subuids", span, "--add-subgids", span, account.name]
    if not account.is_dedicated:
        raise SetupError(f"Rootless podman needs subordinate ids. Run this, then try again:\nsudo {' '.join(command)}")
    note(f"Giving {account.name} the subordinate ids {span}.")
    _run_as_root(*command)


def _provide_base(account: Account, recipe: Recipe) -> None:
    if image_exists(account, recipe.base_image):
        return
    if recipe.own_base:
        prefix = f"cd / && sudo -H -u {account.name} " if account.is_dedicated else ""
        raise SetupError(
            f"REDGRADE_BASE_IMAGE names {recipe.own_base}, which {account.name} does not have, and redgrade never "
            f"pulls an image. Fetch it first: {prefix}podman pull {recipe.own_base}"
        )
    _install(_missing_bootstrap_packages())
    note(f"Bootstrapping Debian as {recipe.base_image}. This takes about a minute.")
    bootstrap_base(account, recipe)


def _run_as_root(program: str, *arguments: str, must_succeed: bool = True) -> None:
    path = f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/bin:/sbin:/bin"
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive", "PATH": path}
    result = subprocess.run([program, *arguments], env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode and must_succeed:
        raise SetupError(f"`{program} {' '.join(arguments)}` failed:\n{last_lines(result.stdout + result.stderr)}")
