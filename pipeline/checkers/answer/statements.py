"""Finds the places where a reply says what its answer to a field is."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pipeline.checkers.answer import words
from pipeline.checkers.answer.lines import Line, plain
from pipeline.checkers.answer.spec import AnswerField

MAX_VALUE_CHARS = 1500
_LEAD_REACH, _NAME_REACH = 80, 200  # characters read before a statement

_COLON = r"[\"'\])]*+(?: ?\([^()]{0,80}\))? ?(?::=?|[-=]?>|=|→|⇒|[–—]|- |, ?\"(?:value|answer|choice)\":|,(?=[^\s,]+$))"
_BEFORE_LINE = re.compile(
    rf"(?:^|[,;{{|.:⟦&/] ?|\\\\ ?)(?:[\s\"'\[(]|\d{{1,2}}[.)]|{words.any_of('field|my|the|correct|правильный|and|y|и')}"
    rf"|{words.CORRECTION.pattern}|{words.ANSWER}(?: for| to)?)*+$"
)
_HEADING = re.compile(rf"(?:[\s\"'\[(]|Q?\d{{1,2}}[.):]|{words.any_of('field|for|question|para|для')}:?)*+")
_ADVERBS = (
    r"(?: (?:here|therefore|thus|then|actually|correctas?|final|field|answer|to (?:this|the) question|for this \w+))*"
)
_GENERIC = re.compile(
    rf"(?:{words.ANSWER}|(?i:(?:best|right|correct) (?:option|letter|one|order))){_ADVERBS}"
    rf"(?:(?P<colon>{_COLON}|$)| ?(?:{words.IS}):?)|{words.PICKS}:?|(?P<box>(?=⟦))"
)
_AFTERTHOUGHT = re.compile(
    rf"(?:{words.CORRECTION.pattern})(?:[ ,.:!…–—-]|{words.CORRECTION.pattern}"
    rf"|{words.any_of('no|нет|it|that|should be|must be|to|it is|it.s|is')})*+"
)
_VERDICT = re.compile(
    rf"(?:^|(?<=[.,:;] )|(?<=\bso )|(?<=\bthink ))(?=[^.,:;]{{1,200}}? (?:is|are|es|son|—) (?:the |la |clearly )?"
    rf"{words.any_of('correct|right|best|answer|correctas?|respuesta|верный|правильный')})",
    re.IGNORECASE,
)


class Form(Enum):
    LINE = auto()  # `name: value`, as the prompt asks
    CONCLUSION = auto()  # "the answer is ..."
    MENTION = auto()  # may be no more than a step of the explanation


class Statement(NamedTuple):
    field: int | None  # None: an answer that does not say to what
    form: Form
    line: int
    value: str  # empty when it is on the next line
    is_correction: bool
    must_be_bare: bool = False


class Finder:
    def __init__(self, fields: Sequence[AnswerField]) -> None:
        self._asks = [plain(field.ask).lower() for field in fields]
        spelt = (r"[ _-]?".join(map(re.escape, re.split(r"[ _-]+", plain(field.name)))) for field in fields)
        longest_first = sorted(enumerate(spelt), key=lambda pair: -len(pair[1]))
        names = "|".join(f"(?P<f{index}>{name})" for index, name in longest_first)
        self.name = re.compile(rf"\[?(?<![\w-])(?:{names})(?!\w|-\w)\]?", re.IGNORECASE)
        self._colon = re.compile(_COLON)
        self._verb = re.compile(rf"[\"']?{_ADVERBS},? (?:{words.IS}|{words.PICKS}):?|, (?=\w\b)")

    def statements(self, lines: Sequence[Line]) -> list[Statement]:
        """In the reply's order."""
        found: list[Statement] = []
        only = section = 0 if len(self._asks) == 1 else None
        for number, line in enumerate(lines):
            is_correction = any(words.CORRECTION.search(each.text) for each in lines[max(number - 1, 0) : number + 1])
            named = list(self._named(line.text, number, is_correction))
            headed = [
                statement.field for _, statement in named if statement.form is Form.LINE or statement.must_be_bare
            ]
            section = headed[-1] if headed else section
            if only is None and not headed and re.match(r"(?i:final|summary|answers)\b", line.text):
                section = None
            unnamed = [
                (start, each._replace(field=self._field_before(line.text[:start], section)))
                for start, each in (_unnamed(line.text, number, is_correction) if len(headed) < 2 else ())
            ]
            found += [statement for _, statement in sorted([*unnamed, *named], key=lambda pair: pair[0])]
        return found

    def _named(self, text: str, number: int, is_correction: bool) -> Iterator[tuple[int, Statement]]:
        heading = _HEADING.match(text)
        begins = heading.end() if heading else 0
        names = [(name, self._colon.match(text, name.end())) for name in self.name.finditer(text)]
        end = len(text)
        for name, colon in reversed(names):
            field = int(str(name.lastgroup)[1:])
            before = text[max(name.start() - _LEAD_REACH, 0) : name.start()]
            joint = colon or self._verb.match(text, name.end())
            start = joint.end() if joint else name.end()
            value = self._after_ask(field, text[start : min(end, start + MAX_VALUE_CHARS)])
            if colon:
                is_line = _BEFORE_LINE.search(before) or (
                    len(names) > 1 and names[0][1] and names[0][0].start() <= begins
                )
                form = Form.LINE if is_line else Form.MENTION
                yield start, Statement(field, form, number, value, is_correction)
                end = name.start() if is_line or len(names) > 1 else end
            elif joint and not _is_supposed(before):
                yield start, Statement(field, Form.MENTION, number, value, is_correction)
                end = name.start() if before.endswith(("and ", "and the ", ", ", "; ")) else end
            elif name.start() <= begins or before.endswith((", ", "; ")):
                form = Form.LINE if name[0].endswith("]") or not value.strip(" .") else Form.MENTION
                yield (
                    start,
                    Statement(field, form, number, value.lstrip(".) "), False, must_be_bare=form is Form.MENTION),
                )
                end = name.start()
        for field, ask in enumerate(self._asks):
            if ask and self._asks.count(ask) == 1 and text[begins:].lower().startswith(ask):
                yield begins, Statement(field, Form.LINE, number, self._after_ask(field, text[begins:]), is_correction)

    def _field_before(self, text: str, section: int | None) -> int | None:
        # A field may itself be called `answer`, which says nothing in "the answer is".
        names = [name for name in self.name.finditer(text[-_NAME_REACH:]) if not re.fullmatch(words.ANSWER, name[0])]
        return int(str(names[-1].lastgroup)[1:]) if names else section

    def _after_ask(self, field: int, value: str) -> str:
        value, ask = value.strip(), self._asks[field]
        return value[len(ask) :].lstrip(" :→–—") if ask and value.lower().startswith(ask) else value


