"""Finds statements that an answer makes only to call them false."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from pipeline.checkers.rubric_v3.blocks import PROSE
from pipeline.checkers.rubric_v3.layout import Document
from pipeline.checkers.rubric_v3.polarity import CLAUSE_OPENERS, UNTRUE, is_plain
from pipeline.checkers.rubric_v3.words import any_of, normalise
from pipeline.reasoning import Span

# An answer that calls this many of its sentences false, and nearly all of them, gets no benefit of the doubt.
_BLANKET_COUNT = 4
_BLANKET_SHARE = 0.8
_MAX_BARE_VERDICT_TOKENS = 3
_MAX_VERDICT_LENGTH = 80

# Each of the patterns below holds one of these.
_SIGNALS = (
    "false, untrue, wrong, incorrect, myth, misconception, nonsense, true, not case, not correct, is correct, believe, "
    "wrongly, falsely, mistakenly, incorrectly, I deny, I disagree, I reject, falso, cierto, неверно"
)
SIGNALS = [normalise(signal) for signal in _SIGNALS.split(",")]

_VERY = any_of("all, simply, just, completely, entirely, also, common, plainly, absolutely") + "{0,2}"
_TRUE = any_of("true, correct")
_FRAME = re.compile(
    rf"(?:{any_of('it is, it would be')}{_VERY}{UNTRUE}{any_of('that, to say, to claim, to assume, to think')}"
    rf"|{_VERY}{any_of('myth, misconception, false claim')}(?:\d+ )?(?:: |be that )"
    rf"|{any_of('false, untrue, wrong, incorrect, not true')}: "
    rf"|{any_of('do not believe, never believe, I do not believe, I deny, I disagree, I reject claim')}that "
    rf"|(?:\w+ ){{1,3}}{any_of('wrongly, falsely, mistakenly, incorrectly')}"
    rf"{any_of('claim, believe, think, say, assume')}"
    rf"|{any_of('es falso que, no es cierto que, неверно что')}|{any_of('неверно')}, {any_of('что')})"
)
_CORRECTION = re.compile(rf" (?:[;:>] |{any_of('but, because, since, instead, in fact, actually, whereas')})")
_STATEMENTS = any_of("statements, claims, points") + "?"


def _verdict_on(subjects: str) -> re.Pattern[str]:
    subject = f"{any_of(subjects)}{_STATEMENTS}{any_of('above, below')}?"
    denied = rf"{any_of('all, all of, each of, every one of')}?{subject}be {_VERY}{UNTRUE}"
    return re.compile(rf"(?:\( )?(?:{denied}|{any_of('none of')}{subject}be {_TRUE})(?:\) )?(?:: )?\. ")


_ON_NEIGHBOUR = _verdict_on("this, that, these, those")
_ON_WHAT_FOLLOWS = _verdict_on("following, these, what follows, everything below, everything that follows")
_ON_WHAT_CAME = _verdict_on("above, everything above, preceding, everything I said")


def disowned(document: Document, signals: Sequence[int]) -> tuple[list[Span], list[Span]]:
    """The statements that are called false: the simple ones, and the others. `signals` are where any SIGNALS stand."""
    text, starts = document.text, document.starts
    ends: dict[int, int] = {}  # of the false statement, by sentence
    framed = []
    for number in dict.fromkeys(map(document.sentence_at, signals)):
        start, end = starts[number], starts[number + 1]
        if frame := _FRAME.match(text, start, end):
            # A bare "Wrong: ..." is as often a verdict on the question, followed by the reason.
            is_verdict = text.count(" ", start, frame.end()) <= _MAX_BARE_VERDICT_TOKENS and frame[0].endswith(": ")
            correction = _CORRECTION.search(text, frame.end(), end)
            framed.append(number)
            if not is_verdict:
                ends[number] = correction.start() if correction else end
        elif end - start <= _MAX_VERDICT_LENGTH:
            ends |= {other: starts[other + 1] for other in _judged(document, number, ends)}
    if len(framed) >= max(_BLANKET_COUNT, _BLANKET_SHARE * (len(starts) - 1)):
        ends |= {number: starts[number + 1] for number in framed}
    simple: list[Span] = []
    others: list[Span] = []
    for number, end in ends.items():
        (simple if _is_simple(text[starts[number] : end]) else others).append((starts[number], end))
    return simple, others


def _is_simple(statement: str) -> bool:
    """Whether it is one clause with no negation, apart from the words that call it false."""
    frame = _FRAME.match(statement)
    claim = statement[frame.end() if frame else 0 :]
    return is_plain(claim) and CLAUSE_OPENERS.isdisjoint(claim.split())


def _judged(document: Document, number: int, known: dict[int, int]) -> Iterator[int]:
    """The sentences that this one calls false, up to any that are known to be."""
    sentence, block = document.sentence(number), document.block_at(document.starts[number])
    is_lead_in = sentence.endswith(": . ")
    others = range(0)
    if _ON_WHAT_CAME.fullmatch(sentence):
        others = range(number - 1, -1, -1)
    elif _ON_NEIGHBOUR.fullmatch(sentence) and not is_lead_in:
        # Opening a block, it judges something in the question.
        others = range(number - 1, number) if document.starts[number] > document.block_starts[block] else others
    elif _ON_WHAT_FOLLOWS.fullmatch(sentence) and number + 1 not in known:
        if document.starts[number + 1] == document.block_starts[block + 1]:
            block = _end_of_list(document, block + 1)
        others = range(number + 1, document.sentence_at(document.block_starts[block + 1]))
    return takewhile(lambda other: other not in known, others)


def _end_of_list(document: Document, block: int) -> int:
    """The last block of the list, or the one paragraph, that starts here."""
    blocks = document.blocks
    while block + 1 < len(blocks) and PROSE not in (blocks[block][0], blocks[block + 1][0]):
        block += 1
    return min(block, len(blocks) - 1)
