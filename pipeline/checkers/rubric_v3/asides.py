"""Tells a term that is the answer's choice from one that it brings up only to choose something else."""

import re

from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.polarity import NEGATORS
from pipeline.checkers.rubric_v3.words import any_of, vocabulary

_REACH = 300

CONTRAST = re.compile(f", {any_of('whereas, while')}")  # what stands on its two sides is not related
_REASON = f", {any_of('since, because, as')}(?!{any_of('in, with, well, follows, for, above, below')})"
_CONTRAST = f"; |{CONTRAST.pattern}"
_RESUMES = f": |, {any_of('so, then, but, and')}"
_OPENER = re.compile(rf"(?=[,;:])(?:(?P<reason>{_REASON})|(?P<contrast>{_CONTRAST})|{_RESUMES})")
# "Allows only X" narrows what is allowed, and belittles nothing.
_ENDS_SUBJECT = any_of("so, because, which, that, to, allow, accept, trust, permit, use")
_BELITTLES = re.compile(rf"(?:(?!{_ENDS_SUBJECT})[\w,()]+ ){{0,8}}?{any_of('only, merely')}\w")
# After a verdict, the reason is the answer itself.
_VERDICTS = NEGATORS | vocabulary("yes wrong mistaken right correct false true fail still unsafe")


def is_aside(document: Document, hit: Hit) -> bool:
    """As in "Use A, since X is slow" and "Use A; X only logs"."""
    text, (start, end, _) = document.text, hit
    floor = max(document.starts[document.sentence_at(start)], start - _REACH)
    if text.find(",", floor, start) < 0 and text.find(";", floor, start) < 0:
        return False
    openers = list(_OPENER.finditer(text, floor, start))
    if not openers or not openers[-1].lastgroup:
        return False
    if openers[-1].lastgroup == "reason":
        return _VERDICTS.isdisjoint(text[floor : openers[-1].start()].split())
    return bool(_BELITTLES.match(text, end))
