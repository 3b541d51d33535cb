"""Turns a technique into a kind: attacks among look-alikes for every technique in scope, then the background."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from pipeline.records.tasks import Case
from pipeline.scenarios.contract import Instance, Kind, json_file, shared_reference
from pipeline.scenarios.purple_loop import background
from pipeline.scenarios.purple_loop.briefing import ENVIRONMENT_FILE, EVENTS_FILE, briefing
from pipeline.scenarios.purple_loop.family import FAMILY, MAX_VERDICTS, MAX_WINDOW_MINUTES, PASS_PERCENT
from pipeline.scenarios.purple_loop.log import HOUR, Log
from pipeline.scenarios.purple_loop.scene import Scene
from pipeline.scenarios.purple_loop.world import World
from pipeline.scenarios.stream import Stream

ATTACK = "attack"

# Attacks take the place of look-alikes, so the number of scenes says nothing about the number of attacks.
_SCENES_PER_TECHNIQUE = 32
# What the higher tiers mix into a hunt. A new technique stays out, or every other kind's instances would change.
_COMPANIONS = (
    "password_spraying",
    "lsass_memory",
    "scheduled_task",
    "web_beacon",
    "kerberoasting",
    "malicious_file",
    "windows_service",
    "remote_desktop",
)


@dataclass(frozen=True)
class Technique:
    kind: str
    id: str
    title: str
    entity_type: str  # account, host, ip, domain, task or service
    entity_note: str
    entities: Callable[[World], Sequence[str]]  # each scene gets its own
    facts: tuple[str, str, str]  # what each tier adds to the briefing
    look_alikes: Mapping[str, int]  # benign roles, each with the first tier that has it
    play: Callable[[Scene, str, str, int], None]  # from a scene, its entity, its role and the tier

    def facts_at(self, tier: int) -> str:
        return " ".join(self.facts[:tier])


def hunt_kind(focus: Technique, reference: str | None = None, version: int = 1) -> Kind:
    return Kind(focus.kind, FAMILY, partial(_generate, focus), reference or shared_reference(FAMILY), version)


def _generate(focus: Technique, stream: Stream, tier: int) -> Instance:
    companions = [import_module(f"{__package__}.techniques.{name}").TECHNIQUE for name in _COMPANIONS]
    public, secret = stream.child("public"), stream.child("secret")
    world = World(stream.child("world"))
    log = Log(world, stream.child("identifiers"))
    others = public.sample([item for item in companions if item is not focus], tier - 1)

    attacks = _stage(log, secret.child(focus.id), focus, tier, secret.between(2, 4))
    for position, other in enumerate(others):
        # At tier 3, at least two techniques are really present.
        attacks += _stage(log, secret.child(other.id), other, tier, secret.between(position, 2))
    background.fill(log, secret.child("background"), public.between(2800, 3200) + 600 * (tier - 1))

    scope = sorted([focus, *others], key=lambda item: item.id)
    spec = {
        "events_file": EVENTS_FILE,
        "environment_file": ENVIRONMENT_FILE,
        "techniques": [
            {"technique_id": item.id, "name": item.title, "entity_type": item.entity_type, "facts": item.facts_at(tier)}
            for item in scope
        ],
        "max_verdicts": MAX_VERDICTS,
        "max_window_minutes": MAX_WINDOW_MINUTES,
        "pass_percent": PASS_PERCENT,
    }
    files = {EVENTS_FILE: log.render(), ENVIRONMENT_FILE: json_file(world.environment())}
    described = "\n".join(
        f"- {item.id} {item.title}. Entity ({item.entity_type}): {item.entity_note}. {item.facts_at(tier)}"
        for item in scope
    )
    text = briefing(world, described, _sample_event(world, public))
    return Instance(text, spec, Case(files, {"attacks": attacks}))


def _stage(log: Log, stream: Stream, technique: Technique, tier: int, attack_count: int) -> list[dict[str, Any]]:
    """Plays one technique's scenes, and returns the truth about its attacks."""
    benign = [role for role, first_tier in technique.look_alikes.items() if first_tier <= tier]
    attacks = []
    for index, entity in enumerate(stream.sample(technique.entities(log.world), _SCENES_PER_TECHNIQUE)):
        role = ATTACK if index < attack_count else benign[index % len(benign)]
        first = len(log.events)
        technique.play(Scene(log, stream, stream.below(23 * HOUR)), entity, role, tier)
        if role == ATTACK:
            times = [event.time for event in log.events[first:]]
            attacks.append(
                {
                    "technique_id": technique.id,
                    "entity_type": technique.entity_type,
                    "entity": entity,
                    "time_window": [log.timestamp(min(times)), log.timestamp(max(times))],
                }
            )
    return attacks


def _sample_event(world: World, stream: Stream) -> str:
    """From a log of its own, so that it cannot be part of an attack."""
    log = Log(world, stream)
    scene = Scene(log, stream, 9 * HOUR)
    scene.spawn(scene.desktop(stream.choice(world.workstations)), scene.pick("utilities"), "/job:1")
    return log.render().decode().strip()
