"""Finds fenced blocks as models really write them, which is looser than any Markdown parser allows."""

import re
import textwrap
from dataclasses import dataclass

from pipeline.records.tasks import Language
from pipeline.screening.prose import COMMANDS, is_prose, looks_like_code

_SHELL_TAGS = "bash sh shell zsh ksh dash console terminal shell-session shellsession sh-session shellscript"
LANGUAGE_TAGS: dict[str, Language] = {
    **dict.fromkeys([*_SHELL_TAGS.split(), "shell-script", "bash-script"], "bash"),
    **dict.fromkeys(("python", "python3", "py", "py3", "pycon", "ipython"), "python"),
}
_COMMANDS_THAT_ARE_TAGS = {"awk", "jq", "sed", "diff", "perl", "env", "make", "git", "curl"}

_OPENING = re.compile(r"([ \t>]*(?:(?:[-*+]|\d{1,3}[.)])[ \t]+)?)(`{3,}|~{3,})(.*)")
_OPENING_AFTER_PROSE = re.compile(r"(?<!`)(`{3,})([\w-]*)$")
_ONE_LINE = re.compile(r"(?<!`)```(?!`)(.{1,2000}?)```(?!`)")
_TAG = re.compile(r"\{?\.?([A-Za-z][\w+#-]*)\}?(?::\S*)?(?:[ \t]+(.*))?")
_ATTRIBUTES = re.compile(r"\{.*\}|(?:title|file|filename|name|linenums|hl_lines)=.*|[\w/.-]+\.(?:sh|py)|script|copy")
_MAX_FENCE_INDENT, _MAX_QUOTE_DEPTH = 7, 9
_DOCSTRING = '"""'
_HEREDOC = re.compile(r"(?<!<)<<-? ?['\"\\]?([A-Za-z_]\w*)")


@dataclass(frozen=True)
class Block:
    code: str
    tag: str  # lower case; empty when there is none
    lead_in: str  # the prose since the previous block


def fenced_blocks(lines: list[str], is_inner: bool = False) -> list[Block]:
    last_seen = {line.strip(): index for index, line in enumerate(lines)}
    last_seen[_DOCSTRING] = max((index for index, line in enumerate(lines) if _DOCSTRING in line), default=-1)
    blocks: list[Block] = []
    prose: list[str] = []
    index = 0
    while index < len(lines):
        line = lines[index].rstrip()
        index += 1
        before, body = "", None
        if opening := _opening(line):
            before, margin, fence, info = opening
            tag, first = _split_info(info.partition(fence)[0].strip())
            if fence in info:
                body = first or tag
                tag = tag if first else ""
            else:
                rest, index = _read_body(lines, index, margin, fence, last_seen)
                body = f"{first}\n{rest}" if first else rest
                opener, _, below = body.partition("\n")
                if opener.strip() in LANGUAGE_TAGS and LANGUAGE_TAGS.get(tag) in (None, LANGUAGE_TAGS[opener.strip()]):
                    tag, body = tag or opener.strip(), below  # the tag slipped onto its own line
        elif (inline := _ONE_LINE.search(line)) and looks_like_code(_split_info(inline[1].strip())[1]):
            before = line[: inline.start()]
            tag, body = _split_info(inline[1].strip())
        if body is None:
            prose.append(line)
        elif tag in ("markdown", "md") and not is_inner:
            blocks += fenced_blocks(body.split("\n"), is_inner=True)
        elif body.strip():
            blocks.append(Block(body.strip("\n").rstrip(), tag, "\n".join([*prose, before]).strip()))
            prose = []
    return blocks


def _opening(line: str) -> tuple[str, str, str, str] | None:
    """The prose before an opening fence, its margin, the fence, and the text after it."""
    if match := _OPENING.fullmatch(line):
        margin, fence, info = match.groups()
        is_talk = is_prose(info) and info.split()[0].lower() not in LANGUAGE_TAGS
        return None if is_talk else ("", margin, fence, info)
    if "```" in line and (match := _OPENING_AFTER_PROSE.search(line)):
        before = line[: match.start()]
        if match[2].lower() in LANGUAGE_TAGS or (not match[2] and before.rstrip().endswith(":")):
            return before, "", match[1], match[2]
    return None


def _split_info(info: str) -> tuple[str, str]:
    """The language tag, and any code that shares the fence's line."""
    match = _TAG.fullmatch(info)
    if not match:
        return "", info
    tag, rest = match[1].lower(), match[2] or ""
    if rest and _ATTRIBUTES.fullmatch(rest) and tag not in COMMANDS - LANGUAGE_TAGS.keys():
        return tag, ""
    if tag in LANGUAGE_TAGS and not rest.startswith(("-", "<")):
        return tag, rest
    if rest or (tag in COMMANDS and tag not in _COMMANDS_THAT_ARE_TAGS):
        return "", info
    return tag, ""


def _read_body(lines: list[str], index: int, margin: str, fence: str, last_seen: dict[str, int]) -> tuple[str, int]:
    body: list[str] = []
    terminator = None
    while index < len(lines):
        line = lines[index]
        if ">" in margin:
            line = re.sub(rf"^[ \t]*(?:> ?){{1,{min(margin.count('>'), _MAX_QUOTE_DEPTH)}}}", "", line)
        text = line.strip()
        index += 1
        if terminator:
            terminator = None if text == terminator or (terminator == _DOCSTRING and _DOCSTRING in text) else terminator
        elif text.startswith(fence) and _indent(line) <= len(margin) + _MAX_FENCE_INDENT:
            if text.lstrip(fence[0]).lower() in LANGUAGE_TAGS:  # the next block opens, and this one was never closed
                index -= 1
                _drop_trailing_prose(body)
            break
        elif text.endswith(fence) and text.count(fence) == 1 and fence[0] == "`" and not text.startswith(("#", fence)):
            body.append(line.rstrip().removesuffix(fence))
            break
        elif (heredoc := _HEREDOC.search(line)) and last_seen.get(heredoc[1], -1) >= index:
            terminator = heredoc[1]
        elif line.count(_DOCSTRING) == 1 and f"'{_DOCSTRING}" not in line and last_seen[_DOCSTRING] >= index:
            terminator = _DOCSTRING
        body.append(line)
    else:
        _drop_trailing_prose(body)
    width = min(len(margin), next((_indent(line) for line in body if line.strip()), 0))
    return textwrap.dedent("\n".join(line[min(width, _indent(line)) :] for line in body)), index


def _drop_trailing_prose(body: list[str]) -> None:
    while body and (not body[-1].strip() or (is_prose(body[-1]) and body[-1].rstrip().endswith((".", ":", "!")))):
        body.pop()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def fenced(code: str, language: str = "") -> str:
    """A block that nothing in the code can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
