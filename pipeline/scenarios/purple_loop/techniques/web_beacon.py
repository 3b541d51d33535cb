"""Repeated connections, told apart by their rhythm and by how many hosts make them."""

from pipeline.scenarios.purple_loop.hunt import Technique, hunt_kind
from pipeline.scenarios.purple_loop.log import HOUR, SECOND
from pipeline.scenarios.purple_loop.scene import Scene


def _play(scene: Scene, site: str, role: str, tier: int) -> None:
    stream = scene.stream
    image, label = scene.pick("internet_clients"), scene.pick("words")
    period, jitter_percent = stream.between(30, 90) * SECOND, 20 if tier >= 2 else 2
    for host in stream.sample(scene.world.workstations, 3 if role == "updater" else 1):
        process = scene.spawn(scene.desktop(host), image)
        for gap in _gaps(scene, period, jitter_percent, is_regular=role != "browsing"):
            scene.connect(process, f"{stream.hex(6) if tier == 3 else label}.{site}")
            scene.now += gap
        scene.now = stream.below(23 * HOUR)


def _gaps(scene: Scene, period: int, jitter_percent: int, is_regular: bool) -> list[int]:
    stream, count = scene.stream, scene.stream.between(10, 14)
    if is_regular:
        return [period * stream.between(100 - jitter_percent, 100 + jitter_percent) // 100 for _ in range(count)]
    # Bursts and pauses, with about the same mean as a timer.
    percents = [stream.between(2, 20) if index % 2 else stream.between(140, 240) for index in range(count)]
    return [period * percent // 100 for percent in stream.shuffled(percents)]


TECHNIQUE = Technique(
    kind="web-beacon",
    id="T1071.001",
    title="Web Protocols",
    entity_type="domain",
    entity_note="the last two labels of DestinationHostname",
    entities=lambda world: world.scene_sites,
    facts=(
        "People browse in bursts and pauses. Approved software polls on a timer, and its domain is contacted by at "
        "least 3 hosts during the day. A beacon is one host's 10 or more connections to a domain, at nearly even "
        "gaps.",
        "Timers drift a lot, but a timer's longest gap is less than twice its shortest.",
        "The first label of a name may change with every connection.",
    ),
    look_alikes={"browsing": 1, "updater": 1},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
