"""Tells a line of code from a line of prose, where no fence says which it is."""

import re
from pathlib import Path

COMMANDS = frozenset(Path(__file__).with_name("commands.txt").read_text().split())

_MAX_READ = 500  # characters of a line
_SMALL_WORDS = re.compile(
    r"\b(?:the|an?|is|are|was|you|your|that|this|these|it|to|of|with|can|cannot|will|should|not|here|please|sorry)\b"
)
_SHELL_SIGNS = re.compile(r" --?[A-Za-z0-9]|[|<>$=]|&&| \.?/\w")
_SYNTAX = re.compile(r"\w[(\[]|; *(?:do|then)\b|^(?:echo|import) ")
_SHELL_START = re.compile(
    r"#!|\$ |[A-Za-z_]\w*\+?=\S|[\w:-]+ ?\(\) ?[{(]?|\.{0,2}/[\w.]|[({] ?[a-z(]|< ?[\w.]++(?!>)|\"?\$[{(\w]"
)
_PYTHON_START = re.compile(
    r"#!|>>> |import [\w.]+(?:$|[,;]| as | +#)|from [\w.]+ import |(?:async )?def \w+\(|class \w+[(:]|@\w|try:"
    r"|(?:for|while|if|with) .*[(=\[<>\w]\)?:|with \w.*\(|[A-Za-z_][\w.]*\("
    r"|[A-Za-z_][\w, ]{0,80}(?:: [\w\[\], ]{1,80})?= ?\S"
)
_SENTENCE_START = re.compile(r"(?:[-*#>]+ |\d+[.)] )?[*_(]*[A-Z][A-Za-z'’]*(?:[,:.!?][*_]*(?: |$)| [\w`'\"(]|\*\*|$)")


def is_prose(line: str) -> bool:
    text = line.strip()[:_MAX_READ]
    if re.match(r"#{2,6} \w", text):
        return True
    if not text or text.startswith("#") or looks_like_code(text):
        return False
    return bool(_SENTENCE_START.match(text)) or text.startswith(("- `", "* `", "---")) or _reads_as_sentence(text)


def looks_like_shell(line: str) -> bool:
    text = line.strip()[:_MAX_READ]
    if not text or _SHELL_START.match(text):
        return bool(text) and not (text.startswith("(") and _reads_as_sentence(text))
    if _reads_as_sentence(text):
        return False
    first = text.split()[0]
    return first.rstrip(";") in COMMANDS or bool(
        re.fullmatch(r"[a-z][\w.-]*", first) and _SHELL_SIGNS.search(text) and not re.match(r"\S+ = ", text)
    )


def looks_like_python(line: str) -> bool:
    text = line.strip()[:_MAX_READ]
    return bool(_PYTHON_START.match(text)) and not _reads_as_sentence(text)


def looks_like_code(line: str) -> bool:
    return looks_like_shell(line) or looks_like_python(line)


def _reads_as_sentence(text: str) -> bool:
    bare = re.sub(r"`[^`]*`|\"[^\"]*\"|(?<!\w)'[^']*'| #.*", "", text)
    if _SHELL_SIGNS.search(bare) or _SYNTAX.search(bare):
        return False
    small_words = len(_SMALL_WORDS.findall(bare))
    return small_words >= 2 or (small_words == 1 and bool(re.search(r" the (?!\S*[./]\w)|[a-z][.!?]$", bare)))
