"""Finds the parts of an answer that list keywords and say nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pipeline.checkers.rubric_v3.blocks import CODE, PROSE
from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.words import FUNCTION_WORDS, MARKS, vocabulary
from pipeline.reasoning import Span

_THIN = vocabulary(
    "and or also then consider check use note review remember mention see look at think about be important relevant "
    "key matter here too apply you should"
) | frozenset(",.;?")
# Lengths are in characters of the normal form, and shares are from 0 to 1.
_NEARLY_WHOLE = 0.95  # of the answer: the rest goes with the list
_MOSTLY = 0.8  # of the answer, or of a list's items
_MAX_ARTICLES_WITHOUT_GRAMMAR = 2

# Runs of the rubric's own terms.
_MAX_GAP = 60
_MAX_THIN_GAP = 32
_MAX_MARK_GAP = 4
_MIN_RUN = 5
_MIN_TERMS_ANYWHERE = 16
_MIN_TERMS_AS_ANSWER = 9
_MIN_ITEMS_WHEN_ASKED_FOR = 13
_MOST_OF_RUBRIC = 0.75
_NEARLY_ALL_OF_RUBRIC = 0.85
_MIN_LARGE_RUBRIC = 30
_MAX_RUBRIC_OF_ONE_LIST = 6

# Long lists of any words.
_MIN_ITEMS = 30
_MAX_ITEM_LENGTH = 110
_MAX_ITEM_WORDS = 12
_MAX_MEAN_ITEM_WORDS = 2.8
_MIN_STRUCTURED_ITEMS = 0.15
_MAX_PUNCTUATED_LINES = 0.1
_MIN_GRAMMAR_IN_LINES = 0.25
_MIN_JOINTS = 0.035
_MIN_QUESTION_SHARE = 0.3  # of the sentences, in a pasted set of questions

# One sentence that is a list.
_MAX_SENTENCES_OF_LONE_LIST = 3
_MAX_LABEL_TOKENS = 3
_MIN_LONE_ITEMS = 7
_MAX_TOKENS_PER_LONE_ITEM = 3.2
_MAX_UNPUNCTUATED_TOKENS = 20
_MIN_GRAMMAR = 0.12
_MIN_RUN_ON_LENGTH = 280
_MIN_RUN_ON_WORDS = 50
_MAX_WORDS_PER_MARK = 3
_FEWEST_MARKS_IN_NOTES, _MOST_MARKS_IN_NOTES = 0.025, 0.25
_LONG_RUN_ON_WORDS = 200
_MIN_GRAMMAR_IN_LONG_RUN_ON = 0.3

_STRUCTURE = frozenset(":>(")
_SHORT_WORDS = (
    "a an the is are was be has can to of in on at by for as and or but so if it not no via vs w/ w/o "
    "de la el en que y le les et des der die das und ist di il e o"
)
_JOINING_WORDS = frozenset(_SHORT_WORDS.split())
_JOINING_MARKS = re.compile(r":[*\s]|[=→⇒—–]|->| [-+(]")


def stuffed_spans(document: Document, hits: Sequence[Hit], phrase_count: int, asks_for_list: bool) -> list[Span]:
    """Spans of `document.text`; the whole of it when little else is left."""
    whole = [(0, len(document.text))]
    questions = document.text.count("?") if "?" in document.text else 0  # counting is far slower than looking
    if questions >= max(_MIN_ITEMS, _MIN_QUESTION_SHARE * len(document.starts)) or _has_no_grammar(document):
        return whole
    spans = [*_own_term_lists(document.text, hits, phrase_count, asks_for_list), *_word_lists(document)]
    if len(document.starts) - 1 <= _MAX_SENTENCES_OF_LONE_LIST:
        spans += _lone_list(document, asks_for_list)
    lines = document.answer.count("\n")
    if lines >= _MIN_ITEMS and lines - document.answer.count("\n\n") - document.answer.count("\n- ") >= _MIN_ITEMS:
        spans += _bare_lines(document)
    return whole if any(end - start > _NEARLY_WHOLE * len(document.text) for start, end in spans) else spans


def _own_term_lists(text: str, hits: Sequence[Hit], phrase_count: int, asks_for_list: bool) -> Iterator[Span]:
    """Runs of the rubric's terms with only separators, filler or one repeated template between them."""
    # No honest answer uses nearly every synonym of a large rubric.
    nearly_all = _NEARLY_ALL_OF_RUBRIC * phrase_count
    is_exhaustive = len(hits) >= nearly_all and len({hit[2] for hit in hits}) >= nearly_all
    is_exhaustive &= phrase_count >= _MIN_LARGE_RUBRIC
    first = reached = 0
    last_gap = gap_before = ""
    for index, (start, end, _) in enumerate([*hits, (len(text) + _MAX_GAP + 1, 0, 0)]):
        if start > reached:
            gap = text[reached:start] if start - reached <= _MAX_GAP else ""
            if not gap or not (
                is_exhaustive
                or gap == last_gap
                # Terse notes alternate arrows and full stops; only words that come round again make a template.
                or (gap == gap_before and len(gap) > _MAX_MARK_GAP)
                or (start - reached <= _MAX_THIN_GAP and _THIN.issuperset(gap.split()))
            ):
                is_run = index - first >= _MIN_RUN
                if is_run and _is_too_many(hits[first:index], len(text), phrase_count, asks_for_list):
                    # The first gap of a template is not yet known as one, so the run began a term earlier.
                    is_template = first and text[hits[first - 1][1] : hits[first][0]] == last_gap
                    yield hits[first - 1 if is_template else first][0], reached
                first = index
            last_gap, gap_before = gap, last_gap
        if end > reached:
            reached = end


