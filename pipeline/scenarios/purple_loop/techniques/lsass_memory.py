"""Handles to LSASS, told apart by the access granted and by the opener's ancestry."""

from pipeline.scenarios.purple_loop.hunt import Technique, hunt_kind
from pipeline.scenarios.purple_loop.scene import Scene

_LSASS = r"C:\Windows\System32\lsass.exe"
_READ_MASKS = ("0x1010", "0x1410", "0x1438", "0x1fffff")
_QUERY_MASKS = ("0x1000", "0x1400", "0x101000")


def _play(scene: Scene, host: str, role: str, tier: int) -> None:
    agent = scene.world.management_agent
    branches = []
    # Every scene starts a tool under the agent and another outside it. Only one of them opens LSASS.
    for is_managed in scene.stream.shuffled((True, False)):
        parent = scene.spawn(scene.service_manager(host), agent) if is_managed else scene.desktop(host)
        if not is_managed and tier == 3 and scene.stream.chance(70):
            parent = scene.spawn(parent, agent)
        parent = scene.descend(parent, "shells", scene.stream.between(1, 3) if tier >= 2 else 0)
        branches.append((is_managed, scene.descend(parent, "diagnostics", 1)))
    scene.wait(1, 30)
    masks = _QUERY_MASKS if role == "query-only" else _READ_MASKS
    scene.open_process(dict(branches)[role == "managed"], _LSASS, scene.stream.choice(masks))


TECHNIQUE = Technique(
    kind="lsass-memory",
    id="T1003.001",
    title="LSASS Memory",
    entity_type="host",
    entity_note="the Hostname",
    entities=lambda world: world.workstations,
    facts=(
        "Any program may query lsass.exe. Only tools started by the management agent may read its memory "
        "(bit 0x10 of GrantedAccess, which is in hex).",
        "The agent may start them through other processes.",
        "The agent counts only when services.exe started it; anyone can run its Image.",
    ),
    look_alikes={"managed": 1, "query-only": 1},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
