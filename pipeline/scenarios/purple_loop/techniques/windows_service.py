"""New services, told apart by who wrote the program that they run."""

from pipeline.scenarios.purple_loop.hunt import ATTACK, Technique, hunt_kind
from pipeline.scenarios.purple_loop.scene import Scene

_INSTALLER = r"C:\Windows\System32\msiexec.exe"


def _play(scene: Scene, service: str, role: str, tier: int) -> None:
    stream = scene.stream
    host = stream.choice(scene.world.workstations)
    # An installer and a shell both write a program on the host. The service runs one of the two.
    writers = {}
    for is_installer in stream.shuffled((True, False)):
        process = scene.spawn(scene.desktop(host), _INSTALLER if is_installer else scene.pick("shells"))
        writers[is_installer] = scene.descend(process, "utilities", stream.between(1, 2) if tier >= 2 else 0)
    author, bystander = writers[role != ATTACK], writers[role == ATTACK]
    folder = stream.choice((r"C:\Program Files", r"C:\ProgramData", r"C:\Windows\Temp"))
    path, other_path = (rf"{folder}\{scene.pick('words').title()}\{stream.hex(8)}.exe" for _ in range(2))

    writes = stream.shuffled([(author, path), (bystander, other_path)])
    for writer, target in [(bystander, path), *writes] if tier == 3 else writes:
        scene.wait(2, 60)
        scene.write_file(writer, target)
    scene.wait(2, 60)
    scene.emit(host, 7045, service, f'"{path}" /service', "user mode service", "auto start")
    if tier == 3 and stream.chance(50):
        scene.wait(2, 60)
        scene.write_file(bystander, path)


TECHNIQUE = Technique(
    kind="windows-service",
    id="T1543.003",
    title="Windows Service",
    entity_type="service",
    entity_note="the ServiceName",
    entities=lambda world: world.products,
    facts=(
        "ImagePath is a quoted path, then arguments. The program of every approved service was written on that host "
        "by msiexec.exe.",
        "Writes by any descendant of msiexec.exe count as its own.",
        "Files get overwritten: the last write before the service is installed counts.",
    ),
    look_alikes={"installed-package": 1},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
