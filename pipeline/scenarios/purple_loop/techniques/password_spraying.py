"""Failed logons for many accounts, told apart by their rate and by what follows them."""

from pipeline.scenarios.purple_loop.hunt import ATTACK, Technique, hunt_kind
from pipeline.scenarios.purple_loop.log import HOUR
from pipeline.scenarios.purple_loop.scene import NETWORK, Scene


def _play(scene: Scene, address: str, role: str, tier: int) -> None:
    world, stream = scene.world, scene.stream
    source = next(host for host in world.workstations if world.addresses[host] == address)
    accounts = stream.sample(world.staff, stream.between(8, 12))
    if role == "stale-password":
        accounts = [stream.choice(accounts[:2]) for _ in accounts]
    if role == "scattered":
        scene.now %= 12 * HOUR  # it takes up to half a day
    guessed = stream.sample(accounts, stream.between(1, 2)) if role == ATTACK and tier >= 2 else []
    for account in accounts:
        server = stream.choice(world.servers)
        scene.fail_logon(server, account, address)
        scene.wait(3, 40)
        if role == "shared-machine" or account in guessed:
            scene.log_on(server, account, NETWORK, source)
        elif tier == 3:
            scene.log_on(server, stream.choice(world.admins), NETWORK, source)
        scene.wait(*((2400, 3400) if role == "scattered" else (5, 60)))


TECHNIQUE = Technique(
    kind="password-spraying",
    id="T1110.003",
    title="Password Spraying",
    entity_type="ip",
    entity_note="the source address",
    entities=lambda world: [world.addresses[host] for host in world.workstations],
    facts=(
        "Many people may share a machine, and whoever mistypes a password logs on from the same address within 2 "
        "minutes. Stale saved passwords fail with no logon, for at most 3 accounts an hour from one address. "
        "A spray tries at least 8 accounts.",
        "One or two of those may then log on, so as few as 6 only fail.",
        "Others may be using the machine meanwhile.",
    ),
    look_alikes={"shared-machine": 1, "stale-password": 1, "scattered": 2},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
