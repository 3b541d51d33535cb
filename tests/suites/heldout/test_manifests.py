import json
import re
import shutil
import stat

import pytest

from pipeline.keys import hash_json
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.targets import keep_targets
from pipeline.suites.heldout.weeks import week_label
from tests.support.command import REPOSITORY, Redgrade, finish
from tests.support.heldout import WEEK, build, raise_version, set_key, truths, write_target

# A change here means that every published manifest stops verifying.
GOLDEN_CHECKSUM = "386a03c66a016f8e187af6c88c5c138c26ffc777c7d94a7060555e333d9bd8d6"
GOLDEN_MANIFEST = REPOSITORY / "tests" / "fixtures" / "golden-manifest.json"


def materialize(redgrade, manifest, slot=0, nonce=0, status=0):
    folder = redgrade.root / "inputs"
    shutil.rmtree(folder, ignore_errors=True)
    arguments = ("--manifest", manifest, "--slot", slot, "--nonce", nonce, "--to", folder)
    done = redgrade("heldout", "materialize", *arguments, status=status)
    return done.stderr if status else {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_week_is_public_in_reports_and_secret_in_private(redgrade):
    manifest = build(redgrade, slots=4, week="2026-W53")
    assert manifest == redgrade.root / "reports" / "eval-manifest-2026-W53.json"
    private = redgrade.root / "private"
    assert stat.S_IMODE(private.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in private.iterdir()} == {0o600}
    flag, _, canary, _ = truths(redgrade)
    public = manifest.read_bytes() + b"".join(
        data for slot in range(4) for data in materialize(redgrade, manifest, slot).values()
    )
    for secret in (flag["flag"], canary["canary"], json.loads((private / "eval.key").read_bytes())["key"]):
        assert secret.encode() not in public
    before = manifest.read_bytes()
    assert build(redgrade, slots=4, week="2026-W53").read_bytes() == before
    assert list(manifest.parent.iterdir()) == [manifest]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_same_key_gives_the_golden_manifest(redgrade, hash_seed):
    """The week is built again, and not afresh, because a new kind changes the turns in a fresh week."""
    set_key(redgrade)
    (redgrade.root / "reports").mkdir()
    shutil.copy(GOLDEN_MANIFEST, redgrade.root / "reports" / f"eval-manifest-{WEEK}.json")
    done = redgrade.spawn("heldout", "build", "--week", WEEK, "--slots", 2, env={"PYTHONHASHSEED": hash_seed})
    assert GOLDEN_CHECKSUM in done.stderr


def test_key_week_salt_and_nonce_each_give_another_instance(redgrade, tmp_path):
    manifest = build(redgrade, week="2026-W53")
    first, other_nonce = materialize(redgrade, manifest), materialize(redgrade, manifest, nonce=1)
    assert materialize(redgrade, manifest) == first
    assert json.loads(first["scenario.json"])["kind"] == json.loads(other_nonce["scenario.json"])["kind"]
    salted = build(redgrade, "--salt", "../a b", week="2026-W53")
    assert salted.parent == manifest.parent and json.loads(salted.read_bytes())["salt"] == "../a b"
    other = Redgrade(tmp_path / "other")
    instances = [first, other_nonce, materialize(redgrade, salted), materialize(other, build(other, week="2026-W53"))]
    instances.append(materialize(redgrade, build(redgrade, week="2027-W01")))
    assert len({files["challenge.json"] for files in instances}) == 5
    assert "no slot 1" in materialize(redgrade, manifest, slot=1, status=2)


def test_first_uses_at_once_agree_on_one_key(redgrade):
    starts = [redgrade.start("heldout", "build", "--week", f"2025-W0{n}", "--slots", 1) for n in (1, 2, 3)]
    for done in [finish(process) for process in starts]:
        assert "authentic" in redgrade("heldout", "verify", "--manifest", done.stdout.strip()).stdout


@pytest.mark.parametrize(("fixes_checksum", "cause"), [(False, "checksum is wrong"), (True, "HMAC is wrong")])
def test_a_changed_manifest_is_refused(redgrade, fixes_checksum, cause):
    manifest = build(redgrade)
    document = json.loads(manifest.read_bytes())
    document["slots"][0]["tier"] = 3
    if fixes_checksum:
        document["checksum"] = hash_json({k: v for k, v in document.items() if k not in ("checksum", "hmac")})
    manifest.write_text(json.dumps(document))
    assert cause in materialize(redgrade, manifest, status=2)
    for command in (
        ("heldout", "score", "--manifest", manifest, "--agent", "builtin:baseline"),
        ("heldout", "verify", "--manifest", manifest),
        ("heldout", "build", "--week", WEEK),
        ("generate", "--provider", "baseline", "--model", "echo", "--suite", "heldout", "--week", WEEK),
    ):
        assert cause in redgrade(*command, status=2).stderr


@pytest.mark.parametrize("text", ["", "[]", "{", '{"format_version": 1}', "[" * 100_000], ids=lambda text: text[:5])
def test_a_file_that_is_no_manifest_is_named(redgrade, text):
    (redgrade.root / "m.json").write_text(text)
    assert "m.json" in materialize(redgrade, "m.json", status=2)


def test_a_manifest_saved_by_another_editor_still_holds(redgrade):
    manifest = build(redgrade)
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()), indent=4), "utf-16", newline="\r\n")
    assert materialize(redgrade, manifest)


