"""Bursts of service tickets, told apart by whether the tickets are then used."""

from pipeline.scenarios.purple_loop.hunt import Technique, hunt_kind
from pipeline.scenarios.purple_loop.scene import NETWORK, Scene


def _play(scene: Scene, account: str, role: str, tier: int) -> None:
    world, stream = scene.world, scene.stream
    source = stream.choice(world.workstations)
    services = stream.sample(list(world.service_hosts), stream.between(8, 11))
    if role == "retries":
        services = [stream.choice(services[:2]) for _ in services]
    exceptions = stream.sample(services, stream.between(1, 2)) if tier >= 2 else []
    for service in services:
        server = world.service_hosts[service]
        is_used = (role == "busy-user") != (service in exceptions)
        scene.request_ticket(account, service, source)
        scene.wait(0, 20)
        if is_used:
            scene.log_on(server, account, NETWORK, source)
        elif tier == 3 and stream.chance(50):
            scene.log_on(server, stream.choice(world.admins), NETWORK, source)
        elif tier == 3:
            unrelated = [host for name, host in world.service_hosts.items() if name not in services]
            scene.log_on(stream.choice(unrelated), account, NETWORK, source)
        scene.wait(1, 30)


TECHNIQUE = Technique(
    kind="kerberoasting",
    id="T1558.003",
    title="Kerberoasting",
    entity_type="account",
    entity_note="the account that asks for the tickets",
    entities=lambda world: world.staff,
    facts=(
        "RC4 tickets and bursts of requests are common. A ticket is used when its account logs on to that service's "
        "host within a minute. An honest account leaves tickets unused for at most 2 different services a day; "
        "an attacker asks for tickets to at least 8, and leaves them unused.",
        "An attacker may use one or two of those as cover, so as few as 6 stay unused.",
        "Unrelated logons happen meanwhile.",
    ),
    look_alikes={"busy-user": 1, "retries": 1},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
