"""Decides whether an answer makes the claim that a fatal rule or a contradiction describes. In doubt, it does not."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.polarity import CLAUSE_OPENERS, NEGATORS
from pipeline.checkers.rubric_v3.words import any_of, vocabulary

_REACH = 300
_MAX_SPREAD = 160
_SLACK_BEFORE, _SLACK_AFTER = 2, 3  # characters of a claim's span that may lie outside its quotation marks
_CLAUSE_BREAKS = (CLAUSE_OPENERS - {"which"}) | {";"}
_HYPOTHETICAL = vocabulary("if unless whether suppose imagine might perhaps maybe except si если")
_QUALIFYING = _HYPOTHETICAL | vocabulary("would only")
_DOUBTING = any_of(
    "myth, misconception, false, falsely, untrue, wrong, wrongly, incorrect, incorrectly, mistake, mistaken, "
    "mistakenly, misleading, claim, believe, belief, assume, assumption, think, tempting, pitfall, trap, fallacy, "
    "misunderstanding, contrary, idea that, notion, say, said, told, suggest that, argue, not true, not case, "
    "not mean, not imply, not conclude, overstate, anti pattern, avoid, bad idea, mito, falso, миф, неверно"
)
_DOUBT = re.compile(f" {_DOUBTING}")
_RETRACTION = re.compile(
    rf"(?:\( )?(?:{any_of('but, however, in fact, actually')}(?:, )?)?"
    rf"(?:{any_of('this, that, it, which, this claim')}"
    rf"(?:be (?:\w+ )?{_DOUBTING}|(?:be|do) not (?:[.,;:]|true|so |correct|case|right))"
    rf"|{any_of('no, false, wrong, not true, not so, incorrect, myth, nonsense, reality')}[.,;:)])"
)
# "There is no evidence that ..." governs every clause up to a contrast.
_NEGATED_REPORT = re.compile(rf" (?:{'|'.join(sorted(NEGATORS))}) (?:\w+ ){{1,3}}that (?!.*(?:; |but ))")
_QUOTE = re.compile(r'~~[^~]*~~|[❌✗✘][^\n✅✓]*|"[^"]*"|“[^”]*”|«[^»]*»|‘[^’]*’|(?<!\w)\'[^\']*\'(?!\w)')


def is_claimed(
    document: Document, hits: Sequence[Hit], needs_negator: bool, allows_negator: bool, is_costly: bool
) -> bool:
    """`hits` lie in one sentence. A claim that is itself a denial needs a negator; a second one would undo it.

    One that costs the whole score must also be unqualified.
    """
    text = document.text
    start, end = min(hit[0] for hit in hits), max(hit[1] for hit in hits)
    number = document.sentence_at(start)
    sentence_end = document.starts[number + 1]
    if end - start > _MAX_SPREAD or text[sentence_end - 2] == "?":
        return False
    before = text[max(document.starts[number], start - _REACH) : start]
    after = text[end : min(sentence_end, end + _REACH)]
    between = _between(text, hits)
    if not _CLAUSE_BREAKS.isdisjoint(between.split()) or " , and " in between:
        return False
    leading, trailing = _within_clause(before.split()[::-1]), _within_clause(after.split())
    if not (_QUALIFYING if is_costly else _HYPOTHETICAL).isdisjoint([*leading, *between.split(), *trailing]):
        return False
    negators = sum(word in NEGATORS for word in [*leading, *between.split()])
    if needs_negator and NEGATORS.isdisjoint([*leading, *text[start:end].split(), *trailing]):
        return False
    if leading[-1:] == ["without"] or leading[-2:] == ["no", "with"]:
        return False
    if negators > allows_negator or _DOUBT.search(f" {before}{between} {after}"):
        return False
    if _NEGATED_REPORT.search(" " + before):
        return False
    leads = document.leads[document.block_at(start)]
    if any(_DOUBT.search(" " + document.sentence(lead)[-_REACH:]) for lead in leads):
        return False
    if _RETRACTION.match(text, sentence_end) or _is_retracted_in(after):
        return False
    return not _is_quoted(document, start, end)


def _between(text: str, hits: Sequence[Hit]) -> str:
    """The words among the hits that are no part of them."""
    ordered = sorted(hits)
    return " " + "".join(text[left[1] : right[0]] for left, right in pairwise(ordered))


def _within_clause(words: list[str]) -> list[str]:
    return next((words[:index] for index, word in enumerate(words) if word in _CLAUSE_BREAKS), words)


def _is_retracted_in(rest: str) -> bool:
    return any(_RETRACTION.match(rest, mark.end()) for mark in re.finditer("[,;:>(] ", rest))


def _is_quoted(document: Document, start: int, end: int) -> bool:
    begin, finish = document.original_span(start, end)
    _, block_start, block_end, _ = document.blocks[document.block_at(start)]
    if ">" in document.answer[max(block_start - 2, 0) : block_start]:
        return True
    quotes = _QUOTE.finditer(document.answer, max(block_start, begin - _REACH), min(block_end, finish + _REACH))
    return any(quote.start() <= begin + _SLACK_BEFORE and quote.end() >= finish - _SLACK_AFTER for quote in quotes)