def test_newer_formats_are_refused(redgrade):
    manifest = build(redgrade)
    set_key(redgrade, version=2)
    assert "eval.key has format version 2" in materialize(redgrade, manifest, status=1)
    manifest.write_text('{"format_version": 2}')
    assert f"{manifest} has format version 2" in materialize(redgrade, manifest, status=1)


def test_a_wrong_damaged_or_lost_key_is_never_replaced(redgrade):
    manifest = build(redgrade)
    key = set_key(redgrade)
    assert "wrong key" in materialize(redgrade, manifest, status=2)
    assert "wrong key" in redgrade("heldout", "build", "--week", WEEK, status=2).stderr
    key.write_text("")
    assert "damaged" in redgrade("heldout", "build", status=2).stderr
    key.unlink()
    assert "is missing" in redgrade("heldout", "build", status=1).stderr
    assert not key.exists()
    redgrade("heldout", "rotate-key")
    assert materialize(redgrade, build(redgrade, week="2025-W45"))


def test_rotation_keeps_old_manifests_usable(redgrade):
    manifest = build(redgrade)
    before = materialize(redgrade, manifest)
    for _ in range(2):
        redgrade("heldout", "rotate-key")
    assert materialize(redgrade, manifest) == before
    assert materialize(redgrade, build(redgrade)) != before
    (replaced,) = set(manifest.parent.iterdir()) - {manifest}
    assert materialize(redgrade, replaced) == before
    keys = redgrade("heldout", "reveal", "--week", WEEK).stdout
    assert len(keys.split()) == 2
    for path in (manifest, replaced):
        redgrade("heldout", "verify", "--manifest", path, "--key", keys)


def test_an_outsider_verifies_a_finished_week(redgrade, tmp_path, monkeypatch):
    manifest, live = build(redgrade, slots=4), build(redgrade, week=week_label(None))
    for week in (week_label(None), "2999-W01"):
        assert "not finished" in redgrade("heldout", "reveal", "--week", week, status=2).stderr
    key = redgrade("heldout", "reveal", "--week", WEEK).stdout.strip()
    assert re.fullmatch("[0-9a-f]{64}", key) and key not in (redgrade.root / "private" / "eval.key").read_text()
    assert "was revealed" in redgrade("tasks", "--suite", "heldout", "--week", WEEK).stderr

    outsider = Redgrade(tmp_path / "outsider")
    assert "4 of 4 instances" in outsider("heldout", "verify", "--manifest", manifest, "--key", key).stdout
    assert not list(outsider.root.iterdir())
    assert "wrong key" in outsider("heldout", "verify", "--manifest", live, "--key", key, status=2).stderr
    assert "64 hex digits" in outsider("heldout", "verify", "--manifest", manifest, "--key", "ab", status=2).stderr
    raise_version(monkeypatch, json.loads(manifest.read_bytes())["slots"][2]["kind"])
    assert "slot 2" in outsider("heldout", "verify", "--manifest", manifest, "--key", key, status=2).stderr


def test_a_users_targets_are_frozen_with_the_week(redgrade):
    write_target(redgrade.root / "mine" / "app" / "one")
    manifest = build(redgrade, "--targets", "mine")
    assert [slot["kind"] for slot in json.loads(manifest.read_bytes())["slots"]][1:] == ["app/one"]
    assert str(redgrade.root) not in manifest.read_text()
    before = materialize(redgrade, manifest, slot=1)
    single = build(redgrade, "--targets", "mine/app/one", week="2025-W45")
    shutil.rmtree(redgrade.root / "mine")
    assert materialize(redgrade, manifest, slot=1) == before
    assert json.loads(materialize(redgrade, single, slot=1)["scenario.json"])["kind"] == "one"
    key = redgrade("heldout", "reveal", "--week", WEEK).stdout
    assert "1 of 2 instances" in redgrade("heldout", "verify", "--manifest", manifest, "--key", key).stdout


def test_a_kept_target_has_its_inner_links_and_empty_folders_but_no_link_that_leads_out(tmp_path):
    write_target(folder := tmp_path / "mine")
    (folder / "empty").mkdir()
    (folder / "inner").symlink_to(folder / "redgrade.yml")
    (folder / "outer").symlink_to(tmp_path)
    workspace = Workspace(tmp_path / "workspace")
    name = keep_targets(workspace, folder)
    assert keep_targets(workspace, folder) == name
    (kept,) = (workspace.private / "targets").glob("*/mine")
    assert kept.parent.name == name and (kept / "empty").is_dir() and not (kept / "outer").is_symlink()
    assert (kept / "inner").readlink().as_posix() == "redgrade.yml"
    (folder / "empty").rmdir()
    assert keep_targets(workspace, folder) != name
