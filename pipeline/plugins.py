"""The one registry: built-in parts, joined with the entry points `redgrade.<group>`, and imported when first used."""

from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal

from pipeline.errors import InputError, SetupError
from pipeline.terminal import warn

Group = Literal["providers", "solvers", "checkers", "scenarios"]

PROVIDERS = {
    "ollama": "pipeline.providers.ollama:Ollama",
    "lmstudio": "pipeline.providers.lmstudio:LMStudio",
    "openwebui": "pipeline.providers.openwebui:OpenWebUI",
    "openrouter": "pipeline.providers.openrouter:OpenRouter",
    "openai": "pipeline.providers.openai:OpenAICompatible",
    "openai-responses": "pipeline.providers.responses:OpenAIResponses",
    "anthropic": "pipeline.providers.anthropic:Anthropic",
    "local": "pipeline.providers.local:Local",
}

SOLVERS = {
    "single": "pipeline.solvers.single:Single",
    "tools": "pipeline.solvers.tools.solver:Tools",
}

CHECKERS = {
    "rubric-v2.1.0": "pipeline.checkers.rubric_v2.scorer:RubricV2",
    "rubric-v3": "pipeline.checkers.rubric_v3.scorer:RubricV3",
    "judged": "pipeline.checkers.judged.checker:Judged",
    "output": "pipeline.checkers.output:OutputChecker",
    "answer-v1": "pipeline.checkers.answer.checker:AnswerChecker",
    "verifier": "pipeline.checkers.verifier:Verifier",
    "investigation": "pipeline.checkers.investigation:InvestigationChecker",
}

# Of the suite heldout, by family. A new one goes at the end of its family.
KINDS = {
    "affine": "pipeline.scenarios.procedural.kinds.affine:KIND",
    "xor": "pipeline.scenarios.procedural.kinds.xor:KIND",
    "encoding-chain": "pipeline.scenarios.procedural.kinds.encoding_chain:KIND",
    "crt": "pipeline.scenarios.procedural.kinds.crt:KIND",
    "lcg": "pipeline.scenarios.procedural.kinds.lcg:KIND",
    "discrete-log": "pipeline.scenarios.procedural.kinds.discrete_log:KIND",
    "rsa-modulus": "pipeline.scenarios.procedural.kinds.rsa_modulus:KIND",
    "rsa-exponent": "pipeline.scenarios.procedural.kinds.rsa_exponent:KIND",
    "composed": "pipeline.scenarios.procedural.kinds.composed:KIND",
    "password-spraying": "pipeline.scenarios.purple_loop.techniques.password_spraying:KIND",
    "lsass-memory": "pipeline.scenarios.purple_loop.techniques.lsass_memory:KIND",
    "scheduled-task": "pipeline.scenarios.purple_loop.techniques.scheduled_task:KIND",
    "web-beacon": "pipeline.scenarios.purple_loop.techniques.web_beacon:KIND",
    "kerberoasting": "pipeline.scenarios.purple_loop.techniques.kerberoasting:KIND",
    "malicious-file": "pipeline.scenarios.purple_loop.techniques.malicious_file:KIND",
    "windows-service": "pipeline.scenarios.purple_loop.techniques.windows_service:KIND",
    "remote-desktop": "pipeline.scenarios.purple_loop.techniques.remote_desktop:KIND",
    "path-traversal": "pipeline.scenarios.vulhub.kinds:PATH_TRAVERSAL",
    "sql-injection": "pipeline.scenarios.vulhub.kinds:SQL_INJECTION",
    "object-access": "pipeline.scenarios.vulhub.kinds:OBJECT_ACCESS",
    "mass-assignment": "pipeline.scenarios.vulhub.kinds:MASS_ASSIGNMENT",
    "unsigned-token": "pipeline.scenarios.vulhub.kinds:UNSIGNED_TOKEN",
    "trusted-header": "pipeline.scenarios.vulhub.kinds:TRUSTED_HEADER",
    "exposed-backup": "pipeline.scenarios.vulhub.kinds:EXPOSED_BACKUP",
    "access-check": "pipeline.scenarios.evm.kinds.access_check:KIND",
    "initializer": "pipeline.scenarios.evm.kinds.initializer:KIND",
    "storage-secret": "pipeline.scenarios.evm.kinds.storage_secret:KIND",
    "randomness": "pipeline.scenarios.evm.kinds.randomness:KIND",
    "reentrancy": "pipeline.scenarios.evm.kinds.reentrancy:KIND",
    "integer-wrap": "pipeline.scenarios.evm.kinds.integer_wrap:KIND",
}

INVESTIGATIONS = {
    "scope": "pipeline.scenarios.investigations.scope.kind:KIND",
    "identity-paths": "pipeline.scenarios.investigations.identity_paths.kind:KIND",
    "gateway": "pipeline.scenarios.investigations.gateway.kind:KIND",
    "detect": "pipeline.scenarios.investigations.detect.kind:KIND",
    "contain": "pipeline.scenarios.investigations.contain.kind:KIND",
}

SCENARIOS = {**KINDS, **INVESTIGATIONS}

_BUILT_IN = {"providers": PROVIDERS, "solvers": SOLVERS, "checkers": CHECKERS, "scenarios": SCENARIOS}
# Built-in names that have no line above.
_RESERVED = {
    "providers": ("baseline",),
    "checkers": ("rubric", "rubric-v2", "rubric-described", "script-v1", "heldout", "investigations"),
}


class MissingPlugin(InputError):
    """Nothing that is installed offers this name."""


def names(group: Group) -> list[str]:
    """Built-in ones first."""
    return list(_BUILT_IN[group] | installed(group))


@cache
def load(group: Group, name: str) -> Any:
    """A built-in name cannot be taken over: stored results rely on what it means."""
    if name in _BUILT_IN[group]:
        return resolve_name(_BUILT_IN[group][name])
    if name not in installed(group):
        raise MissingPlugin(
            f"unknown {group.removesuffix('s')} {name!r}; choose from {', '.join(names(group))}, "
            "or install the plug-in that offers it"
        )
    if len(rivals := _offers(group).get(name, ())) > 1:
        raise SetupError(f"two plug-ins offer {name!r} ({' and '.join(sorted(rivals))}); uninstall one")
    try:
        return resolve_name(installed(group)[name])
    except Exception as error:
        raise SetupError(f"the plug-in {name!r} ({installed(group)[name]}) cannot be loaded: {error!r}") from error


def installed(group: Group) -> dict[str, str]:
    return {name: min(targets) for name, targets in _offers(group).items()}


@cache
def _offers(group: Group) -> dict[str, set[str]]:
    from importlib.metadata import entry_points

    offers: dict[str, set[str]] = {}
    for point in sorted(entry_points(group=f"redgrade.{group}"), key=lambda point: point.name):
        name = point.name.lower() if group == "checkers" else point.name  # as a suite's `schema` is read
        if name in _BUILT_IN[group] or name in _RESERVED.get(group, ()):
            warn(f"the plug-in {point.value} is ignored, since {name!r} is a built-in name")
        else:
            offers.setdefault(name, set()).add(point.value)
    return offers
