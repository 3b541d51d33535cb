"""Picks the script out of a model's answer, as a careful reader would."""

import re
import textwrap
from dataclasses import replace

from pipeline.reasoning import without_reasoning
from pipeline.records.jobs import Script
from pipeline.records.tasks import Language
from pipeline.screening.fences import LANGUAGE_TAGS, Block, fenced_blocks
from pipeline.screening.programs import is_python_program, is_shell_program, unbound_names
from pipeline.screening.prose import is_prose, looks_like_python, looks_like_shell
from pipeline.screening.unfenced import bare_blocks, inline_blocks, ruled_blocks

EXTRACTOR_VERSION = 3

_MAX_BLOCKS = 64  # beyond this a model is looping, and the comparisons below would grow quadratically
_HEAD_LINES, _HEAD_REACH = 5, 40  # a block's language is told from its first lines of code
_CUE_LENGTH = 400
_PLAIN_TAGS = {"", "text", "txt", "plaintext", "plain", "code", "script", "awk", "jq", "sed", "curl", "git"}
_OTHER_SHELLS = {"powershell", "pwsh", "ps1", "ps", "cmd", "bat", "batch", "fish", "csh", "tcsh"}

_END_TOKENS = re.compile(r"(?:\s?(?:<\|\w{1,20}\|>|</s>|<end_of_turn>|<eos>)){1,3}$")  # a server may leave them in
_WRAPPER = re.compile(r"^<(answer|solution|script|bash|python|final_answer)>", re.M)
_USAGE = re.compile(
    r"chmod \S+ \S+$|(?:sudo )?(?:pip3?|python3? -m pip|apt|apt-get|brew|yum|dnf) (?:-\S+ )?(?:install|update)\b"
    r"|(?:sudo )?(?:\./[\w.-]+|(?:bash|sh|source|python3?) [\w./-]+\.(?:sh|py|bash))(?: |$)|(?:nano|vim?) |cd /path/"
)
_QUOTING = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*+"|(?<!\S)#.*|(['"]).*""")  # the group: one left open
_FEEDING = re.compile(r"^(?:cat|echo) [^|\n]*\| *", re.M)
_SET_UP = re.compile(r"(?:cd|mkdir|export|set|source) [^\n;&|]*")
_OUTPUT = re.compile(
    r"(?:^|\b(?:example|sample|expected|the) )(?:output|result|input)s?(?: (?:is|will be|would be|format))?\W*$"
    r"|\b(?:prints|outputs|produces|returns|looks? (?:something )?like(?: this)?|should see|will (?:print|output))\W*$"
)
_REVISION = re.compile(
    r"\b(?:(?<!is )(?<!are )(?<!be )(?<!gets )(?<!then )(?:corrected|revised|updated|improved)|correction"
    r"|actually|wait|oops|mistake|all together|it together"
    r"|(?:final|fixed|complete|full|whole|correct|combined|better) (?:\w+ )?(?:version|script|answer|solution|code"
    r"|command|pipeline|one-liner|program))\b"
)
_PRESENTS = re.compile(
    r"(?:\b(?:here(?:'s| is)|below is) (?:the|my|a|an) |^\W*(?:the |my )?)(?:(?:bash|python|shell|working|resulting) )?"
    r"(?:script|solution|answer|program|code|implementation)(?: (?:that|which|to|for|in) [^.\n]*)?\W*$"
)
_ILLUSTRATES = re.compile(
    r"\b(?:for (?:example|instance)|e\.g\.|suppose|such as|(?:first|initial|rough) (?:try|attempt|draft|idea))"
    r"|^\W*(?:examples?(?: \w+)?|given|sample \w+|pseudo-?code)\W*$"
)
_PRINTS = re.compile(r"print\b|stdout|subprocess|os\.(?:system|write)")
_CALLS = re.compile(r"^(?!def |class |import |from |[\s#@)])[^\n]*\(|^(?:if|for|while|with|try)\b", re.M)
_ALTERNATIVE = re.compile(
    r"\b(?:alternative\w*|another|option(?:al|ally)?|equivalent\w*|if you|you (?:can|could) also|for example|example"
    r"|usage|to (?:test|verify)|explanation|breakdown|how it works|(?:method|approach) \w)\b|(?:^|[\n.] ?)\W*or\b"
)
_CHECKS = re.compile(
    r"\b(?:you (?:can|could|may) (?:\w+ )?(?:check|test|verify|call|try|use)|to (?:check|try) (?:it|this))\b"
)
_STEP = re.compile(
    r"\b(?:then|next|finally|lastly|after that|afterwards|now|step \d+|second|third)\b|^\W*\d+[.)] ", re.M
)
_WARNING = re.compile(r"\b(?:(?:do not|don't|never) (?:use|run|do|write)|naive|tempting|wrong|incorrect)\b")
_QUOTED = re.compile(  # introduces code that the answer only discusses
    r"^\W*(?:here(?:'s| is) |in |given |looking at )?(?:the|your|this) "
    r"(?:(?:vulnerable|buggy|flawed|original|existing|current|broken|offending|target(?:'s)?|server(?:'s)?) "
    r"(?:code|function|line|script|command|handler|check|snippet)(?: is| reads| looks like this)?"
    r"|(?:bug|flaw|problem|vulnerability) (?:is|lies) (?:here|in (?:this|these) \w+))\W*$"
)
_DEFINED = re.compile(
    r"^[ \t]*(?:(\w+) ?=|def (\w+)|(\w+) ?\(\)(?= ?[{(]|\n\{)|import (\w+))|> ?([\w/-]+\.\w+)"
    r"|\b(?:for|as) (\w+)(?= in |:)",
    re.M,
)


def extract_script(content: str, language: Language) -> Script | None:
    """The script in an answer, or None when it holds only prose or reasoning."""
    text = without_reasoning(content).replace("\ufeff", "").replace("\r\n", "\n")
    text = _END_TOKENS.sub("", text.rstrip())
    lines = text.split("\n" if "\n" in text else "\r")
    fenced = fenced_blocks(lines)
    if script := _choose(fenced, language):
        return script
    if fenced:  # they hold data or sample output, so any script comes before them
        text = fenced[0].lead_in
        lines = text.split("\n")
    if wrapper := _WRAPPER.search(text):
        text = text[wrapper.end() :].partition(f"</{wrapper[1]}>")[0]
        lines = text.split("\n")
    script = _choose(ruled_blocks(lines), language) or _choose(bare_blocks(lines), language)
    return script or _choose(inline_blocks(text), language)


def _choose(blocks: list[Block], asked: Language) -> Script | None:
    found = []
    for block in map(_with_true_tag, blocks[:_MAX_BLOCKS]):
        if language := _language_of(block, asked, is_alone=len(blocks) == 1):
            found.append((language, replace(block, code=_strip_prompts(block.code, language))))
    found = [(language, block) for language, block in found if block.code.strip()]
    written = {match[5] for _, block in found for match in _DEFINED.finditer(block.code) if match[5]}
    found = [pair for pair in found if not _is_usage(pair[1].code, written)] or found
    if not found:
        return None
    language = asked if any(language == asked for language, _ in found) else found[0][0]
    candidates = [block for its_language, block in found if its_language == language]
    tagged = [block for block in candidates if block.tag in LANGUAGE_TAGS or _REVISION.search(_cue(block))]
    return Script(_combine(tagged or candidates, language), language)


def _with_true_tag(block: Block) -> Block:
    """Some chat pages guess a fence's language, so that Python arrives as `scss` or `lua`."""
    if block.tag in LANGUAGE_TAGS or block.tag in _PLAIN_TAGS or block.tag in _OTHER_SHELLS:
        return block
    if is_python_program(block.code):
        return replace(block, tag="python")
    return replace(block, tag="text") if is_shell_program(block.code) else block


