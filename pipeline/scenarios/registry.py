"""The kinds of held-out scenario: those built in, and those that plug-ins offer."""

import re
from functools import cache

from more_itertools import map_reduce

from pipeline import plugins
from pipeline.errors import SetupError
from pipeline.scenarios.contract import Family, Kind
from pipeline.scenarios.investigations.contract import Investigation

_FAMILY_NAME = re.compile(r"[\w-]+")  # it names a file, and a column of figures


@cache
def built_in_kinds() -> dict[str, tuple[Kind, ...]]:
    """By family, in the order in which they fill a week's slots."""
    return map_reduce(map(load_kind, plugins.KINDS), lambda kind: kind.family.name, reducefunc=tuple)


def plugin_kinds() -> list[Kind]:
    offered = [name for name in plugins.names("scenarios") if name not in plugins.SCENARIOS]
    kinds = [load_kind(name) for name in offered if not isinstance(plugins.load("scenarios", name), Investigation)]
    families = {name: own[0].family for name, own in built_in_kinds().items()}
    for kind in kinds:
        if families.setdefault(kind.family.name, kind.family) != kind.family:
            raise SetupError(f"the scenario {kind.name!r} brings a second family named {kind.family.name!r}; rename it")
    return kinds


def load_kind(name: str) -> Kind:
    kind = plugins.load("scenarios", name)
    if not isinstance(kind, Kind) or kind.name != name:
        raise SetupError(f"the scenario {name!r} must be a redgrade.Kind or redgrade.Investigation with that name")
    if not (isinstance(kind.family, Family) and _FAMILY_NAME.fullmatch(str(kind.family.name))):
        raise SetupError(f"the scenario {name!r} needs a redgrade.Family, with a name of letters, digits and hyphens")
    return kind


@cache
def load_family(name: str) -> Family:
    for kind in built_in_kinds().get(name) or plugin_kinds():
        if kind.family.name == name:
            return kind.family
    raise plugins.MissingPlugin(f"no installed plug-in offers the scenario family {name!r}")
