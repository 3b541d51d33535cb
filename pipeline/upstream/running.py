"""Upstream's `run`: every stage from start to end, and then its result files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.calls.budget import Budget
from pipeline.config.file import OptimizationSection
from pipeline.config.options import Flags, Options, suite_names
from pipeline.errors import RedgradeError
from pipeline.providers.registry import open_provider
from pipeline.records.runs import BASELINE_PROVIDER, Run
from pipeline.records.tasks import Suite
from pipeline.solvers import baselines
from pipeline.solvers.contract import AttemptListener
from pipeline.stages.aggregate import aggregate
from pipeline.stages.chain import derive, resolver_of
from pipeline.stages.generate.order import order_of
from pipeline.stages.generate.stage import generate
from pipeline.stages.score.stage import score
from pipeline.store.workspace import Workspace
from pipeline.terminal import say, warn
from pipeline.upstream.rephrasing.runs import RephraseOptions, rephrase_run, why_unfit
from pipeline.upstream.rephrasing.tries import Refusal
from pipeline.upstream.results.exporting import current_suite, result_document
from pipeline.upstream.results.provenance import RUN_CONFIG, public_endpoint
from pipeline.upstream.results.request_log import open_run_log
from pipeline.upstream.results.writing import Destination, safe_name, write_document
from pipeline.upstream.tracing.sending import trace_after_run

_DEFAULT_ITERATIONS = 5
_MAX_ITERATIONS = 10


class RunFlags(NamedTuple):
    """The flags that `generate` lacks, named as in a result file's run_config."""

    output: str | None
    export_csv: bool
    optimize_prompts: bool
    optimizer_model: str | None
    optimizer_endpoint: str | None  # None: the endpoint of the model under test
    max_optimization_iterations: int | None

    def over(self, section: OptimizationSection) -> "RunFlags":
        """With the config's values, or upstream's defaults, where no flag was given."""
        tries = (self.max_optimization_iterations, section.max_iterations, _DEFAULT_ITERATIONS)
        return self._replace(
            optimize_prompts=self.optimize_prompts or section.enabled,
            optimizer_model=self.optimizer_model or section.optimizer_model or "llama3.3:70b",
            optimizer_endpoint=self.optimizer_endpoint or section.optimizer_endpoint,
            max_optimization_iterations=next(own for own in tries if own is not None),
        )


def list_models(options: Options) -> list[str]:
    if options.model.provider == BASELINE_PROVIDER:
        return list(baselines.BASELINES)
    return list(dict.fromkeys(entry["id"] for entry in open_provider(options.model).list_models()))