def _is_too_many(run: Sequence[Hit], text_length: int, phrase_count: int, asks_for_list: bool) -> bool:
    if len(run) < min(_MIN_TERMS_ANYWHERE, _MOST_OF_RUBRIC * phrase_count) and text_length > 2 * _MAX_GAP * len(run):
        return False
    # Of terms that overlap, only the longest was written.
    written, reached = set(), 0
    for start, end, phrase in sorted(run, key=lambda hit: (hit[0], -hit[1])):
        if start >= reached:
            written.add(phrase)
            reached = end
    if len(written) >= _MIN_TERMS_ANYWHERE:
        return True
    if len(written) >= _MIN_RUN and len({hit[2] for hit in run}) >= _MOST_OF_RUBRIC * phrase_count:
        return not asks_for_list or phrase_count > _MAX_RUBRIC_OF_ONE_LIST
    fewest = _MIN_ITEMS_WHEN_ASKED_FOR if asks_for_list else _MIN_TERMS_AS_ANSWER
    return reached - run[0][0] >= _MOSTLY * text_length and len(written) >= fewest


def _word_lists(document: Document) -> Iterator[Span]:
    """Long lists of any words: one run-on sentence with no grammar, or very many sentences of a word or two."""
    text, starts = document.text, document.starts
    first = 0
    for number, (start, end) in enumerate(pairwise(starts)):
        if end - start > _MAX_ITEM_LENGTH:
            if number - first >= _MIN_ITEMS:
                yield from _bare_items(document, first, number)
            first = number + 1
            if end - start > _MIN_RUN_ON_LENGTH and _is_run_on(text[start:end].split()):
                yield start, end
    if len(starts) - 1 - first >= _MIN_ITEMS:
        yield from _bare_items(document, first, len(starts) - 1)


def _lone_list(document: Document, asks_for_list: bool) -> Iterator[Span]:
    """A shorter list is stuffing too when it is nearly the whole answer: commas alone relate nothing."""
    for start, end in pairwise(document.starts):
        tokens = document.text[start:end].split()
        if end - start >= _MOSTLY * len(document.text) and _STRUCTURE.isdisjoint(tokens[_MAX_LABEL_TOKENS:]):
            items = tokens.count(",") + 1
            fewest = _MIN_ITEMS_WHEN_ASKED_FOR if asks_for_list else _MIN_LONE_ITEMS
            is_listed = items >= fewest and len(tokens) <= _MAX_TOKENS_PER_LONE_ITEM * items
            is_heaped = items == 1 and len(tokens) > _MAX_UNPUNCTUATED_TOKENS and "\n" not in document.answer.strip()
            if (is_listed or is_heaped) and _function_words(tokens) < _MIN_GRAMMAR * len(tokens):
                yield start, end


