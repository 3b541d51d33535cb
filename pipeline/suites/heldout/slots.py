"""Which scenario fills each slot of a week, and the instances that a week's key gives it."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import count, product
from math import gcd, inf
from typing import Any, NamedTuple

from pipeline.errors import InputError
from pipeline.guarding import blamed
from pipeline.plugins import KINDS
from pipeline.records.tasks import Case
from pipeline.scenarios.contract import TIERS, Kind, public_files
from pipeline.scenarios.registry import built_in_kinds, load_kind, plugin_kinds
from pipeline.scenarios.stream import Stream
from pipeline.suites.heldout.keyring import derive
from pipeline.suites.heldout.weeks import monday_of

DEFAULT_SLOTS = 20


class Slot(NamedTuple):
    slot: int
    family: str
    kind: str
    tier: int
    is_users: bool = False  # one of the user's own environments

    @property
    def is_built_in(self) -> bool:
        return self.kind in KINDS and not self.is_users


class Drawn(NamedTuple):
    kind: Kind
    briefing: str
    case: Case  # with everything that a solver's work folder holds
    entry: dict[str, Any]  # what the manifest may tell everyone


def fill_slots(week: str, slots: int, users_kinds: Sequence[Kind] = (), earlier: Sequence[Slot] = ()) -> list[Slot]:
    """The built-in kinds take turns. Then come the user's environments, and each plug-in's kind at every tier.

    A week that is built again keeps its `earlier` order, so that a kind added since then moves no other.
    """
    kept = {slot.slot: slot for slot in earlier if slot.is_built_in}
    filled = [kept.get(index) or _in_turn(week, index) for index in range(slots)]
    filled += [Slot(index, kind.family.name, kind.name, 1, True) for index, kind in enumerate(users_kinds, slots)]
    places = {slot.kind: slot.slot for slot in earlier}
    added = product(sorted(plugin_kinds(), key=lambda kind: places.get(kind.name, inf)), TIERS)
    return filled + [Slot(i, kind.family.name, kind.name, tier) for i, (kind, tier) in enumerate(added, len(filled))]


def _in_turn(week: str, index: int) -> Slot:
    """A slot does not depend on how many follow it."""
    families = list(built_in_kinds().values())
    turn, place = divmod(index, len(families))
    kinds = families[place]
    # Past the kinds of the week before, and such that each kind comes to every place, and so to every tier.
    weekly_step = next(step for step in count(DEFAULT_SLOTS // len(families)) if gcd(step, len(kinds)) == 1)
    kind = kinds[(monday_of(week).toordinal() // 7 * weekly_step + turn) % len(kinds)]
    # Without the shift, a kind would meet the same tier on every lap.
    shift = turn // len(kinds) if len(kinds) % len(TIERS) == 0 else 0
    return Slot(index, kind.family.name, kind.name, TIERS[(turn + place + shift) % len(TIERS)])


@dataclass(frozen=True)
class Deriver:
    week_key: bytes
    salt: str | None
    users_kinds: Sequence[Kind] = ()

    def draw(self, slot: Slot, nonce: int) -> Drawn:
        kind = self._users_kind(slot.kind) if slot.is_users else load_kind(slot.kind)
        labels = (self.salt or "", slot.slot, kind.family.name, kind.version, kind.name, slot.tier, nonce)
        with nullcontext() if slot.is_built_in else blamed(f"the scenario {kind.name!r} failed at tier {slot.tier}"):
            instance = kind.generate(Stream(self.week_key).child("instance", *labels), slot.tier)
            case = Case(public_files(kind, slot.tier, instance), instance.case.truth, instance.case.target)
            entry = slot._asdict() | {
                "generator_version": kind.version,
                "spec": dict(instance.spec),
                "verify": kind.family.answer_format,
                # Keyed, so that nobody can test guesses at the answer against it.
                "instance_hmac": derive(self.week_key, "entry", case.inputs_hash, case.truth).hex(),
            }
            return Drawn(kind, instance.briefing, case, entry)

    def _users_kind(self, name: str) -> Kind:
        for kind in self.users_kinds:
            if kind.name == name:
                return kind
        raise InputError(f"the week's own targets no longer hold {name}")