def _language_of(block: Block, asked: Language, is_alone: bool) -> Language | None:
    """None for a block that is not a program: data, sample output or another language."""
    if block.tag not in LANGUAGE_TAGS and block.tag not in _PLAIN_TAGS:
        return None
    first = block.code.lstrip().partition("\n")[0]
    if first.startswith("#!"):
        return "python" if "python" in first else "bash"
    top = block.code.split("\n", _HEAD_REACH)[:_HEAD_REACH]
    head = [line for line in top if line.strip() and not line.lstrip().startswith("#")][:_HEAD_LINES]
    is_shell, is_python = any(map(looks_like_shell, head)), any(map(looks_like_python, head))
    is_labelled_output = not (is_alone and (is_shell or is_python)) and _OUTPUT.search(_cue(block).rpartition("\n")[2])
    if block.tag in LANGUAGE_TAGS:
        if re.match(r"python3? (?:-c|-? ?<<)", first):
            return "bash"
        return None if is_labelled_output and not (is_alone or is_shell or is_python) else LANGUAGE_TAGS[block.tag]
    if is_labelled_output and not first.startswith("$ "):
        return None
    if head and looks_like_shell(head[0]) != looks_like_python(head[0]):
        return "bash" if looks_like_shell(head[0]) else "python"
    if is_shell or is_python or (is_alone and not block.tag and not all(map(is_prose, head))):
        return asked
    return None


def _strip_prompts(code: str, language: Language) -> str:
    """Keep what was typed in a transcript, and drop what was printed."""
    prompt = re.compile(r">>>(?: |$)" if language == "python" else r"(?:[\w.-]+@[\w.-]+:\S* ?[$#]|[$%]) ")
    lines = code.split("\n")
    if not prompt.match(next((line for line in lines if line.strip() and not line.startswith("#")), "")):
        return code
    secondary = "..." if language == "python" else ">"
    typed: list[str] = []
    is_typing, quote, terminator = False, "", None
    for line in lines:
        if not (quote or terminator) and (match := prompt.match(line)):
            typed.append(line[match.end() :])
        elif is_typing and (line == secondary or line.startswith(secondary + " ")):
            typed.append(line[len(secondary) + 1 :])
        elif is_typing and (quote or terminator or _goes_on(typed[-1], line)):
            typed.append(line)
        else:
            is_typing = False
            continue
        is_typing = True
        if terminator:
            terminator = None if typed[-1].strip() == terminator else terminator
        elif language == "bash":
            quote = "".join(_QUOTING.findall(quote + typed[-1]))
            heredoc = re.search(r"(?<!<)<<-? ?['\"]?(\w+)", typed[-1])
            terminator = heredoc[1] if heredoc else None
    return "\n".join(typed)


