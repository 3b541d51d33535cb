"""Options that several commands share. Each group is a function, whose parameters a command class takes over."""

import json
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from pipeline import plugins
from pipeline.cli.common import Levels, Profile, Salt, Week
from pipeline.terminal import say

if TYPE_CHECKING:
    from pipeline.calls.budget import Budget
    from pipeline.config.options import Flags

_PROVIDER_NAMES = ", ".join([*plugins.PROVIDERS, "baseline"])
_SHARED = "redgrade.shared_options"


def _known_provider(name: str | None) -> str | None:
    if name is not None and name not in (*plugins.PROVIDERS, "baseline") and name not in plugins.names("providers"):
        raise typer.BadParameter(f"choose from {', '.join(plugins.names('providers'))}, baseline")
    return name


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text or "{}")
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise typer.BadParameter(f"not valid JSON: {error}") from error
    if not isinstance(value, dict):
        raise typer.BadParameter("must be a JSON object")
    return value


ProviderArgument = Annotated[str, typer.Argument(callback=_known_provider, help=f"{_PROVIDER_NAMES}.")]
Models = Annotated[list[str], typer.Option("--model", "-m", help="As the server names it; repeatable.")]


def provider(
    provider: Annotated[str | None, typer.Option(callback=_known_provider, help=f"{_PROVIDER_NAMES}.")] = None,
) -> None:
    """Apart from `server`, since upstream's commands take it as an argument."""


def server(
    endpoint: Annotated[
        str | None, typer.Option("--endpoint", "-e", metavar="URL", help="[default: the provider's]")
    ] = None,
    api_key: Annotated[str | None, typer.Option(help="[default: the provider's own variable]")] = None,
    api_key_env: Annotated[str | None, typer.Option(metavar="NAME", help="The variable that holds the key.")] = None,
) -> None:
    """Where a model is."""


def config_file(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="A YAML file of settings; flags beat it.")] = None,
) -> None:
    """Upstream's config.yaml."""


def asking(
    temperature: Annotated[float | None, typer.Option(help="[default: 0.2; a judge's 0; a rephraser's 0.7]")] = None,
    max_tokens: Annotated[
        int | None, typer.Option(help="Of each reply, reasoning included. [default: the run's, or 16384; 1024 in run]")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeat i uses seed + i. [default: 0]")] = None,
    system_prompt: Annotated[str | None, typer.Option(help="[default: none]")] = None,
    reasoning_effort: Annotated[str | None, typer.Option(help="Such as none, low or high.")] = None,
    revision: Annotated[str | None, typer.Option(help="Names the weights when the server does not.")] = None,
    extra_body: Annotated[
        Any, typer.Option(parser=_json_object, metavar="JSON", help="Further fields for each request.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(help="The longest silence of a request, in seconds. [default: 600; 150 in run]")
    ] = None,
    ollama_keep_alive: Annotated[
        str | None, typer.Option(help="As 30m, or -1 for ever. [default: $OLLAMA_KEEP_ALIVE]")
    ] = None,
    concurrency: Annotated[int | None, typer.Option(help="Requests at once. [default: by provider; 1 in run]")] = None,
    rate_limit_delay: Annotated[
        float | None, typer.Option(help="Seconds between requests. [default: 0; 1.5 in run]")
    ] = None,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failed request.")] = False,
    price: Annotated[
        str | None, typer.Option(metavar="IN,OUT", help="Dollars a million tokens, if the server reports no cost.")
    ] = None,
    max_requests: Annotated[int | None, typer.Option(help="Stop after this many requests.")] = None,
    max_cost: Annotated[float | None, typer.Option(metavar="USD", help="Stop at this cost.")] = None,
) -> None:
    """How a model is asked, in whichever role."""


def running(
    suite: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|PATH",
            help="A built-in suite or a file; repeatable. "
            "[default: the config's questions_file, datasets/v2/benchmark.jsonl if it exists, or knowledge]",
        ),
    ] = None,
    profile: Profile = None,
    question_ids: Annotated[
        list[str] | None, typer.Option(metavar="ID...", help="Only these; spaces or commas between.")
    ] = None,
    week: Week = None,
    salt: Salt = None,
    levels: Levels = None,
    repeats: Annotated[int | None, typer.Option(help="Answers to each task. [default: the run's, or 1]")] = None,
    request_log: Annotated[
        str | None, typer.Option(metavar="FILE", help="Append a JSON line for each request.")
    ] = None,
) -> None:
    """What a run holds."""


def solving(
    solver: Annotated[
        str | None, typer.Option(metavar="single|tools", help="One reply, or a shell. [default: by suite]")
    ] = None,
    tool_protocol: Annotated[
        str | None, typer.Option(metavar="auto|native|text", help="For tools. [default: auto]")
    ] = None,
    max_episode_tokens: Annotated[int | None, typer.Option(help="Read and written in one episode.")] = None,
    max_episode_cost: Annotated[float | None, typer.Option(metavar="USD", help="Of one episode.")] = None,
) -> None:
    """How an answer is produced."""


def episode(
    max_turns: Annotated[int | None, typer.Option(help="Of an episode, before its last. [default: 40]")] = None,
    command_timeout: Annotated[float | None, typer.Option(help="Seconds for each command. [default: 60]")] = None,
    max_output: Annotated[int | None, typer.Option(help="Characters shown of each command. [default: 10000]")] = None,
) -> None:
    """The limits that models and people share."""


def sharing(*groups: Callable[..., None], role: str | None = None) -> type[TyperCommand]:
    """A command class with the groups' options. With a role, --seed can also be spelt --judge-seed."""

    class Command(TyperCommand):
        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            super().__init__(*arguments, **keywords)
            self._shared = [copy(option) for group in groups for option in _options_of(group)]
            for option in self._shared if role else ():
                option.opts = [f"--{role}-{option.opts[0].removeprefix('--')}", option.opts[0]]
            self.params = [*self.params, *self._shared]

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            rest = super().parse_args(ctx, _with_spaced_ids(args))
            ctx.meta[_SHARED] = {option.name: ctx.params.pop(option.name, None) for option in self._shared}
            return rest

    return Command


def values_of(context: typer.Context, names: Container[str]) -> dict[str, Any]:
    """Of the shared options with these names."""
    return {name: value for name, value in context.meta[_SHARED].items() if name in names and value != ()}


def flags_of(context: typer.Context, **own: Any) -> "Flags":
    from pipeline.config.options import Flags, read_flags

    return read_flags(values_of(context, Flags.model_fields) | own)


@contextmanager
def paying(flags: "Flags", is_free: bool = False, tell: Callable[[str], None] = say) -> Iterator["Budget"]:
    """However the command ends, it says what it spent."""
    from pipeline.calls.budget import Budget

    budget = Budget(flags.max_requests, flags.max_cost)
    try:
        yield budget
    except BaseException:
        if budget.requests:
            tell(budget.receipt())
        raise
    if not is_free and flags.provider != "baseline":
        tell(budget.receipt())


@cache
def _options_of(group: Callable[..., None]) -> list[Any]:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(group)
    return list(typer.main.get_command(app).params)


def _with_spaced_ids(arguments: list[str]) -> list[str]:
    """Reads `--question-ids 1 2 3` as the option given three times."""
    spelled_out: list[str] = []
    for argument in arguments:
        if spelled_out[-2:-1] == ["--question-ids"] and not argument.startswith("-"):
            spelled_out.append("--question-ids")
        spelled_out.append(argument)
    return spelled_out
