"""Documents that start scripts, told apart by where the document came from."""

from pipeline.scenarios.purple_loop.hunt import Technique, hunt_kind
from pipeline.scenarios.purple_loop.scene import Process, Scene


def _play(scene: Scene, account: str, role: str, tier: int) -> None:
    stream = scene.stream
    desktop = scene.desktop(stream.choice(scene.world.workstations), account)
    office, path = scene.document(account)

    is_synced = role == "internal-macro"
    if tier == 3:
        _save(scene, desktop, path, not is_synced)
    _save(scene, desktop, path, is_synced)
    editor = scene.spawn(desktop, office, f'/n "{path}"')
    if tier == 3 and stream.chance(50):
        _save(scene, desktop, path, not is_synced)
    parent = desktop if role == "unrelated-script" else editor
    parent = scene.descend(parent, "utilities", stream.between(1, 2) if tier >= 2 else 0)
    scene.descend(parent, "utilities" if role == "no-script" else "shells", 1)


def _save(scene: Scene, desktop: Process, path: str, is_synced: bool) -> None:
    image = scene.world.sync_client if is_synced else scene.pick("internet_clients")
    scene.write_file(scene.running(desktop.host, desktop.user, image), path)
    scene.wait(10, 200)


TECHNIQUE = Technique(
    kind="malicious-file",
    id="T1204.002",
    title="Malicious File",
    entity_type="account",
    entity_note="the account that opened the document",
    entities=lambda world: world.staff,
    facts=(
        "WINWORD.EXE and EXCEL.EXE end their command line with the document's path, in quotes. Documents written by "
        "the sync client are trusted; no other may start cmd.exe, powershell.exe, wscript.exe or cscript.exe.",
        "That includes starting them through other processes.",
        "Files get overwritten: the last write before the opening counts.",
    ),
    look_alikes={"internal-macro": 1, "no-script": 1, "unrelated-script": 2},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
