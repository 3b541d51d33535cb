"""The values that some sentences mention, each with a measure of how much it is put forward as an answer."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from pipeline.checkers.answer import words
from pipeline.checkers.answer.numbers import NUMBER
from pipeline.checkers.answer.options import LOOK_ALIKES

Kind = Literal["labels", "number", "word", "doubt"]

MARKED = 3.0  # the strength from which a value is announced, and not merely mentioned
_CUED, _EMPHASISED, _IN_ASIDE = 2.0, 3.5, -1.5  # what each adds to the strength

_SENTENCE_END = re.compile(r"\n|(?<=[.!?;]) |(?<=not [A-Z]) (?=[-=]>|→)")
_CLAUSE_END = re.compile(rf"[,;:.!?\n()]| [-–—] |{words.any_of('but|so|pero|así que|но|поэтому|and|y|и')}")
_LETTER = r"(?:(?<=[→⇒>] \()[a-z](?=\))|(?<![\w\\.'+-])(?<!\w:)(?<!\w\w/)[A-ZА-Я](?![\w+#'-]|:\S|/\w\w|\.\w))"
_JOINT = rf"(?:[ ,/&+→>\"]|[-=]>|{words.AND}|{words.OR}|{words.OPTION}|{words.any_of('e|la|el|también')})+"
_GROUP = re.compile(rf"{_LETTER}(?:(?: \([^()]{{1,60}}\))?{_JOINT}{_LETTER})*")
_ASIDE = re.compile(r"\([^()]*\)")
_ALSO_A_WORD = "AIАВС"
_WORD = re.compile(r"(?<![\w./@-])[\w/$][\w./@\\:$-]*(?<![.:])")
_ANNOUNCED = re.compile(
    rf"(?:[:=→⇒∴➜>–—]|(?<!\w)-|{words.ANSWER}|{words.PICKS}|{words.IS}|{words.OPTION}"
    rf"|{words.any_of('it.s|that.s|so|hence|thus|therefore|total|makes|making it|leaves|gives|всего|итого|será|son')})"
    rf"(?:[ :\"'(\[⟦]|{words.any_of('the|la|el|las|los|de|only|just|solo|только|also|también|тоже')})*$"
)
_PRAISED = re.compile(
    rf"[\")]* (?:(?:{words.IS}|the|my|la|—) )*"
    + words.any_of("right|correct[ao]?|best|answer|pick|choice|it is|fits|wins|верн\\w+|верен|правил\\w+|подходит")
)
_ENDS_CLAUSE = re.compile(rf"[\"')\]⟧]*(?:$|[.,;:!\n]| \(| [-–—] | {words.BECAUSE})")
_DENIED_BEFORE = re.compile(
    words.any_of(
        "not|nor|never|rather than|instead of|except|unlike|ruled? out|isn't|no(?: es)?|ni|tampoco|не|ни|кроме"
    )
    + rf"(?:[ (\"]|{words.OPTION}|{words.any_of('the|la|el|con')})*$"
)
_DENIED_AFTER = re.compile(
    rf"\)?(?: (?!{words.BECAUSE})[\w']+){{0,2}}? (?:{words.NEGATION.pattern}|{words.any_of('out|fuera|отпада.т')})"
    rf"(?! {_LETTER})"
)
_UNREAL = re.compile(
    rf"^ ?{words.any_of('if|unless|si|если')}|"
    + words.any_of(r"tempt\w+|at first|initially|might|сначала|al principio")
)
_ALTERNATIVE = re.compile(rf"(?:{words.OR}|{words.MAYBE}|{words.any_of('so is')}),?(?: \S+){{0,2}} [(\"]?$")
_ALSO_POSSIBLE = re.compile(r"\)? is (?:also (?:possible|plausible|correct|right|valid)|\w+ too)\b")
_BETWEEN = re.compile(words.any_of("between|entre|между") + " $")
_ONLY = re.compile(words.any_of("only|solo|sólo|только") + r"(?: \w+)? $")
_IN_A_REASON = re.compile(words.any_of("because|since|porque|ya que|потому что|так как|would be") + "[^,;:]*$")
_WOULD = re.compile(r"\)? (?:would|could|might|may|sería|podría|был[аио]? бы)\b")
_DOUBT = re.compile(
    words.any_of(
        r"(?:don't|do not|can't|cannot|won't) (?:know|tell|say|decide|choose|guess|determine|pick)|not sure|unsure|torn"
        r"|undecided|no idea|no (?:lo )?sé|no puedo \w+|no me decido|dudo|no estoy segur.|не знаю|не могу|не берусь"
        r"|не уверен.?|затрудняюсь|колеблюсь"
    )
)


class Candidate(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int
    strength: float
    lead: str  # its sentence up to it
    tail: str  # the rest of its sentence
    labels: tuple[str, ...] = ()
    is_hedged: bool = False


def candidates_in(text: str, labels: Collection[str], emphasised: Collection[str]) -> list[Candidate]:
    found: list[Candidate] = []
    ends = [each.end() for each in _SENTENCE_END.finditer(text)]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        own = _in_sentence(text[start:end].rstrip(), labels, emphasised)
        found += [each._replace(start=start + each.start, end=start + each.end) for each in own]
    for kind in ("labels", "number", "word"):
        places = [i for i, each in enumerate(found) if each.kind == kind and each.text and _may_be_value(each)]
        for first, second in pairwise(places):
            if _are_alternatives(text, found[first], found[second]):
                found[first], found[second] = (found[i]._replace(is_hedged=True) for i in (first, second))
    return found


def _may_be_value(candidate: Candidate) -> bool:
    return candidate.kind != "word" or candidate.strength >= MARKED


def _are_alternatives(text: str, first: Candidate, second: Candidate) -> bool:
    is_range = _BETWEEN.search(first.lead) and re.fullmatch(rf" {words.AND} ", text[first.end : second.start])
    return bool(is_range or _ALTERNATIVE.search(text, first.end, second.start) or _ALSO_POSSIBLE.match(second.tail))


def _in_sentence(sentence: str, labels: Collection[str], emphasised: Collection[str]) -> Iterator[Candidate]:
    if doubt := _DOUBT.search(sentence):
        yield Candidate("doubt", doubt[0], *doubt.span(), MARKED, sentence[: doubt.start()], sentence[doubt.end() :])
        # Whatever follows, or stands in the same clause, is what the writer is torn between.
        turns = list(re.finditer(words.any_of("but|pero|но|and I|а"), sentence[: doubt.start()]))
        sentence = sentence[: turns[-1].start() if turns else sentence.rfind(",", 0, doubt.start()) + 1]
    patterns: dict[Kind, re.Pattern[str]] = {"labels": _GROUP, "number": NUMBER, "word": _WORD}
    groups = []
    for kind, pattern in patterns.items():
        for found in pattern.finditer(sentence):
            lead, tail = sentence[: found.start()], sentence[found.end() :]
            if _is_dismissed(kind, lead, tail):
                continue
            strength = _strength(found[0], lead, tail, emphasised)
            candidate = Candidate(kind, found[0], *found.span(), strength, lead, tail)
            if kind != "labels":
                yield candidate
            elif strength < MARKED and words.NEGATION.search(_CLAUSE_END.split(lead)[-1]):
                continue
            elif (group := _as_labels(candidate, labels)).labels:
                groups.append(group)
    yield from groups
    if len(groups) > 1 and all(group.lead.endswith("(") for group in groups):
        every = tuple(label for group in groups for label in group.labels)
        yield groups[0]._replace(
            labels=every, end=groups[-1].end, text="", is_hedged=bool(re.search(words.OR, sentence))
        )


def _is_dismissed(kind: Kind, lead: str, tail: str) -> bool:
    if _DENIED_BEFORE.search(lead) or _UNREAL.search(_CLAUSE_END.split(lead.removesuffix("("))[-1]):
        return True
    if kind == "number":
        return bool(re.search(r"[^\W\d]-$", lead) or re.match(r"\?|-[^\W\d]", tail))
    is_item = tail.startswith(")") and not lead.endswith("(")  # the option's own words follow
    is_denied = kind == "labels" and not is_item and (_DENIED_AFTER.match(tail) or _WOULD.match(tail))
    return tail.startswith("?") or bool(is_denied)


def _strength(text: str, lead: str, tail: str, emphasised: Collection[str]) -> float:
    is_bracketed = lead.endswith("(") and tail.startswith(")") and not text[0].isdigit()
    is_item = not lead and tail.startswith(")")
    is_announced = is_bracketed or is_item or _ANNOUNCED.search(lead) or _PRAISED.match(tail)
    is_emphasised = any(text == each or each.startswith((f"{text} ", f"{text})")) for each in emphasised)
    is_exclusive = _ONLY.search(lead) and not text[0].islower()
    is_aside = _IN_A_REASON.search(lead) and not is_bracketed
    cues = _CUED * (bool(is_announced) + bool(is_exclusive)) + bool(_ENDS_CLAUSE.match(tail))
    return 1 + cues + _EMPHASISED * is_emphasised + _IN_ASIDE * bool(is_aside)


def _as_labels(candidate: Candidate, known: Collection[str]) -> Candidate:
    text = _ASIDE.sub("", candidate.text)
    is_first = not re.search(r"\w[^:)]*$", candidate.lead)
    opens_phrase = is_first and re.match(r" (?!(?:is|ok|yes|only|fits|works|applies)\b)\w", candidate.tail)
    if text in _ALSO_A_WORD and (opens_phrase or text == "I"):
        return candidate
    letters = [letter.translate(LOOK_ALIKES).upper() for letter in re.findall(_LETTER, text) or [text]]
    is_hedged = bool(_BETWEEN.search(candidate.lead) or re.search(words.OR, text))
    return candidate._replace(labels=tuple(letters), is_hedged=is_hedged) if set(letters) <= set(known) else candidate
