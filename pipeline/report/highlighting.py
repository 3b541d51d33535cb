"""Cuts an answer at the ends of its evidence. A browser counts UTF-16 units, so it is given no offsets."""

from collections.abc import Mapping
from itertools import pairwise


def split_at_spans(text: str, spans: Mapping[int, tuple[int, int]], offset: int) -> list[tuple[str, list[int]]]:
    """Each piece, with the spans that cover it. `text` starts at `offset`; spans may overlap, or lie outside it."""
    inside = {mark: (start - offset, end - offset) for mark, (start, end) in spans.items()}
    cuts = sorted({0, len(text), *(end for span in inside.values() for end in span if 0 < end < len(text))})
    return [
        (text[left:right], [mark for mark, (start, end) in inside.items() if start <= left and right <= end])
        for left, right in pairwise(cuts)
    ]
