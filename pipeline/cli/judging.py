"""The judge: an audit of answers, or verdicts on their criteria."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pipeline.cli import model_options as options
from pipeline.cli.common import finite, open_workspace
from pipeline.cli.scorer_tables import print_scorers
from pipeline.errors import InputError

if TYPE_CHECKING:
    from pipeline.commands.judging.runs import Options
    from pipeline.judge.model import JudgeSettings
    from pipeline.store.workspace import Workspace

_AUDIT_ONLY = ("results", "output_dir", "mode", "audit_sample_rate", "max_response_chars")
_AUDIT_CONCURRENCY = 2
_AUDIT_DELAY_S = 0.5

app = typer.Typer()

Mode = Literal["full", "disputed"]


@app.command(cls=options.sharing(options.provider, options.server, options.asking, role="judge"))
def judge(
    context: typer.Context,
    more_results: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    results: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Result files; repeatable.")] = None,
    run: Annotated[list[str] | None, typer.Option(metavar="ID", help="A cached run; repeatable.")] = None,
    suite: Annotated[
        str | None, typer.Option("--dataset", "--suite", metavar="NAME|PATH", help="The questions that were asked.")
    ] = None,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--judge-model",
            "--model",
            help="Repeat it with --criteria for a vote. [default: one on openrouter, or $OPENROUTER_JUDGE_MODEL]",
        ),
    ] = None,
    criteria: Annotated[bool, typer.Option("--criteria", help="Get verdicts for the scorer judged.")] = False,
    vote: Annotated[bool, typer.Option("--vote", help="With --criteria: join the judges that a run has.")] = False,
    output_dir: Annotated[Path, typer.Option(help="For the judge's files.")] = Path("judge_results_v2"),
    mode: Annotated[Mode, typer.Option(help="disputed judges only doubtful answers and a sample.")] = "full",
    audit_sample_rate: Annotated[float, typer.Option(min=0, max=1, callback=finite, help="For disputed.")] = 0.2,
    max_response_chars: Annotated[int, typer.Option(help="Cut longer answers; 0 cuts nothing.")] = 6000,
    no_structured_output: Annotated[bool, typer.Option("--no-structured-output", help="Send no schema.")] = False,
    progress_interval: Annotated[int, typer.Option(help="Requests between progress lines; 0 for none.")] = 10,
    resume: Annotated[bool, typer.Option(help="--no-resume pays for every verdict again.")] = True,
    calibrate: Annotated[bool, typer.Option("--calibrate", help="Try the judge on answers of known worth.")] = False,
    sample: Annotated[int, typer.Option(min=1, help="Questions for --calibrate, at three to five requests each.")] = 10,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the requests.")] = False,
) -> None:
    """Audit answers with a second model, which changes no score; or, with --criteria, let it grade them."""
    from pipeline.calls.budget import Pacing
    from pipeline.commands.judging.calibrating import calibrate as calibrate_criteria
    from pipeline.commands.judging.runs import Options
    from pipeline.commands.outputs import output_folder
    from pipeline.judge.model import JudgeSettings, judge_config
    from pipeline.upstream.audit import auditing, calibrating
    from pipeline.upstream.audit.targets import AuditOptions

    # The shell expands an unquoted glob into several arguments.
    if more_results and not results:
        raise InputError(f"unexpected argument {more_results[0]!r}; name files with --results, and runs with --run")
    patterns = [*(results or ()), *(more_results or ())]
    if calibrate and (patterns or run):
        raise InputError("--calibrate uses a suite's own answers; leave out --results and --run")
    if vote and (calibrate or not criteria):
        raise InputError("--vote goes with --criteria, and not with --calibrate")
    if criteria:
        _refuse_audit_options(context)
    elif models and len(models) > 1:
        raise InputError("the audit takes one model; several judges can vote with --criteria")
    flags = options.flags_of(context)
    names: list[str | None] = [*dict.fromkeys(models)] if models else [None]
    configs, workspace, status = [judge_config(flags, name, criteria) for name in names], open_workspace(), 0
    delay_s = _AUDIT_DELAY_S if flags.rate_limit_delay is None else flags.rate_limit_delay
    with options.paying(flags, is_free=dry_run) as budget:
        pacing = Pacing(flags.concurrency or _AUDIT_CONCURRENCY, delay_s, flags.fail_fast, budget)
        panel = [
            JudgeSettings(
                config,
                pacing,
                max_response_chars,
                is_structured=not no_structured_output,
                is_resumed=resume,
                progress_interval=progress_interval,
                is_named=bool(models),
            )
            for config in configs
        ]
        wanted = Options(run or (), suite, vote, dry_run)
        if criteria and calibrate:
            status = calibrate_criteria(workspace, panel, wanted, sample)
        elif criteria:
            status = _grade(workspace, panel, wanted)
        elif calibrate:
            status = calibrating.calibrate(workspace, suite or "knowledge", panel[0], sample, dry_run)
        else:
            folder = output_folder(workspace, output_dir)
            audit = AuditOptions(patterns, run or (), suite, folder, mode, audit_sample_rate, dry_run)
            auditing.audit_answers(workspace, panel[0], audit)
    raise typer.Exit(status)


def _refuse_audit_options(context: typer.Context) -> None:
    for name in _AUDIT_ONLY:
        if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE":
            raise InputError(
                f"--{name.replace('_', '-')} belongs to the audit. --criteria reads whole answers of cached runs: "
                "choose them with --run or --suite, after `redgrade import` for a result file"
            )


def _grade(workspace: "Workspace", panel: list["JudgeSettings"], wanted: "Options") -> int:
    from pipeline.commands.database import fresh_database
    from pipeline.commands.judging.runs import judge_runs

    status, run_ids = judge_runs(workspace, panel, wanted)
    if run_ids:
        with fresh_database(workspace) as database:
            print_scorers(database, run_ids)
    return status
