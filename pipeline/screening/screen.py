"""Pre-rejects scripts by reading them. The screen is a filter; the container is the boundary."""

from pipeline.records.jobs import Rejection, Script
from pipeline.screening.inspection import Inspection, Stop, Unparsable
from pipeline.screening.policy import Policy
from pipeline.screening.python.walker import run_python_source
from pipeline.screening.shell.walker import Walker
from pipeline.screening.values import MARKERS

# These say that the screen cannot tell, and not that a command is dangerous.
_DOUBTS = frozenset({"unresolved-command", "native-code", "unparsable", "too-large"})
_MOST_CUTS = 5


def screen_script(script: Script, policy: Policy) -> Rejection | None:
    """The first reason found not to run the script, or None. Nothing in it is run."""
    try:
        _inspect(script, Inspection(policy))
    except Stop as stop:
        return stop.rejection
    return None


def screen_command(command: str, policy: Policy) -> Rejection | None:
    """For an episode, where what the screen merely cannot resolve runs."""
    dangers = policy.model_copy(update={"enabled": policy.enabled - _DOUBTS})
    syntax = policy.model_copy(update={"enabled": frozenset({"unparsable"})})
    lines = command[: policy.limits.script_characters].split("\n")
    for _ in range(_MOST_CUTS):
        script = Script("\n".join(lines), "bash")
        if rejection := screen_script(script, dangers):
            return rejection
        # Bash runs the lines that come before a syntax error.
        if len(lines) < 2 or not (error := screen_script(script, syntax)):
            break
        lines = lines[: min(error.line or len(lines), len(lines)) - 1] or lines[:1]
    return None


def _inspect(script: Script, inspection: Inspection) -> None:
    limit = inspection.policy.limits.script_characters
    if len(script.code) > limit:
        raise inspection.past_limit(f"the script has {len(script.code):,} characters; the limit is {limit:,}")
    code = MARKERS.sub("\ufffd", script.code.removeprefix("\ufeff"))
    shell = Walker(inspection)
    try:
        if "\0" in code:
            raise Unparsable("it holds a NUL character", code.count("\n", 0, code.index("\0")) + 1)
        if script.language == "python":
            run_python_source(shell, code, [])
        else:
            shell.run_source(code)
        shell.finish()
        inspection.check_removals_from_home()
    except Unparsable as error:
        inspection.line = error.line
        inspection.report("unparsable", f"the script cannot be parsed: {error.cause}")
    except (RecursionError, MemoryError):  # how Python's parser, too, refuses deep nesting
        raise inspection.past_limit("the script nests too deeply to be followed") from None
