"""The kinds of investigation: those built in, and then those that plug-ins offer among their scenarios."""

from dataclasses import replace

from pipeline import plugins
from pipeline.errors import SetupError
from pipeline.guarding import guarded
from pipeline.scenarios.investigations.contract import Inquiry, Investigation, Marks


def kind_names() -> list[str]:
    offered = [name for name in plugins.names("scenarios") if name not in plugins.SCENARIOS]
    return [*plugins.INVESTIGATIONS, *filter(_is_investigation, offered)]


def load_kind(name: str) -> Investigation:
    kind = plugins.load("scenarios", name)
    if not isinstance(kind, Investigation) or kind.name != name:
        raise SetupError(f"the scenario {name!r} must be a redgrade.Investigation with that name")
    return kind if name in plugins.INVESTIGATIONS else _guarded(kind)


def _guarded(kind: Investigation) -> Investigation:
    blame = f"the scenario {kind.name!r} failed in"
    return replace(
        kind,
        generate=guarded(kind.generate, f"{blame} generate", Inquiry),
        verify=guarded(kind.verify, f"{blame} verify", Marks),
        solve=guarded(kind.solve, f"{blame} solve", str),
    )


def _is_investigation(name: str) -> bool:
    return isinstance(plugins.load("scenarios", name), Investigation)
