"""Three remote desktop logons, told apart by whether each was made from inside the one before."""

from pipeline.scenarios.purple_loop.hunt import Technique, hunt_kind
from pipeline.scenarios.purple_loop.scene import REMOTE_DESKTOP, Scene, Session

# (source, destination) among four hosts, in time order.
_CHAIN = ((0, 1), (1, 2), (2, 3))
_OTHER_ROUTES = {
    "fan-out": ((0, 1), (0, 2), (0, 3)),
    "two-deep": ((0, 1), (1, 2), (1, 3)),
    "wrong-order": ((2, 3), (0, 1), (1, 2)),
}


def _play(scene: Scene, account: str, role: str, tier: int) -> None:
    world, stream = scene.world, scene.stream
    hosts = stream.sample([*world.workstations, *world.servers], 4)
    sessions: list[Session] = []
    for hop, (source, destination) in enumerate(_OTHER_ROUTES.get(role, _CHAIN)):
        who = stream.choice(world.admins) if role == "colleague" and hop == 1 else account
        if role == "logged-off" and hop == 2:
            scene.log_off(sessions.pop())
        scene.wait(10, 200)
        sessions.append(scene.log_on(hosts[destination], who, REMOTE_DESKTOP, hosts[source]))
        scene.wait(10, 60)
    for session in reversed(sessions):
        scene.wait(10, 120)
        scene.log_off(session)


TECHNIQUE = Technique(
    kind="remote-desktop",
    id="T1021.001",
    title="Remote Desktop Protocol",
    entity_type="account",
    entity_note="the account that moves",
    entities=lambda world: world.staff,
    facts=(
        "Staff use remote desktop freely, and may hop from the host that they reached to a second one. Only an "
        "intruder then hops on from the second to a third.",
        "All hops of one route are by one account, in order.",
        "A hop continues a route only while the session before it is still logged on.",
    ),
    look_alikes={"fan-out": 1, "two-deep": 1, "wrong-order": 2, "colleague": 2, "logged-off": 3},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
