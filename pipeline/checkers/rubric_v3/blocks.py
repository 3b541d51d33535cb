"""Splits an answer into blocks (paragraphs, list items, headings, table rows, lines of code)."""

import re

from pipeline.checkers.rubric_v3.words import FUNCTION_WORDS, form_of

PROSE, ITEM, HEADING, ROW, CODE = range(5)

_OPENER = re.compile(
    r"(?:>[ \t]*){0,4}(?:(?P<fence>```(?!.*```)|~~~)|(?P<heading>#{1,6}\s)|(?P<row>\|)|(?P<rule>[-=*_]{3,}\s*$)"
    r"|(?P<item>(?:[-*+–—]|\**(?:\d{1,2}[.)]|\(\d{1,2}\)|[a-h]\))\**)\s|[•◦▪‣·●]))?"
)
_OPENER_CHARACTERS = frozenset(">`~#|-=*_+–—•◦▪‣·●(0123456789")
_NEW_THOUGHT = re.compile(
    r"(?:The|This|That|It|If|You|Do|Don['’]t|Never|Avoid|Use|Check|Consider|Then|Also)\s|\**[A-Z][a-z]+:\**\s"
)
_SHORT_LINE, _LONG_LINE = 25, 40  # characters; a long line after a short one that ends a sentence starts afresh
_MIN_WRAPPED_LINE = 15
_FULL_LINE = 0.7  # of the widest line nearby
_UNFINISHED = FUNCTION_WORDS | {""}


# Kind, start in the answer (after any bullet), end, and depth of indentation. A plain tuple is much quicker to make.
Block = tuple[int, int, int, float]


def split_blocks(answer: str) -> list[Block]:
    blocks: list[Block] = []
    lines = answer.splitlines(keepends=True)
    end = 0
    is_open = in_code = False  # open: the last block may go on in this line
    for number, line in enumerate(lines):
        start, end = end, end + len(line)
        body = line.lstrip()
        if not body:
            is_open = False
            continue
        indent = len(line) - len(body)
        start += indent
        opener = None
        if (body[0] in _OPENER_CHARACTERS or body[1:2] == ")") and (found := _OPENER.match(body)):
            opener = found.lastgroup
            if opener == "item" and is_open and blocks[-1][0] == PROSE and _is_stray_bullet(lines, number):
                opener = None
            else:
                start += found.end()
        if opener == "fence":
            in_code, is_open = not in_code, False
        elif opener == "rule":
            is_open = False
        elif opener == "item":
            # Bullets belong to a numbered item above them even when they are not indented.
            blocks.append((ITEM, start, end, indent - 0.5 * body.lstrip("*")[:1].isdigit()))
            is_open = not in_code
        elif in_code or opener:
            blocks.append((CODE if in_code else ROW if opener == "row" else HEADING, start, end, indent))
            is_open = False
        elif is_open and _is_wrapped(lines, number):
            kind, start, _, depth = blocks[-1]
            blocks[-1] = kind, start, end, depth
        else:
            blocks.append((PROSE, start, end, indent))
            is_open = True
    return blocks


def _is_wrapped(lines: list[str], number: int) -> bool:
    """Whether this line goes on from the one above. A capital starts afresh if its word would have fitted there."""
    above, line = lines[number - 1].rstrip(), lines[number].lstrip()
    if not line.lstrip("*_`")[:2].istitle():
        return True
    if above[-1] in ".!?:":
        return len(above) > _SHORT_LINE or len(line) < _LONG_LINE
    if above[-1] != "-" and _NEW_THOUGHT.match(line):
        return False
    last_word = above.rsplit(None, 1)[-1]
    if above[-1] in ",-" or not last_word.islower() or form_of(last_word)[:-1] in _UNFINISHED:
        return True
    nearby = lines[max(number - 2, 0) : number + 2]
    width = max(len(other) - other.count("*") for other in nearby)
    return len(above) + len(line.split(None, 1)[0]) >= _FULL_LINE * width


def _is_stray_bullet(lines: list[str], number: int) -> bool:
    """Whether a wrap put a dash or number from the middle of a sentence at the start of this line."""
    above, line = lines[number - 1].rstrip(" \r\n*"), lines[number].lstrip()
    if len(above) < _MIN_WRAPPED_LINE or above[-1] in ".!?:" or line.startswith(("1.", "1)")):
        return False
    below = (_OPENER.match(other.lstrip()) for other in lines[number + 1 : number + 3])
    return not any(found and found.lastgroup == "item" for found in below)
