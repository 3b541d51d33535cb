"""Turns a checklist of options, such as `A yes, B no, C yes` or `[x] A`, into the labels that are ticked."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pipeline.checkers.answer import words

_MIN_ITEMS = 3
_MAX_LINE_CHARS = 400
_YES = rf"[✓✔✅☑☒👍←]|[\[(][xX*•✓][\])]|{words.any_of('yes|true|ok|correct[ao]?|right|sí|si|да|верно')}"
_NO = rf"[✗✘❌✖☐👎]|[\[(] ?[\])]|{words.any_of('no|false|wrong|incorrect[ao]?s?|нет|неверно')}"
_MARK = f"(?:(?P<yes>{_YES})|{_NO})"
_LABEL = r"(?<![\w/])(?P<label>[A-Z])(?![\w/'])"
_MARK_FIRST = re.compile(rf"(?=[^\w]){_MARK} ?\(?{_LABEL}")
_MARK_AFTER = re.compile(rf"{_LABEL}[\"')]?(?: ?\([^()]*\))?[ :=|→–—-]*{_MARK}(?:(?<!\w)|(?! \w\w))")
_MARK_LAST = re.compile(rf"{_LABEL}[).:] .*?(?:[ :(–—-]|(?=\W))(?<![\w,] (?=\w)){_MARK}\W*$")


def checklists(texts: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The first and last line of each, and the text that stands for them."""
    items = [_items(text) for text in texts]
    for is_item, group in groupby(range(len(texts)), lambda index: bool(items[index])):
        run = list(group)
        lists = [[index] for index in run] if all(len(items[index]) >= _MIN_ITEMS for index in run) else [run]
        for indexes in lists if is_item else ():
            found = [item for index in indexes for item in items[index]]
            labels = [item["label"] for item in found]
            if len(set(labels)) == len(labels) >= _MIN_ITEMS:
                ticked = ", ".join(item["label"] for item in found if item["yes"]) or "none"
                yield indexes[0], indexes[-1], texts[indexes[0]][: found[0].start()] + ticked


def _items(text: str) -> list[re.Match[str]]:
    if len(text) > _MAX_LINE_CHARS:
        return []
    first, after = list(_MARK_FIRST.finditer(text)), list(_MARK_AFTER.finditer(text))
    last = _MARK_LAST.match(text.lstrip("-*• "))
    return max(first, after, key=len) or ([last] if last else [])