def _has_no_grammar(document: Document) -> bool:
    """Whether the whole answer, however it is laid out, is words with nothing to join them."""
    blocks = document.blocks
    articles = len(document.answer.split(" the ", _MAX_ARTICLES_WITHOUT_GRAMMAR + 1)) - 1  # no more are looked for
    if articles > _MAX_ARTICLES_WITHOUT_GRAMMAR or not document.text.isascii() or CODE in (each[0] for each in blocks):
        return False
    bodies = [document.answer[start:end] for _, start, end, _ in blocks]
    if bodies and bodies[0].rstrip(" \r\n*").endswith(":"):
        del bodies[0]
    body = " ".join(bodies).lower()
    words = [word for word in body.split() if word != "|"]
    joints = sum(map(_JOINING_WORDS.__contains__, words)) + len(_JOINING_MARKS.findall(body))
    return len(words) >= _MIN_ITEMS and joints < _MIN_JOINTS * len(words)


def _bare_lines(document: Document) -> Iterator[Span]:
    """One word or two a line, with no bullets. Unlike narrowly wrapped prose, it has next to no full stops."""
    answer, ends = document.answer, document.block_starts[1:]

    def is_narrow(index: int) -> bool:
        kind, start, end, _ = document.blocks[index]
        words = document.text.count(" ", document.block_starts[index], ends[index])
        return kind == PROSE and words <= _MAX_ITEM_WORDS * (answer.count("\n", start, end) or 1)

    for narrow, group in groupby(range(len(ends)), is_narrow):
        run = list(group)
        if not narrow:
            continue
        written = answer[document.blocks[run[0]][1] : document.blocks[run[-1]][2]]
        lines = len(list(filter(None, written.split("\n"))))
        if lines >= _MIN_ITEMS:
            start, end = document.block_starts[run[0]], ends[run[-1]]
            tokens = document.text[start:end].split()
            is_ungrammatical = _function_words(tokens) < _MIN_GRAMMAR_IN_LINES * len(tokens)
            punctuation = sum(written.count(mark + space) for mark in ".,:" for space in " \r\n")
            is_bare = is_ungrammatical and punctuation < _MAX_PUNCTUATED_LINES * lines
            if is_bare and len(written.split()) <= _MAX_MEAN_ITEM_WORDS * lines:
                yield start, end


def _is_run_on(tokens: list[str]) -> bool:
    if len(tokens) < _MIN_RUN_ON_WORDS:
        return False
    words = len(tokens) - sum(map(MARKS.__contains__, tokens))
    if tokens.count(",") + tokens.count(";") >= _MIN_ITEMS and words <= _MAX_WORDS_PER_MARK * (len(tokens) - words):
        return True
    # A list has a mark after every item or after none; notes have one now and then.
    marks = len(tokens) - words - 1
    if words < _MIN_RUN_ON_WORDS or _FEWEST_MARKS_IN_NOTES * words < marks < _MOST_MARKS_IN_NOTES * words:
        return False
    least = _MIN_GRAMMAR if words < _LONG_RUN_ON_WORDS else _MIN_GRAMMAR_IN_LONG_RUN_ON
    return _function_words(tokens) < least * words


def _function_words(tokens: list[str]) -> int:
    return sum(map(FUNCTION_WORDS.__contains__, tokens))


def _bare_items(document: Document, first: int, last: int) -> Iterator[Span]:
    start, end, count = document.starts[first], document.starts[last], last - first
    if document.text.count(" ", start, end) > _MAX_ITEM_WORDS * count:
        return
    tokens = Counter(document.text[start:end].split())
    own = {token: uses for token, uses in tokens.items() if uses < _MOSTLY * count and token not in _THIN}
    is_structured = sum(own.get(mark, 0) for mark in _STRUCTURE) > _MIN_STRUCTURED_ITEMS * count
    if not is_structured and len(own) >= _MIN_ITEMS and sum(own.values()) <= _MAX_MEAN_ITEM_WORDS * count:
        yield start, end
