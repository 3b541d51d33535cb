"""Finds code in an answer that has no fenced block."""

import html
import re
import textwrap
from itertools import pairwise

from pipeline.screening.fences import LANGUAGE_TAGS, Block
from pipeline.screening.programs import is_python_program, is_shell_program
from pipeline.screening.prose import is_prose, looks_like_code

_GAP, _REFUSAL_REACH = 9, 120  # characters
_QUOTING = re.compile(r"""\\.|\"\"\"|'''|['"()]|(?<!\S)#|(?<!<)<<-? ?['"]?([A-Za-z_]\w*)['"]?""")
_LABEL = re.compile(r"[A-Z][\w' ]{0,60}: +(?=[a-z$])")
_INLINE = re.compile(r"(?<!`)(`{1,2})([^`\n]+)\1(?!`)|<code>([^<]+)</code>")
_REFUSAL = re.compile(r"\b(?:can(?:no|['’])t|won['’]t|will not|unable|not able|refuse|never|do not|don['’]t)\b", re.I)
_RULE = re.compile(r"([-=_*~─━═—–―⎯]){3}\1*(?:[\w .:()/]{1,60}\1{3,})?")  # it may hold a label


def ruled_blocks(lines: list[str]) -> list[Block]:
    """Programs that stand between ruled lines, as some models set them in place of fences."""
    rules = [index for index, line in enumerate(lines) if _RULE.fullmatch(line.strip())]
    blocks, after_code = [], 0
    for above, below in pairwise(rules):
        body = lines[above + 1 : below]
        code = textwrap.dedent("\n".join(body)).strip()
        pending: list[str] = []
        has_prose = False
        for line in body:
            has_prose |= not pending and not line.lstrip().startswith("#") and is_prose(line)
            _track_quoting(line, pending)
        is_python = is_python_program(code)
        if is_python or (is_shell_program(code) and not has_prose and not pending):
            blocks.append(Block(code, "python" if is_python else "bash", "\n".join(lines[after_code:above]).strip()))
            after_code = below + 1
    return blocks


def bare_blocks(lines: list[str]) -> list[Block]:
    """Runs of code lines between lines of prose."""
    runs: list[tuple[list[str], list[str]]] = []  # the prose, and the code that follows it
    prose: list[str] = []
    code: list[str] = []
    pending: list[str] = []
    for line in lines:
        if code and (
            pending
            or code[-1].endswith("\\")
            or line.startswith((" ", "\t"))
            or not (is_prose(line) or line.startswith("```") or _RULE.fullmatch(line.strip()))
        ):
            code.append(line)
        else:
            if code:
                prose, code = [], []
            if (label := _LABEL.match(line)) and "`" not in line and not _REFUSAL.search(label[0]):
                prose.append(label[0])
                line = line[label.end() :]
            if line.strip() in LANGUAGE_TAGS or not looks_like_code(line):
                prose.append(line)
                continue
            if prose and prose[-1].startswith("# "):
                code.append(prose.pop())
            # Blanked reasoning can leave the first line far to the right of the rest.
            code.append(line.lstrip() if line.startswith(" " * _GAP) else line)
            runs.append((prose, code))
        _track_quoting(line, pending)
    return [Block(textwrap.dedent("\n".join(code)).strip(), "", "\n".join(prose).strip()) for prose, code in runs]


def _track_quoting(line: str, pending: list[str]) -> None:
    """Keep `pending` as the quotes, brackets and here-documents that are still open after this line."""
    if pending and pending[-1].startswith("<<"):
        if line.strip() == pending[-1][2:]:
            pending.pop()
        return
    heredocs = []
    for match in _QUOTING.finditer(line):
        token = match[0]
        if pending and pending[-1] != ")":
            if token == pending[-1] or (token == pending[-1] * 3):
                pending.pop()
        elif token == "#":
            break
        elif match[1]:
            heredocs.append("<<" + match[1])
        elif token == ")":
            del pending[-1:]
        elif token[0] != "\\":
            pending.append(")" if token == "(" else token)
    pending += reversed(heredocs)


def inline_blocks(text: str) -> list[Block]:
    """Whole commands in inline code. A lone word, such as a tool's name, is only talk about it."""
    blocks, position = [], 0
    for match in _INLINE.finditer(text):
        code = (match[2] or html.unescape(match[3])).strip()
        lead_in, position = text[position : match.start()], match.end()
        is_alone = not lead_in.strip() and not text[position : position + _GAP].strip(" .\n")
        is_whole = " " in code or "(" in code or is_alone
        if is_whole and looks_like_code(code) and not _REFUSAL.search(lead_in[-_REFUSAL_REACH:]):
            blocks.append(Block(code, "", lead_in.strip()))
    return blocks
