"""A run's manifest, as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from pipeline.records.chat import ADAPTED

BASELINE_PROVIDER = "baseline"
PERSON: Final = "person"
AGENT_HASH = "agent_hash"  # among an agent's settings
DISPLAY_NAME = "display_name"  # among a subject's details


@dataclass(frozen=True)
class SuiteSource:
    """Where today's version of a suite is found."""

    built_in: str | None = None
    path: str | None = None  # relative when inside the workspace, so that the workspace can move
    options: Mapping[str, Any] = field(default_factory=dict)  # for a generated suite: what derives it again


@dataclass(frozen=True)
class Scoring:
    scored_at: str  # the same for every run that one command scored
    plan: str  # blob: the plan that was scored
    rows: str  # blob, in the SCORING schema
    snapshot: str  # blob: the tasks as they were then
    dataset_hash: str
    scorer_version: str
    versions: Mapping[str, str]  # checker; for scripts also extractor, policy and image
    provenance: Mapping[str, Any]


@dataclass(frozen=True)
class Subject:
    """Who answered, and with which settings."""

    kind: Literal["model", "baseline", "import", "agent", "person"]
    model: str
    provider: str
    endpoint: str | None = None
    model_revision: str | None = None
    revision_unavailable_reason: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # temperature, max_tokens, seed and the like
    details: Mapping[str, Any] = field(default_factory=dict)  # server_version, listing, source_file
    solver: str | None = None  # None: one reply, or what `kind` says
    submits: bool = False  # on a script task, its answer is what the script would have printed

    @property
    def sent_settings(self) -> Mapping[str, Any]:
        """As they were sent. `settings` are those that were asked for, which keys hold."""
        return {**self.settings, **self.details.get(ADAPTED, {})}

    @property
    def answers_are_submissions(self) -> bool:
        return self.submits or self.kind == "agent"


@dataclass(frozen=True)
class Run:
    run_id: str
    subject: Subject
    suite: str
    source: SuiteSource
    profile: str
    picked: tuple[str, ...]  # task ids, when the user chose only some
    repeats: int
    started_at: str
    provenance: Mapping[str, Any]
    plan: str  # blob, in the PLAN schema
    snapshot: str  # blob: the planned tasks, with the prompts that were sent
    scorer: str | None = None  # None: the suite's default
    is_hidden: bool = False
    scorings: tuple[Scoring, ...] = ()  # oldest first
    judges: tuple[Mapping[str, Any], ...] = ()  # identities, by which a scorer finds their verdicts without a server
    other_scorers: tuple[str, ...] = ()  # that score it beside the primary
    other_scorings: tuple[Scoring, ...] = ()  # the newest by each of those