def _unnamed(text: str, number: int, is_correction: bool) -> Iterator[tuple[int, Statement]]:
    for pattern in (_GENERIC, _AFTERTHOUGHT, _VERDICT):
        for found in pattern.finditer(text):
            before = text[max(found.start() - _LEAD_REACH, 0) : found.start()]
            value = text[found.end() : found.end() + MAX_VALUE_CHARS].strip()
            if _is_supposed(before) or (pattern is _AFTERTHOUGHT and not value):
                continue
            if pattern is _GENERIC:
                is_line = found["box"] is not None or (found["colon"] is not None and _BEFORE_LINE.search(before))
                form = Form.LINE if is_line else Form.CONCLUSION
                value = value.partition("⟧")[0] if found["box"] is not None else value
            else:
                form = Form.MENTION
            is_afterthought = pattern is _AFTERTHOUGHT
            if pattern is _VERDICT:
                value = re.split(r" (?:is|are|es|son|—) ", value, maxsplit=1)[0]
            yield (
                found.end(),
                Statement(None, form, number, value, is_correction, is_afterthought or pattern is _VERDICT),
            )


def _is_supposed(before: str) -> bool:
    return bool(words.SUPPOSITION.search(re.split(r"[.!?;] |\b(?:but|so|pero|но) ", before)[-1]))
