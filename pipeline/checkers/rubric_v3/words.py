"""Reduces text to its normal form: stems and clause marks, each followed by one space.

Marks are `.` and `?` (end of a sentence), `,` `:` `(` `)`, `;` (also dashes and table cells) and `>` (arrows).
The form of each white-space-separated token is remembered, so that a whole answer is reduced without a Python loop.
"""

import re
import unicodedata
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

MARKS = frozenset(".?,:();>")
_MAX_ABBREVIATION = 11
_MAX_REMEMBERED = 200_000
_MAX_REMEMBERED_LENGTH = 80
_remembered: dict[str, str] = {}

_ARTICLES = frozenset(["a", "an", "the"])
_IRREGULAR = Path(__file__).with_name("irregular_forms.txt").read_text("utf-8").splitlines()
_BASE_FORMS = {form: forms.split()[0] for forms in _IRREGULAR for form in forms.split()}
_UNINFLECTED = re.compile(
    "https|ldaps|ftps|this|its|thus|yes|news|always|perhaps|whereas|(?:no|any|some|every)thing|during|embed"
)
_CONTRACTIONS = (
    {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not"}
    | {f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "are", "should", "would", "could")}
    | {f"{subject}'s": f"{subject} be" for subject in ("it", "that", "there", "here", "what")}
)
_CLITICS = {"n't": " not", "'re": " be", "'m": " be", "'ve": " have", "'ll": " will", "'d": " would", "'s": ""}
_EXPANSIONS = _CONTRACTIONS | _CLITICS
_CONTRACTION = re.compile(rf"\b(?:{'|'.join(_CONTRACTIONS)})\b|(?<=\w)(?:{'|'.join(_CLITICS)})\b")
_SHORTHAND = {"w/o": "without ", "w/": "with ", "&": "and ", "!=": "be not ", "=": "> ", "-": "; ", "--": "; "}
_ABBREVIATION = re.compile(r"\W*(?:(?:[a-z]\.){2,}|(?:vs|cf|etc|approx|incl|esp|resp|eg|ie|fig|mr|dr)\.)\W*")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("’‘ʼ′´", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒−", "-")
    | dict.fromkeys("–—―", "--")
    | dict.fromkeys("→⇒⟶➜➔↔", "->")
    | dict.fromkeys("*`~\u00ad\u200b\u200c\u200d\u2060\ufeff")
    | {"≠": " not ", "。": ". ", "、": ", ", "•": "; "}
)
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_PIECE = re.compile(
    rf"""(?P<word>[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+)
    |(?P<arrow>[-=]{{1,2}}>)
    |(?P<dash>(?<=[\w)"])--(?=[\w"])|[;|])
    |(?P<end>(?<=[^\s./\\])[.!?](?=["')\]_]{{0,6}}(?:\s|$)))
    |(?P<kept>,(?!\d{{3}})|:(?=["'_]{{0,3}}$)|^\(|(?<!\()\)(?=\W{{0,6}}$))""",
    re.VERBOSE,
)
_EMPHASIS = re.compile(r"(?<!\w)_+|(?<!_)_++(?!\w)")
_BRITISH = re.compile(r"(?<=\w{4})is(?=(?:e|ed|es|ing|ations?)$)")
_VOWEL = re.compile("[aeiouy]")
_LOST_FINAL_E = re.compile("[^aeiou]?[aeiou][^aeiouwxy]|[^aeiou]u")
_RUSSIAN_ENDING = re.compile("(?<=[а-я]{4})(?:[ая]ми|[ое]го|[ое]му|[аеиоуыя][еиймхюя]|[ое]в|[аеиоуыьюя])$")


def stem(word: str) -> str:
    """One form for a lower-case word's plural, -s, -ed and -ing. Derived words (detect, detection) stay apart."""
    word = _BASE_FORMS.get(word, word)
    if not word.isascii():
        return _RUSSIAN_ENDING.sub("", word)
    if len(word) < 3 or _UNINFLECTED.fullmatch(word):
        return word
    if "is" in word:
        word = _BRITISH.sub("iz", word)
    if word.endswith("xes") or (word.endswith("ies") and len(word) > 4):
        word = word[:-2]
    elif word[-1] == "s" and word[-2] != "s":
        word = word[:-1]
    word = _without_verb_ending(word)
    if len(word) > 4 and word.endswith(("e", "ll")):
        word = word[:-1]
    if len(word) > 4 and word[-1] == "s" and word[-2] != "s":
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 2 and word[-1] == "y" and word[-2] not in "aeou" else word


def _without_verb_ending(word: str) -> str:
    if not word.endswith(("ing", "ed")) or word.endswith("eed"):
        return word
    root = word[:-3] if word[-1] == "g" else word[:-2]
    if len(root) < 2 or not _VOWEL.search(root):
        return word
    if len(root) > 3 and root[-1] == root[-2] and root[-1] in "bdgmnprt":
        return root[:-1]
    return root + "e" if _LOST_FINAL_E.fullmatch(root) else root


def fold(text: str) -> str:
    """Lower case, with plain punctuation and no accents, emphasis or invisible characters."""
    text = text.translate(_PUNCTUATION)
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def _reduce(token: str) -> str:
    if token.isascii() and token.isalnum():
        word = token.lower()
        if word not in _CONTRACTIONS:
            return "" if word in _ARTICLES else stem(word) + " "
    token = _EMPHASIS.sub("", fold(token))
    if token in _SHORTHAND:
        return _SHORTHAND[token]
    if len(token) <= _MAX_ABBREVIATION and _ABBREVIATION.fullmatch(token):
        token = token.replace(".", "")
    pieces = []
    for piece in _PIECE.finditer(_CONTRACTION.sub(lambda found: _EXPANSIONS[found[0]], token)):
        if piece.lastgroup == "word":
            pieces.append("" if piece[0] in _ARTICLES else stem(piece[0]) + " ")
        else:
            mark = {"arrow": ">", "dash": ";"}.get(piece.lastgroup or "", piece[0])
            pieces.append(". " if mark == "!" else mark + " ")
    return "".join(pieces)


def form_of(token: str) -> str:
    form = _remembered.get(token)
    if form is None:
        form = "".join(map(_reduce, token.split()))
        if len(_remembered) >= _MAX_REMEMBERED:
            _remembered.clear()
        if len(token) <= _MAX_REMEMBERED_LENGTH:
            _remembered[token] = form
    return form


def forms_of(tokens: list[str]) -> Sequence[str]:
    if len(tokens) < 2:  # itemgetter would give no tuple
        return list(map(form_of, tokens))
    try:
        forms: Sequence[str] = itemgetter(*tokens)(_remembered)
    except KeyError:
        known = map(_remembered.get, tokens)
        forms = [form_of(token) if form is None else form for token, form in zip(tokens, known, strict=True)]
    return forms


def normalise(text: str) -> str:
    return "".join(map(form_of, text.split()))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(normalise(words).split())


def any_of(phrases: str) -> str:
    """A regex for the normal form of any of these comma-separated phrases, closing space included."""
    forms = {normalise(phrase) for phrase in phrases.split(",")}
    return f"(?:{'|'.join(map(re.escape, sorted(forms, key=lambda form: (-len(form), form))))})"


FUNCTION_WORDS = vocabulary(
    "be have do will would can could should may might must to of in on at by for from with as into and or but so if "
    "that this these those it its they them their you your we our i my which what who why how when where there than "
    "then because not no any each also de la el en que y los las un una para con es se и в на с что для по не это"
)
