"""Recognises the question, repeated."""

from itertools import pairwise

from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.words import FUNCTION_WORDS, MARKS, vocabulary

_COPIED_RUN, _MIN_COPIED_NEIGHBOURS = 6, 2  # words in a row
_FEW_WORDS = 3
_SHARE_IN_ECHO, _SHARE_IN_RESTATEMENT, _SHARE_IN_ANY_ORDER = 0.7, 0.85, 0.9  # of a sentence's content words
_MIN_IN_ORDER = 0.45
_REACH = 400
_FRAMING = vocabulary("ask question want know wonder explain describe about regarding understand me us please tell")
_IGNORED = FUNCTION_WORDS | MARKS | _FRAMING


class Question:
    def __init__(self, prompt: Document) -> None:
        words = _words(prompt.text)
        content = [word for word in words if word not in _IGNORED]
        self._text = f" {' '.join(words)} "
        self._sentences = {tuple(_words(prompt.sentence(number))) for number in range(len(prompt.starts) - 1)}
        self._content = frozenset(content)
        self._pairs = frozenset(pairwise(content))

    def is_echoed(self, document: Document, hit: Hit) -> bool:
        """Whether this phrase is inside a run of words taken from the question, or a rewording of it."""
        before, phrase, after = _surroundings(document, hit)
        missing = max(_COPIED_RUN - len(phrase), _MIN_COPIED_NEIGHBOURS)
        for left in range(max(missing - len(after), 0), min(missing, len(before)) + 1):
            if self._holds(before[len(before) - left :] + phrase + after[: missing - left]):
                return True
        return self._says(before + phrase + after, _SHARE_IN_ECHO)

    def is_restated(self, document: Document, hit: Hit) -> bool:
        """Whether the sentence around this phrase says very nearly what the question says."""
        before, phrase, after = _surroundings(document, hit)
        return self._says(before + phrase + after, _SHARE_IN_RESTATEMENT)

    def _holds(self, words: list[str]) -> bool:
        return f" {' '.join(words)} " in self._text

    def _says(self, words: list[str], least_share: float) -> bool:
        if tuple(words) in self._sentences or (len(words) > _FEW_WORDS and self._holds(words)):
            return True
        content = [word for word in words if word not in _IGNORED]
        known = sum(map(self._content.__contains__, content)) / max(len(content), 1)
        if len(content) < _FEW_WORDS or known < least_share:
            return False
        in_order = sum(pair in self._pairs for pair in pairwise(content)) / (len(content) - 1)
        return in_order >= _MIN_IN_ORDER or (known >= _SHARE_IN_ANY_ORDER and len(content) >= _COPIED_RUN)


def _words(text: str) -> list[str]:
    return [word for word in text.split() if word not in MARKS]


def _surroundings(document: Document, hit: Hit) -> tuple[list[str], list[str], list[str]]:
    start, end, _ = hit
    number, text = document.sentence_at(start), document.text
    before = text[max(document.starts[number], start - _REACH) : start]
    after = text[end : min(document.starts[number + 1], end + _REACH)]
    return _words(before), _words(text[start:end]), _words(after)
