"""An answer as sentences in normal form: what each may refer to, and where it came from."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from pipeline.checkers.rubric_v3.blocks import CODE, HEADING, ITEM, PROSE, ROW, Block, split_blocks
from pipeline.checkers.rubric_v3.words import any_of, form_of, forms_of
from pipeline.reasoning import Span

# Start and end in Document.text (the closing space included), and the number of the phrase.
Hit = tuple[int, int, int]

MAX_EVIDENCE = 500  # characters, for one requirement

_SHORT_SENTENCE, _MAX_CLOSING_MARKS = 50, 8  # characters
_MAX_TOPIC_WORDS = 4
_MAX_LABEL_WORDS = 7
_MAX_INLINE_LABEL_WORDS = 3
_MAX_PARENTS = 2
_ITEM_REACH = 3  # earlier sentences of its list item that a sentence sees
_TOPIC = re.compile(rf"(?:(?!be )\w+ ){{1,{_MAX_TOPIC_WORDS}}}(?:: )?\. ")
_BACK_REFERENCE = re.compile(
    any_of(
        "this, that, these, those, it, its, they, their, so, such, both, thus, therefore, hence, because, then, which, "
        "as result, doing so, instead, otherwise, there, here, for example, in other words, esto, eso, это, поэтому"
    )
    + "|> "
)


class Document:
    """Sentence `n` is `text[starts[n]:starts[n + 1]]`, and ends with its mark."""

    def __init__(self, answer: str, content: str = "") -> None:
        self.answer = answer
        self.content = content  # the answer with its reasoning still in it, to quote from
        self.blocks: list[Block] = []
        self._spaced = answer.replace("\n", " ").replace("\r", " ").replace("\t", " ").replace("\xa0", " ")
        pieces = [" "]
        for block in split_blocks(answer):
            if piece := "".join(forms_of(self._spaced[block[1] : block[2]].split(" "))):
                pieces.append(piece if piece[-2] in ".?" else piece + ". ")
                self.blocks.append(block)
        self.text = "".join(pieces)
        self.block_starts = list(accumulate(map(len, pieces)))  # in `text`, and then its end
        lengths = [len(sentence) + 1 for sentence in self.text.replace("?", ".").split(".")[:-1]]
        self.starts = list(accumulate(lengths, initial=1))
        self._has_headings = "#" in answer and "# " in answer  # one character is far quicker to look for
        self._breaks: dict[int, dict[int, int]] = {}
        self._tables: dict[int, tuple[list[int], list[int]]] = {}

    def sentence(self, number: int) -> str:
        return self.text[self.starts[number] : self.starts[number + 1]]

    def short_endings(self) -> list[int]:
        """The short sentences that end a block: only these can label what follows."""
        ends, reach = self.block_starts[1:-1], _SHORT_SENTENCE
        return [self.sentence_at(end - 1) for end in ends if end < reach or "." in self.text[end - reach : end - 2]]

    def is_topic(self, number: int) -> bool:
        """Whether a sentence only names a subject: a question, or a short heading with no verb or colon."""
        end = self.starts[number + 1]
        if self.text[end - 2] == "?":
            return True
        if not self._has_headings or end == len(self.text):
            return False
        block = self.block_at(end - 1)
        ends_heading = self.blocks[block][0] == HEADING and end == self.block_starts[block + 1]
        return ends_heading and bool(_TOPIC.fullmatch(self.sentence(number)))

    def sentence_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def block_at(self, position: int) -> int:
        return bisect_right(self.block_starts, position) - 1

    def context(self, number: int) -> tuple[int, ...]:
        """The other sentences in which a relation that ends in this one may find its terms."""
        start = self.starts[number]
        block = bisect_right(self.block_starts, start) - 1
        leads = self.leads[block]
        if start == self.block_starts[block]:
            return (number - 1, *leads) if number and _BACK_REFERENCE.match(self.text, start) else leads
        if self.blocks[block][0] != PROSE:
            first = self.sentence_at(self.block_starts[block])
            return (*range(number - 1, max(first, number - _ITEM_REACH - 1), -1), first, *leads)
        if _BACK_REFERENCE.match(self.text, start) or self._word_count(number - 1) <= _MAX_INLINE_LABEL_WORDS:
            return (number - 1, *leads)
        return leads

    def _word_count(self, number: int) -> int:
        return self.text.count(" ", self.starts[number], self.starts[number + 1]) - 1

    @cached_property
    def leads(self) -> list[tuple[int, ...]]:
        """The sentences that introduce each block, nearest first: parent items, lead-in or table header, heading."""
        found = []
        heading: tuple[int, ...] = ()
        lead_in: tuple[int, ...] = ()
        items: list[tuple[float, int]] = []  # the open ones: depth and first sentence
        above = above_that = HEADING
        for index, (kind, _, _, depth) in enumerate(self.blocks):
            first = bisect_right(self.starts, self.block_starts[index]) - 1
            if kind == HEADING:
                items, heading, lead_in = [], (first,), ()
                leads: tuple[int, ...] = ()
            elif kind == PROSE and not depth:
                items, lead_in = [], ()
                leads = (first - 1, *heading) if above == PROSE and self._is_label(index - 1, first - 1) else heading
            else:
                if above == PROSE and not items:
                    lead_in = (first - 1,)
                elif kind == above == ROW != above_that:
                    lead_in = (first - 1, *lead_in[:1])
                while items and kind != CODE and items[-1][0] >= depth:
                    items.pop()
                leads = (*(parent for _, parent in reversed(items[-_MAX_PARENTS:])), *lead_in, *heading)
                if kind == ITEM:
                    items.append((depth, first))
                elif kind == above == CODE:
                    leads = (first - 1, *leads)
            found.append(leads)
            above, above_that = kind, above
        return found

    def _is_label(self, block: int, last_sentence: int) -> bool:
        _, start, end, _ = self.blocks[block]
        ending = self.answer[max(start, end - _MAX_CLOSING_MARKS) : end].rstrip(" \r\n*_")[-1:]
        return ending in (":", "?") or (ending != "." and self._word_count(last_sentence) <= _MAX_LABEL_WORDS)

    def evidence_span(self, hits: list[Hit]) -> Span:
        """The whole sentences of the answer that hold these hits, or less where that would be long."""
        hits = sorted(hits)
        last = self.sentence_at(hits[-1][0])
        end = self.starts[last + 1]
        for start in (self.starts[self.sentence_at(hits[0][0])], self.starts[last]):
            if end - start <= MAX_EVIDENCE:
                return self.original_span(start, end)
        return self.original_span(max(hits[0][0], self.starts[last]), hits[-1][1])

    def original_span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` came from, in whole tokens."""
        first, last = self.block_at(start), self.block_at(end - 1)
        begin, finish = self.blocks[first][1], self.blocks[last][2]
        if start in (breaks := self._plain_breaks(first)):
            begin = breaks[start]
        elif start > self.block_starts[first]:
            positions, offsets = self._table(first)
            token = bisect_left(positions, start)  # an opening article has no form, and is part of the span
            token -= positions[token] > start
            begin = offsets[token] + token
        if end in (breaks := self._plain_breaks(last)):
            finish = breaks[end]
        elif end < self.block_starts[last + 1]:
            positions, offsets = self._table(last)
            token = min(bisect_left(positions, end), len(offsets) - 1)
            finish = offsets[token] + token - 1
        while self.answer[begin].isspace():
            begin += 1
        while self.answer[finish - 1].isspace():
            finish -= 1
        return begin, finish

    def _plain_breaks(self, block: int) -> dict[int, int]:
        """Where a block's later sentences begin in the answer, by their position in `text`.

        Empty unless each follows a bare full stop. That is the common case, and much quicker than a table of tokens.
        """
        if block in self._breaks:
            return self._breaks[block]
        self._breaks[block] = {}
        _, offset, end, _ = self.blocks[block]
        first = bisect_right(self.starts, self.block_starts[block])
        positions = self.starts[first : bisect_left(self.starts, self.block_starts[block + 1])]
        *written, last = self._spaced[offset:end].rstrip().split(". ") if positions else [""]
        # What follows the last full stop may be no sentence, such as an emoji, and then the count misleads.
        if len(written) != len(positions) or not form_of(last[last.rfind(" ") + 1 :]):
            return {}
        breaks = {}
        for position, sentence in zip(positions, written, strict=True):
            if form_of(sentence[sentence.rfind(" ") + 1 :] + ".")[-2:] != ". ":
                return {}
            offset = breaks[position] = offset + len(sentence) + 2
        self._breaks[block] = breaks
        return breaks

    def position_of(self, offset: int) -> int:
        """Where in `text` the token at this offset of the answer begins."""
        block = max(bisect_right(self.blocks, offset, key=lambda block: block[1]) - 1, 0)
        positions, offsets = self._table(block)
        token = bisect_right(range(len(offsets)), offset, key=lambda token: offsets[token] + token) - 1
        last_word = self.text.rfind(" ", self.block_starts[block], self.block_starts[block + 1] - 3) + 1
        return min(positions[max(token, 0)], max(last_word, self.block_starts[block]))

    def _table(self, block: int) -> tuple[list[int], list[int]]:
        """For each token of a block: its position in `text`, and its offset in the answer less one space a token."""
        if block not in self._tables:
            _, start, end, _ = self.blocks[block]
            tokens = self._spaced[start:end].split(" ")
            self._tables[block] = (
                list(accumulate(map(len, forms_of(tokens)), initial=self.block_starts[block])),
                list(accumulate(map(len, tokens), initial=start)),
            )
        return self._tables[block]
