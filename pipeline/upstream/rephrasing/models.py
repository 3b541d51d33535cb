"""Connects to the run's own model, and to the one that restates its questions."""

from dataclasses import replace

from pipeline.calls.model import Model, connect
from pipeline.calls.request_keys import sampling_settings
from pipeline.config.options import Flags, model_config
from pipeline.errors import SetupError
from pipeline.providers.endpoints import parse_endpoint
from pipeline.records.chat import DEFAULT_MAX_TOKENS, ModelConfig
from pipeline.records.runs import Run
from pipeline.runs.planning import run_id_of

_RESTATING_TEMPERATURE = 0.7  # Tries differ only by their seed, so they need room to differ.


def connect_target(run: Run, optimizer_flags: Flags, given: ModelConfig | None) -> Model:
    """The model that answered the run. It is the same one if it would give the run the same id."""
    subject = run.subject
    server = given or ModelConfig(subject.provider, "", subject.endpoint)
    stored = replace(server, model=subject.model, **subject.settings)
    if not given and _shares_server(optimizer_flags, stored):
        shared = model_config(optimizer_flags, stored)
        stored = replace(stored, api_key=shared.api_key, timeout_s=shared.timeout_s)
    # A manifest does not say whether its revision came from the user or from the server.
    for revision in dict.fromkeys([subject.model_revision, None]):
        model = connect(stored if given else replace(stored, revision=revision))
        identity = [model.hash, sampling_settings(stored)]
        if run_id_of(identity, run.suite, run.source, run.profile, run.picked) == run.run_id:
            return model
    raise SetupError(
        f"{subject.model} is no longer the model that run {run.run_id} asked: its revision was "
        f"{subject.model_revision or 'unknown'}, and is now {model.identity.revision or 'unknown'}. "
        "Generate a new run, and rephrase that."
    )


def connect_optimizer(name: str, flags: Flags, target: ModelConfig) -> Model:
    """On the target's server unless another is named. The target's key stays with that server."""
    defaults = ModelConfig(
        "ollama", name, temperature=_RESTATING_TEMPERATURE, max_tokens=DEFAULT_MAX_TOKENS, timeout_s=target.timeout_s
    )
    if _shares_server(flags, target):
        flags = flags.model_copy(update={"provider": target.provider, "endpoint": target.endpoint})
        defaults = replace(defaults, api_key=target.api_key, keep_alive=target.keep_alive)
    return connect(model_config(flags, defaults))


def _shares_server(flags: Flags, target: ModelConfig) -> bool:
    is_same_address = flags.endpoint is None or _address(flags.endpoint) == _address(target.endpoint)
    return is_same_address and flags.provider in (None, target.provider)


def _address(url: str | None) -> str | None:
    endpoint = parse_endpoint(url) if url else None
    return endpoint.public_name(endpoint.path.removesuffix("/v1")) if endpoint else None
