"""The syntax of a rule: entries, groups and terms."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from pipeline.checkers.regexes import REGEX_PREFIX, rubric_pattern
from pipeline.checkers.rubric_v3.words import MARKS, fold, normalise, stem, vocabulary

VARIANT = "@"  # in a spelling: up to two more letters, as in Argon2id

_MAX_SPELLINGS = 48
_THEN = "THEN"

_OWN_NEGATORS = vocabulary("not no never without none nothing neither nor nobody non не нет без sin nunca")
_REJECTIONS = vocabulary("wrong incorrect false unnecessary irrelevant useless myth avoid than instead unlike")
# Terms whose symbols are their meaning: short options, markup, variables, `../`, `s3:*`.
_SYMBOLIC = re.compile(r"^--?\w{1,3}-?$|[<>{}$%+#]|\.\.|(?:^|\W)\*|^\W+$")
_VERSIONED = re.compile(r"[a-z]{3,}\d+")
_COMPOUND = re.compile(
    r"(pre|re|non|un|anti|multi|sub|de|mis|over|under|auto|meta|inter|web|off|on)([a-z]{3,})"
    r"|([a-z]{3,})(out|up|on|in|off|back|list|name|stamp|line|time|path|root|load|shell|point|only)"
)


class Wanted(Enum):
    ASSERTED = ""
    NEGATED = "NOT "
    EITHER = "ANY "


class Term(NamedTuple):
    written: str  # as in the rubric
    body: str  # without NOT or ANY
    wanted: Wanted
    spellings: tuple[str, ...] = ()  # normal forms, with `*` for any ending; none for a regex or a symbol
    has_negator: bool = False

    @property
    def is_regex(self) -> bool:
        return self.body.startswith(REGEX_PREFIX)


class Entry(NamedTuple):
    groups: tuple[tuple[Term, ...], ...]  # each holds alternatives
    followers: tuple[int, ...] = ()  # the groups that must come soon after the one before them


def requirements(rule: Mapping[str, Any]) -> list[list[Entry]]:
    """A rule holds when each requirement has one entry that matches. Only `match: all` gives several."""
    if rule.get("accept"):
        return [[_parse_entry(entry) for entry in _texts(rule, "accept")]]
    patterns = [_term(pattern, pattern) for pattern in _texts(rule, "patterns")]
    variants = [_term(variant, variant) for variant in _texts(rule, "variants")]
    if not patterns:
        raise ValueError("'patterns' must be a list with at least one string")
    if rule.get("match") == "all":
        return [[Entry(((pattern, *variants),))] for pattern in patterns]
    return [[Entry(((*patterns, *variants),))]]


def contradictions(rule: Mapping[str, Any]) -> list[Entry]:
    return [_parse_entry(entry) for entry in _texts(rule, "contradicted_by")]


def keywords(spec: Mapping[str, Any]) -> list[str]:
    """Every literal term of the criteria, as plain words."""
    rules = (rule for rule in spec["rubric"] if rule.get("accept") or rule.get("patterns"))
    entries = (entry for rule in rules for requirement in requirements(rule) for entry in requirement)
    terms = (term for entry in entries for group in entry.groups for term in group if not term.is_regex)
    return list(dict.fromkeys(term.body.replace("*", "") if term.spellings else term.body for term in terms))


def _texts(rule: Mapping[str, Any], field: str) -> list[str]:
    texts = rule.get(field) or []
    if not all(map(str.strip, texts)):
        raise ValueError(f"each item of '{field}' must be a non-empty string")
    return texts


@lru_cache(maxsize=8192)
def _parse_entry(entry: str) -> Entry:
    pieces = re.split(rf"(?<= )(\+|{_THEN})(?= )", f" {' '.join(entry.split())} ")
    try:
        groups = [tuple(_parse_term(term.strip()) for term in re.split(r"(?<= )\|(?= )", g)) for g in pieces[::2]]
    except ValueError as error:
        raise ValueError(f"in the entry {entry!r}: {error}") from None
    return Entry(tuple(groups), tuple(index for index, joint in enumerate(pieces[1::2], 1) if joint == _THEN))


def _parse_term(written: str) -> Term:
    wanted = Wanted(written[:4]) if written.startswith(("NOT ", "ANY ")) else Wanted.ASSERTED
    body = written.removeprefix(wanted.value)
    if body in ("", "NOT", "ANY"):
        raise ValueError("a term is missing next to '+', '|', THEN, NOT or ANY")
    if body.startswith(("NOT ", "ANY ")):
        raise ValueError(f"{written!r} has more than one NOT or ANY")
    if not body.startswith(REGEX_PREFIX) and re.search(r"\w\| | \|\w|\w\|\w", body):
        raise ValueError(f"'|' needs a space on both sides in {body!r}")
    return _term(written, body, wanted, True)


@lru_cache(maxsize=65536)
def _term(written: str, body: str, wanted: Wanted = Wanted.ASSERTED, allows_wildcards: bool = False) -> Term:
    if body.startswith(REGEX_PREFIX):
        if body == REGEX_PREFIX:
            raise ValueError("'regex:' has no pattern after it")
        rubric_pattern(body)
        return Term(written, body, wanted)
    words = [word for word in normalise(body).split() if word not in MARKS]
    if not words or _SYMBOLIC.search(body) or ("*" in body and not allows_wildcards):
        return Term(written, body, wanted)
    has_negator = not _OWN_NEGATORS.isdisjoint(words) or words[-1] in _REJECTIONS or words[0] == "instead"
    return Term(written, body, wanted, _spellings(body), has_negator)


def _spellings(body: str) -> tuple[str, ...]:
    tokens = body.split()
    choices = [_token_spellings(token) for token in tokens]
    if len(tokens) > 1 and tokens[-1][0].isdigit() and tokens[-2].isalpha():  # "type: 10", "type = 10"
        choices[-1] += [joint + spelling for joint in (": ", "> ", "be ") for spelling in choices[-1]]
    spellings = ["".join(choice) for choice in islice(product(*choices), _MAX_SPELLINGS)]
    if len(tokens) == 2 and all(token.isalpha() and normalise(token) for token in tokens):
        spellings.append(normalise("".join(tokens)))
    spellings += [re.sub(r"[,:;()>] ", "", spelling) for spelling in spellings]
    return tuple(dict.fromkeys(filter(None, (spelling.lstrip(",:;()> ") for spelling in spellings))))


def _token_spellings(token: str) -> list[str]:
    """A compound may be written closed, hyphenated or open."""
    plain = fold(token)
    if _VERSIONED.fullmatch(plain):
        return [f"{plain}{VARIANT} "]
    writings = [plain]
    if re.search(r"\w-\w", plain):
        writings.append(plain.replace("-", ""))
    elif compound := _COMPOUND.fullmatch(plain):
        writings.append(" ".join(filter(None, compound.groups())))
    if token.endswith("*"):
        return [spelling for writing in writings for spelling in _prefix_spellings(writing)]
    return [re.sub(r"[.?] ", "", normalise(writing)) for writing in writings]


def _prefix_spellings(writing: str) -> list[str]:
    """Answers are stemmed, so a prefix also stands for the stems that no longer begin with it (`logg*`, log)."""
    found = re.search(r"[^\W_]+$", writing)
    if not found:
        return [normalise(writing)]
    head, prefix = normalise(writing[: found.start()]), found[0]
    endings = ("", "e", "ed", "ing", "ation") if len(prefix) > 3 else ("",)
    stems = dict.fromkeys(stem(prefix + ending) for ending in endings)
    return [f"{head}{prefix}* ", *(f"{head}{form} " for form in stems if not form.startswith(prefix))]
