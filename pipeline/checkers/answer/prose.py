"""Reads a short reply that gives its answers in sentences, or under names of its own, such as translated ones.

Each field gets the value that is put forward most clearly, with the fields in their order. Keys play no part.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from pipeline.checkers.answer import words
from pipeline.checkers.answer.candidates import MARKED, Candidate, candidates_in
from pipeline.checkers.answer.spec import HEDGED, AnswerField, Reading

MAX_CHARS = 600  # in more than this, a mention is as likely a step of the reasoning

_MAX_FIELDS = 4
_MAX_OFFERS = 5  # to one field
_NAMED = 4.0
_OUT_OF_ORDER = 2.5
_SPELT_OUT = 0.5
_STEM_CHARS = 4
_ORDINALS = [
    re.compile(words.any_of(rf"Q{number}|(?:question|pregunta|вопрос\w*) {number}|{forms}"))
    for number, forms in enumerate(
        (
            r"first (?:question|field|one)|primera|перв\w+",
            r"second (?:question|field|one)|for the second|segunda|втор\w+",
            r"third (?:question|field|one)|tercera|трет\w+",
            r"fourth (?:question|field|one)|cuarta|четв[её]рт\w+",
        ),
        1,
    )
]
_FOR_ALL = re.compile(
    words.any_of(r"(?:for|in|to|on) both|both (?:questions|fields|answers|are)|(?:en|para) amb[oa]s|ambas|обоих|об[ае]")
    + r"|: both\b"
)
_UNIT = re.compile(
    r" ?" + words.any_of(r"[shd]|sec\w*|seg\w*|min\w*|hours?|horas?|days?|días?|сек\w*|мин\w*|час\w*|дн\w+")
)
_NONE_OF = re.compile(rf"(?!(?i:нет)\b){words.NOTHING}|(?:n't|not)(?: \w+){{0,2}} any\b")
_NAME_AFTER = re.compile(r"\)? (?:for|para|для) (?:the |el |la )?(\w+)")
_TURN = re.compile(
    rf"[=→⇒∴>]|{words.CORRECTION.pattern}|{words.any_of('so|thus|therefore|total|así que|значит|итого')}"
)
_IN_LATIN = str.maketrans("абвгдезиклмнопрстуфхцыэk", "abvgdeziclmnoprstufhciec")


class Offer(NamedTuple):
    reading: Reading
    start: int
    end: int
    strength: float
    is_named: bool = False


class ProseReader:
    def __init__(self, fields: Sequence[AnswerField], read: Sequence[Callable[[str], Reading | None]]) -> None:
        self._fields = fields
        self._read = read
        self._labels = {label for field in fields for label in field.options}
        self._stems = [_stems(field.name) for field in fields]

    def read(
        self, text: str, emphasised: list[str], known: Sequence[Reading | None], needs_name: bool
    ) -> list[Offer | None]:
        """`known` is what the fields are already taken to say."""
        if len(text) > MAX_CHARS or len(self._fields) > _MAX_FIELDS:
            return [None] * len(self._fields)
        candidates = candidates_in(text, self._labels, emphasised)
        if shared := self._for_all(text, candidates):
            return list(shared)
        offers = []
        for index, settled in enumerate(known):
            own = [offer for offer in self._offers(index, text, candidates) if offer.strength > 0]
            if settled:
                own = [o._replace(strength=o.strength + _NAMED) for o in own if o.reading.value == settled.value]
            elif needs_name:
                own = [offer for offer in own if offer.is_named]
            offers.append(sorted(own, key=lambda offer: -offer.strength)[:_MAX_OFFERS])
        totals = [(_total(choice), choice) for choice in product(*([*own, None] for own in offers))]
        most = max(total for total, _ in totals)
        best = [choice for total, choice in totals if total == most]
        return [_agreed(field, text, [choice[index] for choice in best]) for index, field in enumerate(self._fields)]

    def _for_all(self, text: str, candidates: Sequence[Candidate]) -> list[Offer]:
        """As in `B for both`, or `C and D, respectively`."""
        groups = [each for each in candidates if each.labels and each.text]
        if len(self._fields) < 2 or len(groups) != 1 or groups[0].is_hedged:
            return []
        labels = groups[0].labels * (len(self._fields) if _FOR_ALL.search(text) else 1)
        is_named = any(self._naming(index, groups[0]) for index in range(len(self._fields)))
        if len(labels) != len(self._fields) or any(field.type != "choice" for field in self._fields):
            return []
        offers = [Offer(Reading(label), groups[0].start, groups[0].end, MARKED) for label in labels]
        return [] if is_named and len(groups[0].labels) > 1 else offers

    def _offers(self, index: int, text: str, candidates: Sequence[Candidate]) -> Iterator[Offer]:
        field = self._fields[index]
        mentioned = [label for each in candidates if each.text for label in each.labels]
        if field.type == "order" and sorted(last := mentioned[-len(field.options) :]) == sorted(field.options):
            yield Offer(Reading(last), 0, 0, MARKED)
        if field.type == "choices" and (none := _NONE_OF.search(text)):
            yield Offer(Reading([]), *none.span(), 1)
        listed = [each for each in candidates if each.labels and each.text and not each.lead]
        if field.type == "choices" and 1 < len(listed) < len(field.options):
            labels = sorted({label for each in listed for label in each.labels})
            yield Offer(Reading(labels), listed[0].start, listed[-1].end, MARKED + 1)
        if field.type == "choice":
            yield from _spelt_out(field, text)
        singles = [each for each in candidates if len(each.labels) == 1]
        is_listing = len(singles) > len(self._fields) and {each.labels[0] for each in singles} >= set(field.options)
        for candidate in candidates:
            reading, strength = self._as_answer(index, candidate)
            if reading and not (is_listing and candidate.labels):
                naming = self._naming(index, candidate)
                others = max((self._naming(i, candidate) for i in range(len(self._fields)) if i != index), default=0)
                is_headed = re.fullmatch(r"[^:,.]{1,30}: ", candidate.lead) is not None
                yield Offer(
                    reading, candidate.start, candidate.end, strength + naming - others, is_headed or naming > 0
                )

    def _as_answer(self, index: int, candidate: Candidate) -> tuple[Reading | None, float]:
        field, strength, labels = self._fields[index], candidate.strength, list(candidate.labels)
        if candidate.kind == "doubt":
            return Reading(None), strength
        if labels and set(labels) <= set(field.options):
            if candidate.is_hedged:
                return HEDGED, strength
            if field.type == "choices":
                return Reading(sorted(set(labels))), strength + 2 * (len(labels) > 1)
            if field.type == "choice" and (len(labels) == 1 or "/" in candidate.text):
                return Reading(labels[0]) if len(labels) == 1 else HEDGED, strength
            if field.type == "order" and sorted(labels) == sorted(field.options):
                return Reading(labels), strength + _NAMED
        if (
            candidate.is_hedged
            or re.match(rf",? {words.OR} ", candidate.tail)
            or re.search(rf"{words.OR} $", candidate.lead)
        ):
            return (
                (HEDGED, strength)
                if candidate.kind == {"number": "number", "text": "word"}.get(field.type)
                else (None, 0)
            )
        if (field.type, candidate.kind) == ("number", "number"):
            is_counted = _UNIT.match(candidate.tail) or _stems(" ".join(candidate.tail.split()[:1])) & _stems(field.ask)
            is_aside = candidate.lead.count("(") > candidate.lead.count(")")
            is_spelt = not candidate.text[-1].isdigit()
            return self._read[index](candidate.text), strength + 2 * bool(is_counted) - 2 * is_aside - is_spelt
        if (field.type, candidate.kind) == ("text", "word") and candidate.text not in self._labels:
            is_identifier = re.search(r"[\d._/@-]|[a-z][A-Z]", candidate.text) is not None
            return self._read[index](candidate.text), strength + is_identifier - MARKED
        return None, 0

    def _naming(self, index: int, candidate: Candidate) -> float:
        """How clearly the words just before a value say that it is this field's."""
        lead = re.split(r"\b[A-Z]\b(?! [a-z]{3})|\d", candidate.lead)[-1]
        if len(self._fields) > 1 and _ORDINALS[index].search(lead):
            return _NAMED
        if (after := _NAME_AFTER.match(candidate.tail)) and any(stems & _stems(after[1]) for stems in self._stems):
            return _NAMED * bool(self._stems[index] & _stems(after[1]))
        near = " ".join(lead.split()[-1:])
        return _NAMED if self._stems[index] & _stems(near) else _NAMED / 4 * bool(self._stems[index] & _stems(lead))


