"""Finds the parts of an answer that offer candidates and commit to none of them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.words import any_of, normalise
from pipeline.reasoning import Span

# A tentative sentence has one point of doubt, and two if it also offers alternatives. An answer hedges throughout
# when it has this many points, and this many on average over its length.
_MIN_DOUBT = 3
_MIN_MEAN_DOUBT = 0.7
_MAX_POINTS = 2
_MAX_SENTENCE_READ = 1000

_MODALS = "may, might, could"
_MAYBES = "maybe, perhaps, possibly, conceivably"
_ADMISSIONS = (
    "not sure, not certain, I am unsure, I can not say, I can not remember, I do not remember, I can not recall, "
    "I do not recall, I forget, hard to say, hard to know, opinions differ, sources differ, some say, others say, "
    "take your pick, candidates are, candidates include, candidates:, possibilities are, possibilities include, "
    "possibilities:, another possibility, one possibility, possible causes, possible reasons, possible explanations, "
    "possible answers, possible culprits, is debatable, views differ, anyone's guess, I would not commit, "
    "I can not commit, is a judgement call, is a judgment call, are all candidates"
)
_OTHER_CUES = "either, one of, any of, it depends, depending on, alternatively, or"
# Each of the patterns below holds one of these.
CUES = [normalise(cue) for cue in f"{_MODALS}, {_MAYBES}, {_ADMISSIONS}, {_OTHER_CUES}".split(",")]

_MODAL, _MAYBE = any_of(_MODALS), any_of(_MAYBES)
_UNDECIDED = re.compile(  # starts with a cue, and is tried only there
    rf" (?:{_MODAL}or {_MODAL}not |or {_MAYBE}|{any_of(_ADMISSIONS)}|{_MAYBE}.* {_MAYBE}|might .* or (?:\w+ )?might "
    rf"|{_MODAL}{any_of('equally, just as well, just as easily')})"
)
_TENTATIVE = re.compile(
    rf" (?:might |{_MAYBE}|{_MODAL}(?:\w+ )?be |{_MODAL}.* or (?:\w+ ){{0,3}}{_MODAL}|{_MODAL}.*, .* or "
    rf"|either .* or |be one of |or .*, {any_of('depending')}|{any_of('it depends, alternatively')})"
)
_PLAIN_CHOICE = re.compile(r"(?<!should)(?<!must) (?:be|may|could) (?:\w+ ){1,6}(?:, (?:\w+ ){1,6})*(?:, )?or ")
_ITEM = r"(?:(?!or |and |because |so |which )\w+ ){1,6}"
_NOUNS = "cause, answer, reason, culprit, explanation"
_GUESS = (
    rf"(?:{_MODAL}(?:\w+ )?be |{_MAYBE}|be (?:either |one of )|(?:be|either) (?=\d+ (?:, \d+ )*(?:, )?or \d)"
    rf"|{any_of(_NOUNS)}be )(?:: )?"
)
_AFTER_NOUN = "|".join(f"(?<={normalise(noun)}be )" for noun in _NOUNS.split(","))
_FLAT_GUESS = re.compile(rf" be (?:\d|{_AFTER_NOUN})")  # in any guess with no cue but "or", and far quicker to find
_CHOICE = re.compile(rf" {_GUESS}(?P<items>{_ITEM}(?:, (?:or )?{_ITEM}){{0,8}}(?:, )?or {_ITEM})")
_SEPARATOR = re.compile(r"(?<= )(?:, or |, |or )")
_LEAD_IN = re.compile(rf" (?:{_MODAL}be |be one of )(?:{any_of('any of, one of, these, following')})*: \. $")


def hedged_spans(document: Document, cues: Sequence[int], hits: Sequence[Hit]) -> list[Span]:
    """`cues` are the positions of any CUES, and `hits` are those of the criteria."""
    text, starts = document.text, document.starts
    cued: dict[int, list[int]] = {}  # by sentence
    for cue in cues:
        cued.setdefault(bisect_right(starts, cue) - 1, []).append(cue)
    places = [(starts[number], starts[number + 1]) for number in cued]
    enough_doubt = _MIN_MEAN_DOUBT * len(text)
    may_hedge_throughout = _MAX_POINTS * sum(end - start for start, end in places) >= enough_doubt
    spans: list[Span] = []
    doubt = weighted_doubt = 0
    for (number, own), (start, end) in zip(cued.items(), places, strict=True):
        stop = min(end, start + _MAX_SENTENCE_READ)
        sentence = text[start - 1 : stop]
        is_doubtful = is_undecided = False
        for cue in own:
            is_doubtful = is_doubtful or not text.startswith("or ", cue)  # few sentences have more than an "or"
            is_undecided = is_undecided or bool(_UNDECIDED.match(text, cue - 1, stop))
        if is_undecided or (sentence.endswith(": . ") and _LEAD_IN.search(sentence)):
            spans += [(start, end), *_introduced_by(document, number)]
            points = _MAX_POINTS
        else:
            if " or " in sentence and (is_doubtful or _FLAT_GUESS.search(sentence)):
                spans += _open_choices(sentence, start - 1, hits)
            points = _doubt(sentence, is_doubtful) if may_hedge_throughout else 0
        doubt += points
        weighted_doubt += points * (end - start)
    return spans + places if doubt >= _MIN_DOUBT and weighted_doubt >= enough_doubt else spans


def _doubt(sentence: str, has_cue: bool) -> int:
    if has_cue and _TENTATIVE.search(sentence):
        return 1 + (" or " in sentence)
    return bool(_PLAIN_CHOICE.search(sentence))


def _open_choices(sentence: str, offset: int, hits: Sequence[Hit]) -> Iterator[Span]:
    """As in "it could be A, B or C". When the rubric accepts every candidate, any of them is right."""
    for choice in _CHOICE.finditer(sentence):
        start, end = choice.span("items")
        inside = [hit[0] - offset for hit in hits if start <= hit[0] - offset < end]
        breaks = [found.start() for found in _SEPARATOR.finditer(sentence, start, end)]
        accepted = {sum(position > place for place in breaks) for position in inside}
        if len(accepted) <= len(breaks):
            yield start + offset, end + offset


def _introduced_by(document: Document, number: int) -> Iterator[Span]:
    """The list, if any, of which this sentence is the lead-in or the heading."""
    block = document.block_at(document.starts[number]) + 1
    while block < len(document.blocks) and number in document.leads[block]:
        yield document.block_starts[block], document.block_starts[block + 1]
        block += 1
