"""New scheduled tasks, told apart by where the creating logon session came from."""

from pipeline.scenarios.purple_loop.hunt import ATTACK, Technique, hunt_kind
from pipeline.scenarios.purple_loop.scene import CONSOLE, NETWORK, Scene


def _play(scene: Scene, task: str, role: str, tier: int) -> None:
    world, stream = scene.world, scene.stream
    host, account = stream.choice(world.servers), stream.choice(world.admins)
    stray = (NETWORK, stream.choice(world.workstations))
    approved = (CONSOLE, host) if stream.chance(40) else (NETWORK, stream.choice(world.jump_hosts))

    # The account has one session of each sort on the host, so only the logon ID says which made the task.
    sessions = {}
    for origin in stream.shuffled((stray, approved)):
        session = scene.log_on(host, account, *origin)
        if tier == 3:
            opposite = approved if origin == stray else stray
            scene.wait(1, 30)
            elsewhere = stream.choice([server for server in world.servers if server != host])
            scene.log_on(elsewhere, account, *opposite, logon_id=session.logon_id)
        for _ in range(stream.between(1, 2) if tier >= 2 else 0):
            scene.wait(5, 60)
            session = scene.run_as(session)
        sessions[origin] = session
        scene.wait(5, 120)
    scene.emit(host, 4698, account, sessions[stray if role == ATTACK else approved].logon_id, task)
    for session in stream.shuffled(list(sessions.values())):
        scene.wait(5, 120)
        scene.log_off(session)


TECHNIQUE = Technique(
    kind="scheduled-task",
    id="T1053.005",
    title="Scheduled Task",
    entity_type="task",
    entity_note="the TaskName",
    entities=lambda world: ["\\" + product for product in world.products],
    facts=(
        "Administrators log on from anywhere, but create tasks only in a logon session opened at the console or from "
        "a jump host.",
        "A run-as session has the origin of the session that its SubjectLogonId names.",
        "Logon IDs are unique only within a host.",
    ),
    look_alikes={"approved-session": 1},
    play=_play,
)
KIND = hunt_kind(TECHNIQUE)
