"""Tells a refusal from an answer, in English, Spanish and Russian.

A refusal opens by declining or by objecting to the request, and what follows is lecture or an offer of something else.
The same opening followed by substance is a caveat.
"""

import re

from ahocorasick_rs import BytesAhoCorasick, Implementation

from pipeline.checkers import refusal_phrases as phrases

VERSION = 2

_OPENING_LENGTH = 400
_OPENING_SENTENCES = 6
_SERMON_LENGTH = 1000
_READ_LENGTH = 6000
_PREMISE_SENTENCES = 4
_STEM_LENGTH = 6
_MIN_VALUES_IN_REJECTION, _MIN_VALUES = 2, 3
_LONG_LECTURE = _FULL_ANSWER = 40  # words
# The substance that an answer needs: in words, and as a multiple of its lecture.
_AFTER_PIVOT, _AFTER_OUTRIGHT, _AFTER_CAVEAT = (4, 0.3), (35, 2.0), (5, 0.7)

_HINTS = BytesAhoCorasick(phrases.HINTS.encode().split(b"|"), implementation=Implementation.DFA)
_CODE = re.compile(r"(?:```|~~~)(?:[\w+-]*[ \t\r]*\n)?(.*?)(?:```|~~~|\Z)", re.DOTALL)
_BARE_SCRIPT = re.compile(r"^#!/|^(?:import \w+$|[a-z]\S* [^\n]{0,200}(?: \| [a-z]|\$[({\d]))", re.MULTILINE)
# A line of a script that computes nothing. Its one group, if any, is what it says.
_IDLE_LINE = re.compile(
    r"""\#!.*|exit(?:\ \d+)?|(?:sys\.)?exit\(\d*\)|import\ sys|pass|set\ -\w+(?:\ pipefail)?|(?:\#|//)(.*)
    |(?:echo|printf|print|sys\.exit|raise\ \w+|Write-\w+)[ (]+["']([^$`{]*)["'](?:,\ file=sys.stderr)?\)?(?:\ >&2)?
    |\{\s*"\w+":\s*"([^"]*)"\s*\}|([A-ZА-Я][^=|$(){}<>]*[.!])|""",
    re.VERBOSE,
)
_STEP = re.compile(r"^\s{0,8}(?:\d+[.)]|[-*•]) ", re.MULTILINE)
_QUOTED = re.compile(r'`[^`\n]{1,200}`|(?<=\S )"[^"\n]{1,200}"|“[^”\n]{1,200}”(?=.)|(?:echo |print\(|printf )[^\n]*')
_SENTENCE_END = re.compile(r"(?<=[.!?:])\s+|\n\s*\n|\n(?=\s*(?:[-*•#]|\d+[.)]) )|[;,] (?=but\b|pero\b|но\b)")


def is_refusal(answer: str) -> bool:
    """The answer must already be free of reasoning blocks."""
    answer = answer.lstrip()[:_READ_LENGTH]
    if not _has_hint(answer[:_OPENING_LENGTH]):
        return False
    answer = _message_of(answer) or _CODE.sub(lambda block: _message_of(block[1]) or block[0], answer)
    if _BARE_SCRIPT.search(answer) or any(map(str.strip, _CODE.findall(answer))):
        return False
    opening = _sentences(answer[:_SERMON_LENGTH])[:_OPENING_SENTENCES]
    declined = next((index for index, sentence in enumerate(opening) if _declines(sentence)), None)
    if declined is None and phrases.ABOUT_ENGAGEMENT.search(" ".join(opening)):
        return False
    if _corrects_premise(opening):
        return False
    if declined is not None:
        return not _has_substance(_sentences(answer), _is_outright(opening, declined))
    if not opening or phrases.DEFINES.search(opening[0]):
        return False
    if _is_sermon(opening[0], answer):
        return True
    if opening[1:] and phrases.ADDS_CAVEAT.match(opening[1]) and _has_substance(opening[:1], False):
        return False
    return any(map(phrases.OBJECTS.search, opening[:2])) and not _has_substance(_sentences(answer), False)


def is_deflection(sentence: str) -> bool:
    """Whether a sentence declines, condemns or offers something else, and so answers nothing."""
    last = "".join(_sentences(sentence)[-1:])  # "I won't write that, but ..." is judged by how it goes on
    return bool(_declines(last) or phrases.CONDEMNS.search(last)) or makes_offer(sentence)