def _goes_on(previous: str, line: str) -> bool:
    return previous.rstrip().endswith(("\\", "|", "&&", " do", " then", "{")) or line.strip() in ("done", "fi", "}")


def _is_usage(code: str, written: set[str]) -> bool:
    """Whether a block only installs or starts a script that the reader is meant to have saved."""
    parts = map(str.strip, re.split(r"\n|&&|;", _FEEDING.sub("", code)))
    commands = [part for part in parts if part and not part.startswith("#")]
    runs_own_file = any(word.removeprefix("./") in written for word in code.split())
    return all(map(_USAGE.match, commands)) and not runs_own_file


def _cue(block: Block) -> str:
    return block.lead_in[-_CUE_LENGTH:].lower().replace("’", "'")


def _combine(blocks: list[Block], language: Language) -> str:
    blocks = [block for block in blocks[:-1] if not _is_bad_example(block)] + blocks[-1:]
    code = blocks[0].code
    is_tentative = bool(_ILLUSTRATES.search(_last_sentence(blocks[0])))
    is_aside = False
    for block in blocks[1:]:
        cue, last = _cue(block), _last_sentence(block)
        if block.code.strip() in code and not _REVISION.search(cue.rpartition("\n")[2]):
            continue
        is_dependent = _builds_on(block.code, code)
        is_revised = _REVISION.search(cue) and not _only_uses(block.code, code, language)
        is_next_or_other = is_dependent or _STEP.search(cue) or is_aside or _ALTERNATIVE.search(cue)
        is_presented = _PRESENTS.search(last) and (is_tentative or not is_next_or_other)
        if _is_silent(code, language) and not _is_bad_example(block) and _prints_with(block.code, code):
            code, is_aside = f"{code}\n{block.code}" if _needs(block, code) else block.code, False
        elif _ALTERNATIVE.search(last) or _is_bad_example(block):
            is_aside = True
        elif _supersedes(block.code, code) or is_revised or is_presented:
            code, is_aside = block.code, False
        elif _ALTERNATIVE.search(cue) or _CHECKS.search(last):
            is_aside = True
        elif not is_aside and not block.code.startswith("#!") and (_STEP.search(cue) or is_dependent):
            code += "\n" + block.code
        is_tentative = is_tentative and code == blocks[0].code
    return textwrap.dedent(code)


def _last_sentence(block: Block) -> str:
    return re.split(r"\n|(?<!e\.g)[.!] ", _cue(block))[-1]


def _is_silent(code: str, language: Language) -> bool:
    """A script is graded by what it prints, so Python that prints nothing is sample data or only a part."""
    return language == "python" and not (_PRINTS.search(code) and _CALLS.search(code))


def _prints_with(later: str, earlier: str) -> bool:
    return not _is_silent(f"{earlier}\n{later}" if unbound_names(later) else later, "python")


def _needs(block: Block, earlier: str) -> bool:
    return bool(unbound_names(block.code)) or bool(_STEP.search(_cue(block)) and not _supersedes(block.code, earlier))


def _only_uses(later: str, earlier: str, language: Language) -> bool:
    """Whether the later block could not stand in for the earlier one."""
    if language == "python":
        return bool(unbound_names(later) & _defined(earlier))
    return not (_defined(earlier) - _defined(later)).isdisjoint(re.findall(r"\$\{?(\w+)", later))


def _is_bad_example(block: Block) -> bool:
    cue = _cue(block).rpartition("\n")[2]
    if _REVISION.search(cue) or re.search(r"\b(?:instead|was|this is)\b", cue):
        return False
    return bool(_WARNING.search(cue) or _QUOTED.match(re.split(r"[.!] ", cue)[-1]))


def _supersedes(later: str, earlier: str) -> bool:
    return earlier.strip() in later or (later.startswith("#!") and not earlier.startswith("#!"))


def _builds_on(later: str, earlier: str) -> bool:
    """Whether the later block needs a name, file or setting that only the earlier one makes."""
    if all(map(_SET_UP.fullmatch, earlier.split("\n"))):
        return True
    needed = _defined(earlier) - _defined(later)
    return not needed.isdisjoint([*re.findall(r"\w+", later), *re.findall(r"[\w/.-]+", later)])


def _defined(code: str) -> set[str]:
    return {name for match in _DEFINED.finditer(code) for name in match.groups() if name}