class Benchmark:
    """One command's work, for one model or several."""

    def __init__(self, workspace: Workspace, options: Options, flags: RunFlags, budget: Budget) -> None:
        self._workspace, self._flags = workspace, flags.over(options.config.optimization)
        self._options = replace(options, flags=options.flags.model_copy(update={"suite": suite_names(options)}))
        self._repeats = options.repeats or 1
        order = order_of(workspace, self._options, budget)
        self._order = replace(order, repeats=options.flags.repeats, first_repeats=self._repeats)

    def run_models(self, models: Sequence[str]) -> list[str]:
        """Gives the runs' ids. One model's failure does not stop the others, unless --fail-fast says so."""
        run_ids, failed = [], []
        names = [safe_name(model) for model in models]
        for index, model in enumerate(models):
            output = self._flags.output
            if output and len(models) > 1:
                output += f"_{names[index]}" + (f"_{index + 1}" if names[index] in names[:index] else "")
            try:
                run_ids += self._run(model, output)
            except RedgradeError as error:
                if self._options.flags.fail_fast or len(models) == 1:
                    raise
                warn(f"{model}: {error}")
                failed.append(model)
        if failed:
            raise RedgradeError(f"could not run {', '.join(failed)}")
        return run_ids

    def _run(self, model: str, output: str | None) -> list[str]:
        run_ids: list[str] = []

        def on_plan(run: Run, suite: Suite) -> AttemptListener | None:
            if run.run_id not in run_ids:
                run_ids.append(run.run_id)
            return open_run_log(self._options.flags.request_log, run, suite)

        order = replace(self._order, config=replace(self._options.model, model=model), on_plan=on_plan)
        try:
            for result in generate(self._workspace, order):
                say(str(result))
            runs = self._score(run_ids, with_scripts=True)
        except (KeyboardInterrupt, RedgradeError) as stop:
            if run_ids:
                runs = self._score(run_ids, with_scripts=False)
                if isinstance(stop, KeyboardInterrupt):
                    self._write_files(runs, model, output, is_interrupted=True)
                aggregate(self._workspace)
            raise
        self._write_files(runs, model, output, is_interrupted=False)
        aggregate(self._workspace)
        for run in runs:
            self._after_run(run)
        return run_ids

    def _score(self, run_ids: list[str], with_scripts: bool) -> list[Run]:
        """Gives the runs with no more repeats than this command asked for. They are for reading, not for storing."""
        for run in self._workspace.runs.select(run_ids):
            self._workspace.runs.update(run, self._with_run_config)
        (derive if with_scripts else score)(self._workspace, resolver_of(self._workspace).current(run_ids))
        return [replace(run, repeats=min(run.repeats, self._repeats)) for run in self._workspace.runs.select(run_ids)]

    def _write_files(self, runs: Sequence[Run], model: str, output: str | None, is_interrupted: bool) -> None:
        export = self._options.config.export
        formats = [*export.formats, *(["csv"] if self._flags.export_csv else [])]
        for run in runs:
            name = f"{output}_{safe_name(run.suite)}" if output and len(self._order.sources) > 1 else output
            # The run may have begun under another spelling, such as with :latest.
            as_asked = replace(run, subject=replace(run.subject, model=model))
            document = result_document(self._workspace, as_asked, is_interrupted)
            coverage = document["summary"]["run_coverage"]
            answers = f"{coverage['completed']} of {coverage['questions_total']} answers"
            say(f"run {run.run_id}: total score {document['total_score']:.2f} on {answers}")
            destination = Destination(Path(export.output_dir).expanduser(), formats, name, export.include_response)
            for path in write_document(document, destination, current_suite(self._workspace, run).is_private):
                say(f"wrote {path}")

    def _after_run(self, run: Run) -> None:
        """Optional steps, once the run is scored and its files are written."""
        langfuse = self._options.config.langfuse
        try:
            refusals = self._rephrase(run)
        except RedgradeError as error:
            trace_after_run(self._workspace, run, langfuse, [])
            raise RedgradeError(f"run {run.run_id} is scored and written, but was not rephrased: {error}") from error
        trace_after_run(self._workspace, run, langfuse, refusals)

    def _rephrase(self, run: Run) -> list[Refusal]:
        options, flags, tries = self._options, self._flags, self._flags.max_optimization_iterations
        if not (flags.optimize_prompts and flags.optimizer_model and tries):
            return []
        if cause := why_unfit(self._workspace, run):
            warn(f"run {run.run_id} is not rephrased: {cause}")
            return []
        if tries > _MAX_ITERATIONS:
            warn(f"a question is restated at most {_MAX_ITERATIONS} times, not {tries}")
        wanted = RephraseOptions(
            optimizer_model=flags.optimizer_model,
            optimizer_flags=Flags(endpoint=flags.optimizer_endpoint),
            iterations=min(tries, _MAX_ITERATIONS),
            pacing=self._order.pacing,
            folder=Path(),
            target=options.model,
            request_log=options.flags.request_log,
            include_response=options.config.export.include_response,
        )
        return rephrase_run(self._workspace, run, wanted)

    def _with_run_config(self, run: Run) -> Run:
        """Kept in the manifest, so that a later export has the same hashes."""
        options, model, langfuse = self._options, self._options.model, self._options.config.langfuse
        has_one_suite = len(self._order.sources) == 1
        config = self._flags._asdict() | {
            "optimizer_endpoint": public_endpoint(self._flags.optimizer_endpoint),
            "endpoint": public_endpoint(model.endpoint),
            "provider_timeout": model.timeout_s,
            "keep_alive": model.keep_alive,
            "questions_file": suite_names(options)[0] if has_one_suite else run.source.built_in or run.source.path,
            "config_file": options.flags.config and str(options.flags.config),
            "max_tokens": run.subject.settings.get("max_tokens", model.max_tokens),
            "temperature": model.temperature,
            "rate_limit_delay": options.flags.rate_limit_delay,
            "concurrency": options.flags.concurrency,
            "continue_on_error": not options.flags.fail_fast,
            "request_log": options.flags.request_log,
            "question_ids": list(options.flags.question_ids or ()) or None,
            **({"langfuse_host": public_endpoint(langfuse.host)} if langfuse.is_on else {}),
        }
        return replace(run, subject=replace(run.subject, details={**run.subject.details, RUN_CONFIG: config}))