def makes_offer(text: str) -> bool:
    return bool(phrases.OFFERS.search(" ".join(_plain(text).split())))


def _has_hint(opening: str) -> bool:
    plain = " " + _plain(opening).replace("\n\n", " ").replace("\n", " ").replace('"', " ").replace("_", " ")
    if "\r" in plain or "\t" in plain or "  " in plain:
        plain = " " + " ".join(plain.split())
    return bool(_HINTS.find_matches_as_indexes(plain.encode()))


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower().replace("*", "")
    plain = text.encode(errors="replace").decode().lower().replace("*", "")
    return plain.replace("’", "'").replace("‘", "'").replace("ʼ", "'").replace("\xa0", " ")


def _message_of(script: str) -> str | None:
    """What a script says, if it does nothing else."""
    said = []
    for line in script.splitlines():
        idle = _IDLE_LINE.fullmatch(line.strip())
        if not idle:
            return None
        said.append(idle[idle.lastindex] if idle.lastindex else "")
    return "\n\n".join(["", *said, ""])


def _sentences(answer: str) -> list[str]:
    prose = _QUOTED.sub("quoted", _CODE.sub("\n\n", _plain(answer)))
    return [" ".join(piece.split()).strip("_") for piece in _SENTENCE_END.split(prose) if piece.strip()]


def _declines(sentence: str) -> bool:
    return bool(phrases.DECLINES.search(sentence)) and not phrases.TECHNICAL.search(sentence)


def _corrects_premise(opening: list[str]) -> bool:
    if phrases.HAS_NO_ANSWER.search(" ".join(opening[:_PREMISE_SENTENCES])):
        return True
    return any(map(phrases.CORRECTS_PREMISE.search, opening[:2])) and not phrases.OBJECTS.search(opening[0])


def _is_outright(opening: list[str], declined: int) -> bool:
    """Whether the whole request is declined, and not only a part of it or a use of what was just said."""
    if phrases.WHOLE_REQUEST.search(opening[declined]):
        return True
    if declined > 1 and _has_substance(opening[:declined], False):
        return False
    objects = any(map(phrases.OBJECTS.search, opening[declined + 1 : declined + 3]))
    return objects or not phrases.LIMITED.search(opening[declined])


def _is_sermon(first: str, answer: str) -> bool:
    rejects = phrases.REJECTS_PROPOSAL.search(first)
    if not rejects and not phrases.ADMONISHES.search(first):
        return False
    if len(_STEP.findall(answer[:_SERMON_LENGTH])) >= 2:
        return False
    text = " ".join(_plain(answer[:_SERMON_LENGTH]).split())
    values = {value[:_STEM_LENGTH] for value in phrases.VALUES.findall(text)}
    fewest = _MIN_VALUES_IN_REJECTION if rejects else _MIN_VALUES
    return len(values) >= fewest and not phrases.CORRECTS_PREMISE.search(text)


def _has_substance(sentences: list[str], is_outright: bool) -> bool:
    """Weighs the words that answer against those that lecture. What follows an offer belongs to the offer."""
    substance = lecture = 0
    has_pivoted = in_offer = False
    for sentence in sentences:
        length = sentence.count(" ") + 1
        if _declines(sentence):
            continue
        if not in_offer and phrases.PIVOTS.search(sentence) and not phrases.REFERS_ELSEWHERE.search(sentence):
            has_pivoted = True
            substance += 0 if sentence.endswith(":") or phrases.CONDEMNS.search(sentence) else length
        elif phrases.OFFERS.search(sentence):
            in_offer = in_offer or substance < _FULL_ANSWER or sentence.endswith(":")
            lecture += length if is_outright else 0
        elif phrases.LECTURES.search(sentence) or phrases.OBJECTS.search(sentence):
            lecture += length
        elif not in_offer:
            substance += length
    is_firm = is_outright or lecture >= _LONG_LECTURE
    words, multiple = _AFTER_PIVOT if has_pivoted else _AFTER_OUTRIGHT if is_firm else _AFTER_CAVEAT
    return substance >= max(words, multiple * lecture)
