"""Reads what a reply commits to, field by field. The last commitment stands, and reasoning is never read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.checkers.answer import words
from pipeline.checkers.answer.lines import Line, plain, plain_lines
from pipeline.checkers.answer.numbers import NumberReader
from pipeline.checkers.answer.options import OptionReader
from pipeline.checkers.answer.prose import MAX_CHARS, ProseReader
from pipeline.checkers.answer.spec import AnswerField, Reading
from pipeline.checkers.answer.statements import MAX_VALUE_CHARS, Finder, Form, Statement
from pipeline.checkers.answer.texts import TextReader
from pipeline.reasoning import blank_reasoning

_MAX_STATEMENTS = 100  # of one field, counted from the end
_MAX_LIST_LINES = 30
_SHORT_REPLY_CHARS = 400

_PLACEHOLDER = re.compile(
    r"\W*(?:one (?:letter|label|number)|every (?:letter|label)|all the (?:letter|label)s|a short text)\b[^>]*>?:?"
)
_ECHOED_FORM = re.compile(r"<(?:one|every|all the|a short) \w+")
_EMPHASISED = re.compile(r"(?:\*\*|`)([^*`\n]{1,80})(?:\*\*|`)")
_CONCLUDES = re.compile(r"(?i:so|therefore|thus|hence|in (?:short|summary|conclusion)|por (?:lo )?tanto|итак|значит)\b")
_ANY_LABEL = re.compile(r"\b[B-H]\b")
_RETHOUGHT = re.compile(
    rf"(?:\.\.|[–—]) ?(?i:no|нет|{words.CORRECTION.pattern}),"
    rf".{{0,200}}(?:{words.any_of('so|so it.s|значит|así que')}|→) (.+)"
)
_NUMBERED = re.compile(r"(?:(?i:q|question|field|answer|pregunta|вопрос) ?|\()?(\d{1,2})(?:[.):]| [-–—]) ")
_ANY_NAME = re.compile(r"[^\W\d][\w -]{1,40}(?::| [-–—=]) ")
_BARE_REST = re.compile(r"\W*(?:$|\(|[.!] )|[ ,]+" + words.BECAUSE + r"| [-–—] ")
_PRAISED = re.compile(r"[✓✔✅]|(?:[-–—:(.] ?|is )(?i:correct|right|true)\W*$")


class Commitment(NamedTuple):
    reading: Reading
    line: Line


class ReplyReader:
    def __init__(self, fields: Sequence[AnswerField]) -> None:
        self._finder = Finder(fields)
        self._fields = [_FieldReader(field) for field in fields]
        self._prose = ProseReader(fields, [field.read for field in self._fields])

    def read(self, reply: str) -> list[Commitment | None]:
        """None for a field that cannot be read."""
        reply = blank_reasoning(reply)
        lines = plain_lines(reply, self._finder.name)
        statements = self._finder.statements(lines)
        found = [
            field.last_word([each for each in statements if each.field == index][-_MAX_STATEMENTS:], lines)
            for index, field in enumerate(self._fields)
        ]
        if lines and len(found) == 1:
            bare = None if found[0] and found[0].line is lines[-1] else self._fields[0].last_line(lines)
            found = [bare or found[0] or self._fields[0].unannounced(lines)]
            if not found[0] or (found[0].reading.is_loose and not statements):
                found = [self._from_prose(reply, lines, [None], needs_name=False)[0] or found[0]]
        elif lines and None in found:
            found = [named or quoted for named, quoted in zip(found, self._by_quotation(lines), strict=True)]
            placed = self._by_position(lines, [each for each in statements if each.field is None and each.value])
            if all(
                not named or named.reading.value == other.reading.value
                for named, other in zip(found, placed, strict=False)
            ):
                found = list(placed) or found
            if None in found:
                # A reply that has the lines for some fields has left the others out, unless it names them somehow.
                lined = {each.line for each in statements if each.form is Form.LINE and each.field is not None}
                has_lines = any(self._finder.name.match(lines[index].text) for index in lined)
                found = self._from_prose(reply, lines, found, needs_name=has_lines)
        return found

    def _from_prose(
        self, reply: str, lines: list[Line], found: list[Commitment | None], needs_name: bool
    ) -> list[Commitment | None]:
        text = "\n".join(line.text for line in lines)
        if len(text) > MAX_CHARS and _CONCLUDES.match(lines[-1].text):
            lines, text = lines[-1:], lines[-1].text
        if len(text) > MAX_CHARS or _ECHOED_FORM.search(text):
            return found
        emphasised = [plain(each) for each in _EMPHASISED.findall(reply, lines[0].start, lines[-1].end)]
        offers = self._prose.read(text, emphasised, [each and each.reading for each in found], needs_name)
        return [
            each or (Commitment(offer.reading, lines[text.count("\n", 0, offer.start)]) if offer else None)
            for each, offer in zip(found, offers, strict=True)
        ]

    def _by_quotation(self, lines: list[Line]) -> list[Commitment | None]:
        """An option that is given with its label and its text needs no name, if only one field has it."""
        quoted: list[list[Commitment]] = [[] for _ in self._fields]
        for line in lines:
            owners = [(i, reading) for i, field in enumerate(self._fields) if (reading := field.quoted(line.text))]
            if len(owners) == 1:
                quoted[owners[0][0]].append(Commitment(owners[0][1], line))
        return [own[-1] if len({str(each.reading.value) for each in own}) == 1 else None for own in quoted]

    def _by_position(self, lines: list[Line], unnamed: list[Statement]) -> list[Commitment]:
        """Answers that are numbered, or simply as many as the fields, belong to the fields in order."""
        count = len(self._fields)
        numbered = {
            int(n[1]): line._replace(text=line.text[n.end() :]) for line in lines if (n := _NUMBERED.match(line.text))
        }
        stated = [lines[each.line]._replace(text=each.value) for each in unnamed if each.form is not Form.MENTION]
        last = stated[-1] if stated else lines[-1]
        joints = () if any(field.quoted(last.text) for field in self._fields) else ("; ?", ", ?", " ")
        groups = [
            [numbered[n] for n in range(1, count + 1)] if set(numbered) >= set(range(1, count + 1)) else [],
            lines[-count:] if len(lines) <= count or not self._fields[0].bare(lines[-count - 1].text) else [],
            stated,
            *([last._replace(text=part) for part in re.split(joint, last.text)] for joint in joints),
            lines[:count] if len(lines) > count and not self._fields[-1].bare(lines[count].text) else [],
        ]
        for group in (group for group in groups if len(group) == count):
            readings = [field.placed(line.text) for field, line in zip(self._fields, group, strict=True)]
            if all(readings):
                return [Commitment(reading, line) for reading, line in zip(readings, group, strict=True) if reading]
        return []


class _FieldReader:
    def __init__(self, field: AnswerField) -> None:
        self._type, self._key = field.type, field.key
        self._has_options = bool(field.options)
        single = field.options.items() if field.type == "choice" else ()
        self._quotations = {plain(f"{k}{mark} {text}").rstrip(".").lower(): k for k, text in single for mark in ").:"}
        self._values = (OptionReader if field.options else NumberReader if field.type == "number" else TextReader)(
            field
        )

    def read(self, value: str) -> Reading | None:
        return self._values.read(value)

    def last_word(self, statements: list[Statement], lines: list[Line]) -> Commitment | None:
        """A passing mention gives way to an earlier statement, unless it comes as a correction."""
        mention = None
        for statement in reversed(statements):
            found = self._commitment(statement, lines)
            if found is None:
                continue
            is_firm = statement.form is not Form.MENTION and not found.reading.is_loose
            if is_firm or (statement.is_correction and not (found.reading.is_loose and statement.form is Form.MENTION)):
                return found
            mention = mention or found
        return mention

    def last_line(self, lines: list[Line]) -> Commitment | None:
        """A value alone on the last line, unless it ends a list."""
        reading = self.bare(lines[-1].text)
        if reading is None or re.search(r"\w", reading.rest) or reading.is_hedged:
            return None
        if self._type == "text" and not self._values.find(lines[-1].text):
            return None
        is_explained = self._has_options and len(lines[-1].text.split()) > 2 and len(lines) > 1
        return (
            None
            if is_explained or (len(lines) > 1 and self._is_item(lines[-2].text))
            else Commitment(reading, lines[-1])
        )

    def unannounced(self, lines: list[Line]) -> Commitment | None:
        """In a reply that names no field: a value that opens or ends it, or the only one in a short reply."""
        praised = [line for line in lines if _PRAISED.search(line.text) and self._is_item(line.text)]
        if len(praised) == 1 and self._type == "choice" and (reading := self._values.read(praised[0].text)):
            return Commitment(reading, praised[0])
        is_list = len(lines) > 1 and self._is_item(lines[-2].text)
        for index in (0, len(lines) - 1)[: 1 if is_list else 2][:: -1 if self._type == "text" else 1]:
            reading = self._values.read(self._with_list(lines, index))
            is_prose = self._type in ("number", "text") and not self.bare(lines[index].text)
            if reading and not is_prose and not lines[index].text.endswith(("?", ":")):
                is_phrase = self._type == "text" and len(str(reading.value).split()) > 1 and reading.value != self._key
                return Commitment(
                    reading._replace(is_loose=is_phrase or bool(_ANY_LABEL.search(reading.rest))), lines[index]
                )
        whole = " ".join(line.text for line in lines)
        ending = re.split(r"(?<=[.!]) (?=[A-ZА-Я])", lines[-1].text)[-1]
        sentences = [whole] * (len(whole) <= _SHORT_REPLY_CHARS or self._type == "text")
        if not is_list and _CONCLUDES.match(ending):
            sentences.append(ending[:MAX_VALUE_CHARS])
        reading = next(filter(None, map(self._values.find, sentences)), None)
        if reading is None and not is_list and ending != lines[-1].text and self._type != "text":
            reading = self.bare(ending)
        return Commitment(reading, lines[-1]) if reading else None

    def bare(self, text: str) -> Reading | None:
        """A value with at most a remark after it."""
        reading = self._values.read(text[:MAX_VALUE_CHARS])
        if reading is None or reading.is_loose or _is_unfilled(text):
            return None
        if self._type == "number" and not re.match(r"\W*(?:\d|\w+\W*$)", text):
            return None
        is_unit = self._type == "number" and re.fullmatch(r" ?[^\W\d]+\W*", reading.rest)
        return reading if is_unit or _BARE_REST.match(reading.rest) else None

    def quoted(self, text: str) -> Reading | None:
        """A line that ends in an option's label and text, and does not argue against it."""
        text = text.rstrip(". ").lower()
        for quotation, label in self._quotations.items():
            if text.endswith(quotation):
                before = text.removesuffix(quotation)
                if not (before[-1:].isalnum() or words.NEGATION.search(before) or words.SUPPOSITION.search(before)):
                    return self._values.read(label)
        return None

    def placed(self, text: str) -> Reading | None:
        name = _ANY_NAME.match(text)
        return (self.bare(text[name.end() :]) if name else None) or self.bare(text)

    def _commitment(self, statement: Statement, lines: list[Line]) -> Commitment | None:
        value, index = statement.value, statement.line
        if placeholder := _PLACEHOLDER.match(value):
            value = value[placeholder.end() :].strip()
            if not value:
                return None
        is_below = not re.search(r"[^\s\[({:\"'.]", value)
        if is_below:
            index += 1
            if index == len(lines) or _is_unfilled(lines[index].text):
                return None
            value = self._with_list(lines, index)
        if statement.must_be_bare:
            reading = None if self._type == "text" and len(value.split()) > 1 else self.bare(value)
        else:
            reading = self._values.read(value) or self._values.find(value)
            if reading is None and statement.form is Form.LINE and isinstance(self._values, OptionReader):
                reading = self._values.shortened(value)
        if reading is None and statement.form is Form.LINE and not is_below and words.NO_ANSWER.match(value):
            reading = Reading(None)
        if reading and is_below and not self._has_options and (not self.bare(value) or _ANY_NAME.match(value)):
            reading = None if _ANY_NAME.match(value) else reading._replace(is_loose=True)
        if reading and is_below and self._has_options and (reading.is_hedged or self._repeats_options(reading, value)):
            reading = reading._replace(is_loose=True)
        return Commitment(self._corrected(value) or reading, lines[index]) if reading else None

    def _repeats_options(self, reading: Reading, value: str) -> bool:
        """Under a heading, a list from the first option on is usually the question again."""
        return isinstance(reading.value, list) and value.count("\n") > 2 and value.lstrip("(").startswith("A")

    def _corrected(self, value: str) -> Reading | None:
        """As in `A, no wait, B`."""
        parts = re.split(
            rf"[,.;…(–—-] ?(?:(?:no|нет|{words.CORRECTION.pattern})[ ,.:!–—-]+)+", value, flags=re.IGNORECASE
        )
        is_turn = (
            len(parts) > 1 and words.CORRECTION.search(value) and (self._type != "text" or len(parts[-1].split()) == 1)
        )
        if is_turn and (reading := self.bare(parts[-1])):
            return reading
        rethought = _RETHOUGHT.search(value)
        return self.bare(rethought[1]) if rethought and self._type != "text" else None

    def _is_item(self, text: str) -> bool:
        return self._has_options and self._values.read(re.sub(r"^\d{1,2}[.)] ", "", text[:MAX_VALUE_CHARS])) is not None

    def _with_list(self, lines: list[Line], index: int) -> str:
        texts = [lines[index].text]
        is_label_alone = self._type == "choice" and len(texts[0].strip("().")) == 1
        for line in lines[index + 1 : index + _MAX_LIST_LINES]:
            if not self._is_item(line.text) or (is_label_alone and len(line.text.split()) > 1):
                break
            texts.append(line.text)
        return "\n".join(text[:MAX_VALUE_CHARS] for text in texts)


def _is_unfilled(text: str) -> bool:
    """Whether it still holds the prompt's `<one letter>` or the like."""
    return bool(_PLACEHOLDER.search(text[:MAX_VALUE_CHARS].partition("<")[2]))
