"""Builds a pack from a judge's folder, and verifies a pack on its own."""

from contextlib import suppress
from pathlib import Path

from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.keys import hash_bytes
from pipeline.terminal import warn
from pipeline.upstream.audit.files import PER_MODEL, stored_records
from pipeline.upstream.leaderboard.contents import BOARD, PACK_VERSION, SUMMARY, SUMS, pack_files
from pipeline.upstream.leaderboard.entries import Entry, checked_entry, ranked
from pipeline.upstream.leaderboard.summary import Claim, read_claims
from pipeline.upstream.results.reading import json_object, read_bytes

_FOLDERS = ("results", "judgements")
_LEAVING_OUT = "To leave a run out, judge again with --run or --results for the others. Cached verdicts cost nothing."


def build_pack(summary: Path, folder: Path) -> list[Entry]:
    """Gives the entries by rank. Writes nothing unless every check passes."""
    summary_bytes = read_bytes(summary)
    try:
        entries = _checked_entries(summary)
    except InputError as error:
        raise InputError(f"{error}\n{_LEAVING_OUT}") from error
    files = pack_files(entries, summary_bytes, summary.name)
    for path in _superseded(folder, files, entries):
        path.unlink()
    for name, data in files.items():
        write_atomically(folder / name, data)
    return entries


def verify_pack(folder: Path) -> list[Entry]:
    """Reads nothing outside the folder, and takes no path from leaderboard.json."""
    board = json_object(folder / BOARD, _read_inside(folder, BOARD))
    is_plain = "pack_version" not in board and not (folder / SUMS).exists()
    if not is_plain and board.get("pack_version") != PACK_VERSION:
        raise InputError.at(folder / BOARD, None, f"pack_version is not {PACK_VERSION}: it was changed, or is newer")
    if not is_plain:
        _check_hashes(folder)
    summary, entries = _read_inside(folder, SUMMARY), []
    for claim in read_claims(folder / SUMMARY):
        result, verdicts = claim.artifact_paths
        records = stored_records(folder / verdicts, _read_inside(folder, verdicts))
        entries.append(checked_entry(claim, folder / result, _read_inside(folder, result), records))
    entries = ranked(entries)
    files = pack_files(entries, summary, str(board.get("source_summary")), is_plain)
    for name, data in files.items():
        if _read_inside(folder, name) != data:
            raise InputError.at(folder / name, None, "it does not match what the pack's raw files and hashes give")
    if extra := [name for name in _artifacts(folder) if name not in files]:
        raise InputError.at(folder / extra[0], None, "the pack does not list this file")
    if is_plain:
        warn(f"the pack has no {SUMS}, so nothing vouches for the source_summary name in {BOARD}")
    return entries


def _checked_entries(summary: Path) -> list[Entry]:
    claims, entries = read_claims(summary), []
    per_model = sorted((summary.parent / PER_MODEL).glob("[!.]*.json"))
    if not per_model:
        raise InputError(f"judge provenance is missing: there are no judge records in {summary.parent / PER_MODEL}")
    records = [record for path in per_model for record in stored_records(path, read_bytes(path))]
    for claim in claims:
        path = _find_result(claim, summary.parent)
        entries.append(checked_entry(claim, path, read_bytes(path), records))
    return ranked(entries)


def _find_result(claim: Claim, summary_folder: Path) -> Path:
    """Upstream's judge wrote paths relative to where it ran: here, or above its output folder."""
    for name in (claim.source_file, claim.source_file.replace("\\", "/")):
        for base in (summary_folder, Path(), summary_folder / ".."):
            with suppress(OSError):
                if (base / name).is_file():
                    return base / name
    raise claim.record.error(f"the result file {claim.source_file} was not found")


def _read_inside(folder: Path, name: str) -> bytes:
    path = folder / name
    if path.is_symlink() or (path.parent != folder and path.parent.is_symlink()):
        raise InputError.at(path, None, "a pack may hold no symbolic link")
    return read_bytes(path)


def _check_hashes(folder: Path) -> None:
    """First, so that a changed file is named before its change is blamed on another."""
    listed = set(_read_inside(folder, SUMS).decode("utf-8", "replace").split("\n"))
    for name in (BOARD, SUMMARY, *_artifacts(folder)):
        if f"{hash_bytes(_read_inside(folder, name))}  {name}" not in listed:
            raise InputError.at(folder / name, None, f"its hash is not in {SUMS}: one of the two was changed")


def _artifacts(folder: Path) -> list[str]:
    for name in _FOLDERS:
        if (folder / name).is_symlink():
            raise InputError.at(folder / name, None, "a pack may hold no symbolic link")
    return sorted(f"{name}/{path.name}" for name in _FOLDERS for path in (folder / name).glob("[!.]*"))


def _superseded(folder: Path, files: dict[str, bytes], entries: list[Entry]) -> list[Path]:
    """An earlier pack's copies, which must not be published with this one. Anyone else's file stops the build."""
    earlier = read_bytes(folder / BOARD).decode("utf-8", "replace") if (folder / BOARD).exists() else ""
    sources = {Path(entry.result.path).resolve() for entry in entries}
    superseded = []
    for name in _artifacts(folder):
        path = folder / name
        data = _read_inside(folder, name) if path.is_file() else None
        is_copy = data is not None and (files.get(name) == data or hash_bytes(data) in earlier)
        if not is_copy or path.resolve() in sources:
            raise InputError.at(path, None, "not a pack's copy, so it is left alone; choose another --output-dir")
        if name not in files:
            superseded.append(path)
    return superseded
