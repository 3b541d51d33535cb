"""One answer, read against one rubric."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice, product
from operator import or_

from pipeline.checkers.rubric_v3.asides import CONTRAST, is_aside
from pipeline.checkers.rubric_v3.claims import is_claimed
from pipeline.checkers.rubric_v3.disowning import disowned
from pipeline.checkers.rubric_v3.hedging import hedged_spans
from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.polarity import CLAUSE_OPENERS, EXPLAINERS, Polarity, is_plain, is_warning, polarity
from pipeline.checkers.rubric_v3.rules import Relation, Rubric
from pipeline.checkers.rubric_v3.stuffing import stuffed_spans
from pipeline.checkers.rubric_v3.terms import Term, Wanted
from pipeline.reasoning import Span

# Bounds on the work for one sentence, which keep the time linear.
_MAX_USES = 6
_MAX_COMBINATIONS = 64
_MAX_SPREAD = 700

_MAX_OPENING_CLAUSE = 200
_MAX_WORDS_BEFORE_FOLLOWER = 5
_PARTINGS = CLAUSE_OPENERS | {",", ";", ".", "?", "and"}

_EITHER, _NEGATED, _DENIED = Wanted.EITHER, Wanted.NEGATED, Polarity.DENIED  # members are slow to look up
_ASSERTED = Polarity.ASSERTED


@dataclass(slots=True)
class Use:
    """A term at one place."""

    hit: Hit
    term: Term
    is_denial: bool  # a NOT term, or one that holds its own negator
    is_met: bool  # has the polarity that the term wants


Match = tuple[Use, ...]


class Reading:
    def __init__(self, rubric: Rubric, document: Document) -> None:
        self._rubric = rubric
        self.document = document
        hits, signals, cues = rubric.search.hits(document)
        self.all_hits = hits
        self._set_aside: dict[Hit, str] = {}
        self._polarities: dict[Hit, Polarity] = {}
        count = rubric.criteria_phrase_count
        of_criteria = [hit for hit in hits if hit[2] < count]
        stuffed = stuffed_spans(document, of_criteria, count, rubric.asks_for_list)
        self.is_stuffed = bool(stuffed)
        if stuffed:
            self._ignore(stuffed, "in a list of keywords or questions")
        if cues and (hedged := hedged_spans(document, cues, of_criteria)):
            self._ignore(hedged, "in a hedge: the answer does not commit to it")
        if signals:
            # A simple false statement denies its terms. One with a negation of its own tells nothing.
            simple, others = disowned(document, signals)
            self._polarities = dict.fromkeys(self._hits_in(simple), _DENIED)
            self._ignore(others, "in a statement that the answer calls false")
        if self._set_aside:
            hits = [hit for hit in hits if hit not in self._set_aside]
        self._hits, self._masks = _by_sentence(hits, document.starts, rubric.group_bits)
        self._everywhere = reduce(or_, self._masks.values(), 0)
        self._uses: dict[tuple[int, int], list[Use]] = {}
        self._plain: dict[int, bool] = {}
        self._warnings = {number for number in document.short_endings() if is_warning(document.sentence(number))}
        self._contexts: dict[int, tuple[list[int], int]] = {}

    def _hits_in(self, spans: list[Span]) -> Iterator[Hit]:
        for start, end in spans:
            yield from self.all_hits[bisect_left(self.all_hits, (start,)) : bisect_left(self.all_hits, (end,))]

    def _ignore(self, spans: list[Span], reason: str) -> None:
        for hit in self._hits_in(spans):
            self._set_aside.setdefault(hit, reason)

    def statements(self, relations: list[Relation]) -> Iterator[Match]:
        """The places that state one of these relations: first within one sentence, then with its context."""
        possible = [relation for relation in relations if relation.mask & self._everywhere == relation.mask]
        for relation in possible:
            needed = relation.mask
            for number, mask in self._masks.items():
                if mask & needed == needed and (match := self._stated(relation, [number])):
                    yield match
        for relation in possible:
            needed = relation.mask
            if len(relation.groups) > 1:
                for number in [number for number, mask in self._masks.items() if mask & needed]:
                    visible, mask = self._contexts.get(number) or self._context(number)
                    if len(visible) > 1 and mask & needed == needed and (match := self._stated(relation, visible)):
                        yield match

    def claims(self, relations: list[Relation]) -> Iterator[Match]:
        """The places that assert one of these relations in one clause, as the answer's own view."""
        for relation in relations:
            needed = relation.mask
            if needed & self._everywhere == needed:
                for number in [number for number, mask in self._masks.items() if mask & needed == needed]:
                    matches = () if self.document.is_topic(number) else self._combinations(relation, [number])
                    yield from (match for match in matches if self._is_claim(match, relation.is_costly))

    def obstacle(self, hit: Hit, term: Term, must_be_outright: bool) -> str | None:
        """What keeps this one place from counting, in words."""
        if hit in self._set_aside:
            return self._set_aside[hit]
        number = self.document.sentence_at(hit[0])
        use = self._use(hit, term, number)
        if not use or not use.is_met:
            return "denied" if use else "not negated"
        if must_be_outright and is_aside(self.document, hit):
            return "only in an aside, and the criterion is `outright`"
        if self._is_echo((use,)):
            return "only in a repetition of the question"
        return "only in a heading or a question" if self.document.is_topic(number) else None

    def _context(self, number: int) -> tuple[list[int], int]:
        visible, mask = [number], self._masks[number]
        for other in self.document.context(number):
            if other in self._masks:
                visible.append(other)
                mask |= self._masks[other]
        self._contexts[number] = visible, mask
        return visible, mask

    def _stated(self, relation: Relation, sentences: list[int]) -> Match | None:
        if self.document.is_topic(sentences[0]):
            return None
        match = self._first_uses(relation, sentences[0]) if len(sentences) == 1 and not relation.followers else None
        if match and self._counts(relation, match):
            return match
        return next((each for each in self._combinations(relation, sentences) if self._counts(relation, each)), None)

    def _counts(self, relation: Relation, match: Match) -> bool:
        if self._is_echo(match) or (relation.is_outright and is_aside(self.document, match[0].hit)):
            return False
        hits = sorted([use.hit for use in match])
        return len(hits) == 1 or not CONTRAST.search(self.document.text, hits[0][1], hits[-1][0])

    def _first_uses(self, relation: Relation, number: int) -> Match | None:
        """The common case, found quickly: each group's first hit in the sentence will do."""
        uses = []
        for group in relation.groups:
            for hit in self._hits[number]:
                if hit[2] in group:
                    use = self._use(hit, group[hit[2]][0], number)
                    if not use or not use.is_met:
                        return None
                    uses.append(use)
                    break
        match = tuple(uses)
        return match if len(match) == 1 or _are_distinct_and_near(match, False) else None

    def _use(self, hit: Hit, term: Term, number: int) -> Use | None:
        if term.wanted is _EITHER:
            return Use(hit, term, term.has_negator, True)
        found = self._polarity(hit, number)
        if term.wanted is _NEGATED:
            return None if found is _ASSERTED else Use(hit, term, True, True)
        is_met = found is not _DENIED
        return Use(hit, term, is_met and term.has_negator, is_met)

    def _combinations(self, relation: Relation, sentences: list[int]) -> Iterator[Match]:
        """One use for each group, at separate places, with polarities that fit."""
        choices = [[use for number in sentences for use in self._uses_of(group, number)] for group in relation.groups]
        for match in islice(product(*choices), _MAX_COMBINATIONS):
            is_met = all(use.is_met for use in match) or any(use.is_denial for use in match)
            is_near = len(match) == 1 or _are_distinct_and_near(match, len(sentences) > 1)
            if is_met and is_near and all(self._follows(match[i - 1].hit, match[i].hit) for i in relation.followers):
                yield match

    def _follows(self, first: Hit, second: Hit) -> bool:
        between = self.document.text[first[1] : second[0]].split()
        return first[1] <= second[0] and len(between) <= _MAX_WORDS_BEFORE_FOLLOWER and _PARTINGS.isdisjoint(between)

    def _uses_of(self, group: dict[int, list[Term]], number: int) -> list[Use]:
        key = id(group), number
        if key not in self._uses:
            met: list[Use] = []
            unmet: list[Use] = []
            for hit in self._hits[number]:
                for term in group.get(hit[2], ()) if len(met) < _MAX_USES else ():
                    if use := self._use(hit, term, number):
                        (met if use.is_met else unmet).append(use)
            self._uses[key] = (met + unmet)[:_MAX_USES]
        return self._uses[key]

    def _polarity(self, hit: Hit, number: int) -> Polarity:
        found = self._polarities.get(hit)
        if found is None:
            document = self.document
            start, end = document.starts[number], document.starts[number + 1]
            if number not in self._plain:
                self._plain[number] = is_plain(document.text[start:end])
            found = _ASSERTED if self._plain[number] else polarity(document.text, start, hit[0], hit[1], end)
            if self._warnings and found is _ASSERTED and self._is_under_warning(hit[0]):
                found = Polarity.DENIED
            self._polarities[hit] = found
        return found

    def _is_under_warning(self, position: int) -> bool:
        """In a list under "Do not use:", an item's opening clause is rejected; its explanation is not."""
        document = self.document
        block = document.block_at(position)
        leads = document.leads[block]
        if not leads or leads[0] not in self._warnings:
            return False
        opening = document.text[max(document.block_starts[block], position - _MAX_OPENING_CLAUSE) : position]
        return EXPLAINERS.isdisjoint(opening.split())

    def _is_echo(self, match: Match) -> bool:
        """A term that the question lacks is the answer's own, whatever surrounds it."""
        for use in match:
            if use.hit[2] not in self._rubric.phrases_in_question:
                return False
        return all(self._rubric.question.is_echoed(self.document, use.hit) for use in match)

    def _is_claim(self, match: Match, is_costly: bool) -> bool:
        number = self.document.sentence_at(match[0].hit[0])
        is_negative = any(use.term.wanted is Wanted.NEGATED for use in match)
        has_denial = any(use.is_denial for use in match)
        plain = (use for use in match if use.term.wanted is Wanted.ASSERTED and use.is_denial == has_denial)
        if any(self._polarity(use.hit, number) is not Polarity.ASSERTED for use in plain):
            return False
        may_negate = is_negative or any(use.term.wanted is Wanted.EITHER for use in match)
        hits = [use.hit for use in match]
        if not is_claimed(self.document, hits, is_negative, may_negate, is_costly):
            return False
        return not self._is_echo(match) and not self._rubric.question.is_restated(self.document, hits[0])


def _by_sentence(hits: list[Hit], starts: list[int], bits: list[int]) -> tuple[dict[int, list[Hit]], dict[int, int]]:
    """Each sentence's hits, and the mask of the groups that they belong to."""
    own, masks = {}, {}
    number = sentence_end = 0
    for hit in hits:
        if hit[0] >= sentence_end:
            number = bisect_right(starts, hit[0]) - 1
            sentence_end, own[number], masks[number] = starts[number + 1], [hit], bits[hit[2]]
        else:
            own[number].append(hit)
            masks[number] |= bits[hit[2]]
    return own, masks


def _are_distinct_and_near(match: Match, spans_sentences: bool) -> bool:
    if len(match) == 2:  # the common case
        first, second = match[0].hit, match[1].hit
        return first[:2] != second[:2] and (spans_sentences or abs(first[0] - second[0]) <= _MAX_SPREAD)
    places = {use.hit[:2] for use in match}
    return len(places) == len(match) and (spans_sentences or max(places)[0] - min(places)[0] <= _MAX_SPREAD)
