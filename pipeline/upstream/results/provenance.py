"""The part of upstream's result JSON that says how a run was made."""

import math
import platform
from collections import Counter
from collections.abc import Mapping, Sequence

from pipeline.errors import InputError
from pipeline.inputs.values import Json
from pipeline.records.runs import AGENT_HASH, Run, Subject
from pipeline.records.tasks import Suite
from pipeline.upstream.results.aggregates import completed, object_hash

# In Subject.details: the options of the last `run` command, or of an imported file.
RUN_CONFIG = "run_config"
# Upstream has none of these, so they enter run_config and the fingerprint only when they are set.
FURTHER_SETTINGS = ("system_prompt", "reasoning_effort", "extra_body", AGENT_HASH)
RUN_CONFIG_KEYS = (
    *("provider", "endpoint", "provider_timeout", "keep_alive", "model", "profile", "questions_file", "output"),
    *("export_csv", "config_file", "max_tokens", "temperature", "rate_limit_delay", "concurrency", "repeats", "seed"),
    *("continue_on_error", "request_log", "question_ids", "optimize_prompts", "optimizer_model"),
    *("optimizer_endpoint", "max_optimization_iterations"),
)

_FINGERPRINTED = (
    *("provider", "endpoint", "model", "profile", "questions_file", "question_ids", "max_tokens", "temperature"),
    *("repeats", "seed", "keep_alive", "continue_on_error", *FURTHER_SETTINGS),
)
_UPSTREAM_DEPENDENCIES = ("httpx", "langfuse", "PyYAML", "requests", "tenacity")
_CLIENTS = {
    "ollama": "OllamaClient",
    "lmstudio": "LMStudioClient",
    "openwebui": "OpenWebUIClient",
    "openrouter": "OpenRouterClient",
}


def public_endpoint(endpoint: str | None) -> str | None:
    """As typed, unless it holds a login or a key."""
    from pipeline.providers.endpoints import parse_endpoint

    if not endpoint:
        return None
    try:
        address = parse_endpoint(endpoint)
    except InputError:
        return None
    return address.public_name(address.path) if address.secrets() or "#" in endpoint else endpoint


def run_config(run: Run) -> Json:
    subject, settings = run.subject, run.subject.sent_settings
    known = {
        "provider": subject.provider,
        "endpoint": subject.endpoint,
        "questions_file": run.source.built_in or run.source.path,
        "export_csv": False,
        "continue_on_error": True,
        "question_ids": list(run.picked) or None,
        "optimize_prompts": False,
        **{name: settings.get(name) for name in ("max_tokens", "temperature", "seed")},
        **{name: settings[name] for name in FURTHER_SETTINGS if settings.get(name)},
    }
    recorded: Json = subject.details.get(RUN_CONFIG, {})
    certain = {"model": subject.model, "profile": run.profile, "repeats": run.repeats}
    return dict.fromkeys(RUN_CONFIG_KEYS) | known | recorded | certain


def provenance_fields(run: Run, suite: Suite, scorer: str, method: str) -> Json:
    config = run_config(run)
    graded_with = {"dataset_hash": suite.dataset_hash, "scorer_version": scorer}
    made_by = run.scorings[-1].provenance if run.scorings else run.provenance
    return {
        "benchmark_version": suite.notes.get("benchmark_version"),
        "dataset_id": suite.name,
        "dataset_version": suite.version,
        **graded_with,
        "config_hash": object_hash({"run_config": config, "scorer": method}),
        "evaluation_fingerprint": object_hash(graded_with | {k: config[k] for k in _FINGERPRINTED if k in config}),
        "run_config": config,
        "git_commit": made_by["git_commit"] and made_by["git_commit"][:7],
        "package_version": made_by["package_version"],
        "runtime_profile": run.profile,
    }


def environment(run: Run) -> Json:
    recorded = dict(run.provenance["environment"])
    dependencies = dict.fromkeys(_UPSTREAM_DEPENDENCIES) | recorded.pop("dependencies")
    return {**recorded, "processor": platform.processor() or "unknown", "dependencies": dependencies}


def provider_metadata(subject: Subject, rows: Sequence[Json]) -> Json:
    responses = [row["provider_response"] for row in completed(rows)]
    metadata = {
        "actual_models": sorted({response["actual_model"] for response in responses} - {None}),
        "finish_reasons": dict(Counter(filter(None, (response["finish_reason"] for response in responses)))),
        "usage": _summed([response["usage"] for response in responses]),
        "immutable_model_revisions": [subject.model_revision] if subject.model_revision else [],
        "provider_setup": _provider_setup(subject),
    }
    if not subject.model_revision:
        metadata["revision_unavailable_reason"] = subject.revision_unavailable_reason or "no revision was reported"
    return metadata


def _summed(usages: Sequence[Mapping[str, float]]) -> dict[str, float]:
    names = dict.fromkeys(name for usage in usages for name in usage)
    totals = {name: round(math.fsum(usage.get(name, 0) for usage in usages), 12) for name in names}
    return {name: int(total) if total.is_integer() else total for name, total in totals.items()}


def _provider_setup(subject: Subject) -> Json:
    version, listing = subject.details.get("server_version"), subject.details.get("listing")
    return {
        "provider_client": _CLIENTS.get(subject.provider, subject.provider),
        "endpoint": subject.endpoint,
        "provider_version": version or "unknown",
        "provider_version_unavailable_reason": None if version else "no server reported a version",
        "requested_model": subject.model,
        "status": "resolved" if listing else "unavailable",
        **({"model": listing} if listing else {"reason": "no server listed the model"}),
    }