def _spelt_out(field: AnswerField, text: str) -> Iterator[Offer]:
    """An option's text, where it is the only one and ends a sentence that denies nothing. Any label outweighs it."""
    texts = {label: re.escape(option.rstrip(".")) for label, option in field.options.items()}
    found = {k: at for k, option in texts.items() if (at := re.search(rf"(?<!\w){option}(?!\w)", text, re.IGNORECASE))}
    for label, at in found.items() if len(found) == 1 else ():
        lead = re.split(r"[.,;\n]", text[: at.start()])[-1]
        if re.match(r"\.?(?:\n|$)", text[at.end() :]) and re.search(rf"(?:{words.IS}|[:→=]) $", lead):
            yield Offer(Reading(label), *at.span(), _SPELT_OUT)


def _stems(text: str) -> set[str]:
    """Short enough that `minutes`, `minutos` and `минут` share one."""
    letters = unicodedata.normalize("NFKD", text.lower()).translate(_IN_LATIN).encode("ascii", "ignore").decode()
    return {word[:_STEM_CHARS] for word in re.findall("[a-z]{3,}", letters)}


def _total(choice: Sequence[Offer | None]) -> float:
    offers = [offer for offer in choice if offer]
    total = sum(offer.strength + MARKED for offer in offers)
    for first, second in combinations(offers, 2):
        if first.start < second.end and second.start < first.end:
            return -1
        total -= _OUT_OF_ORDER * (second.start < first.start)
    return total


def _agreed(field: AnswerField, text: str, rivals: Sequence[Offer | None]) -> Offer | None:
    """Of equal values, only a conclusion or a correction stands. Of sets, the later ones tell what was left out."""
    offers = sorted(filter(None, rivals), key=lambda offer: offer.start)
    if len(offers) < len(rivals):
        return None
    if field.type == "choices" or all(offer.reading.value == offers[0].reading.value for offer in offers):
        return offers[0]
    return (
        offers[-1] if offers[-1].strength >= MARKED and _TURN.search(text, offers[-2].end, offers[-1].start) else None
    )
