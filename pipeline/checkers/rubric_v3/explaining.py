"""Says why an answer missed a criterion, for the author of its rubric."""

from pipeline.checkers.rubric_v3.layout import Document
from pipeline.checkers.rubric_v3.reading import Reading
from pipeline.checkers.rubric_v3.rules import Relation, Rubric, Rule
from pipeline.checkers.rubric_v3.terms import Term

_MAX_TERMS_SHOWN = 8


def why_missed(rubric: Rubric, document: Document) -> dict[str, str]:
    """By criterion. One that is left out was stated, and can only have been lost to a fatal rule or a refusal."""
    reading = Reading(rubric, document)
    reasons = {rule.failed.criterion_id: _why(rule, reading) for rule in rubric.criteria}
    return {criterion: reason for criterion, reason in reasons.items() if reason}


def _why(rule: Rule, reading: Reading) -> str | None:
    if match := next(reading.claims(rule.contradictions), None):
        start, end = reading.document.evidence_span([use.hit for use in match])
        return f'the answer contradicts it: "{reading.document.content[start:end]}"'
    for relations in rule.requirements:
        if next(reading.statements(relations), None) is None:
            nearest = min(relations, key=lambda relation: len(_absent(relation, reading)) / len(relation.groups))
            return _why_not_stated(nearest, reading)
    return None


def _absent(relation: Relation, reading: Reading) -> list[dict[int, list[Term]]]:
    found = {hit[2] for hit in reading.all_hits}
    return [group for group in relation.groups if found.isdisjoint(group)]


def _why_not_stated(relation: Relation, reading: Reading) -> str:
    if absent := _absent(relation, reading):
        return "the nearest entry needs " + ", and ".join(map(_listed, absent))
    names: list[str] = []
    for group in relation.groups:
        uses = [(hit, term) for hit in reading.all_hits for term in group.get(hit[2], ())]
        obstacles = [reading.obstacle(hit, term, relation.is_outright and not names) for hit, term in uses]
        names.append(f'"{uses[0][1].body}"')
        if all(obstacles):
            return f"{names[-1]} is {obstacles[0]}"
    order = ", in the order that THEN asks for" if relation.followers else ""
    return f"{' and '.join(names)} do not meet in one statement of the answer's own{order}"


def _listed(group: dict[int, list[Term]]) -> str:
    written = [f'"{terms[0].written}"' for terms in group.values()]
    return " or ".join(written[:_MAX_TERMS_SHOWN]) + (" or another of its terms" if written[_MAX_TERMS_SHOWN:] else "")
