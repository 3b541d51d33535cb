"""Decides whether a sentence asserts or denies one of its phrases. Only nearby words are read."""

import re
from enum import Enum

from pipeline.checkers.rubric_v3.words import MARKS, any_of, vocabulary

_WINDOW = 240  # characters read on each side
_CLOSE = 2  # content words that may stand between a negator and what it surely denies
_FAR = 8
_MAX_ITEM_WORDS = 3
_MAX_WARNING_LENGTH = 80
_PREDICATE_REACH, _DOUBLE_NEGATION_REACH = 14, 4  # words


class Polarity(Enum):
    ASSERTED = 1
    DENIED = 2
    # A negation is near, but the phrase may still be meant: "if X is not set", "without X it fails", "prevents X".
    UNSURE = 3


NEGATORS = vocabulary(
    "not no never neither nor none nothing nobody without nunca ni sin tampoco jamás ningún ninguna не нет ни без "
    "нельзя никогда"
)
_WEAK_NEGATORS = vocabulary(
    "avoid prevent lack missing absent absence unable impossible fail zero eliminate bypass skip regardless "
    "against irrespective independent unlikely hardly rarely unnecessary insufficient unaffected "
    "evita evitar evite избегайте"
)
_COMPARERS = vocabulary("rather instead unlike вместо")
_CUES = NEGATORS | _WEAK_NEGATORS | _COMPARERS | vocabulary("pointless useless needless non forget ignore")
CONDITIONS = vocabulary("if unless when whenever whether until where once si если")
CLAUSE_OPENERS = vocabulary(
    "but however so because since while whereas although though therefore thus hence then which yet except pero sino "
    "porque но однако поэтому"
)
EXPLAINERS = vocabulary("because since as") | frozenset(".;:>(")
_STOPS = MARKS | CONDITIONS | CLAUSE_OPENERS
_FILLERS = vocabulary(
    "to be do have need require use using any even really actually necessarily ever always longer more at all worry "
    "about rely depend on of bother try want get reason point you your its their this that than going uses usar "
    "utilice необходимо нужно нужен надо следует стоит используйте использовать"
)
_LINKS = vocabulary("in during from with by against after before as through via into for across inside over")
_VERBS_OF_NEW_CLAUSE = vocabulary("can could will would may might must should it they we")
_GRAMMAR = _FILLERS | NEGATORS | _LINKS | vocabulary("mean think true")
# After a negator, these turn it into emphasis.
_REVERSERS = vocabulary(
    "only just merely simply solely forget ignore overlook neglect omit skip miss doubt hesitate underestimate "
    "myth impossible uncommon unusual unlike wonder solo olvide olvides только забудьте забывайте"
)
_ALTERNATIVES = vocabulary("or nor o или")
_LIMITS = ("when ", "if ", "unless ", "without ", "until ", "on ", "to ", "across ")
# A denial of one of these verbs covers what follows it: "is not caused by X", "does not come from X".
_ATTRIBUTIONS = vocabulary("cause due explain come result stem relate attribute blame down linked tied trigger")
_QUALIFIERS = vocabulary("before after as without that")  # "never deploy it before X" asks for X
_PURPOSES = _VERBS_OF_NEW_CLAUSE | vocabulary("to for by that be")  # where "instead of ..." ends
_FOIL_LINKS = vocabulary("as in by from through with")
_WARNERS = vocabulary("warn advise recommend argue decide")
_NEEDLESS = vocabulary("unnecessary pointless useless needless")
_ORDERS_AGAINST = vocabulary("avoid forget ignore")
_ALSO_FACTS = vocabulary("false wrong incorrect")  # "the flag is false by default", "a wrong SPN"
_TRANSITIVE = vocabulary("need require cause")
_LIMITABLE = vocabulary("work apply")
_FAILURES = vocabulary("fail break useless impossible")

_ABSENCES = "missing, absent, disabled, unaffected, impossible, insufficient, avoided, fail, off"
_DISMISSALS = (
    "irrelevant, unnecessary, unneeded, useless, pointless, unrelated, unimportant, immaterial, myth, false, untrue, "
    "wrong, incorrect, misleading, misconception, red herring, bad idea, waste, overkill, irrelevante, innecesario, "
    "redundant, wasted, superfluous, needless, futile, ineffective, obsolete, ruled out, distraction, mistake, "
    "beside point, achieves nothing, adds nothing, solves nothing, gains nothing, make matters worse, "
    "make things worse, falso, mito, миф, неверно"
)
_COMMON_IN_DISMISSALS = vocabulary("achieve add solve gain make matter thing")
_DISMISSIVE = any_of(_DISMISSALS)
_VALUED = any_of(
    "needed, required, necessary, relevant, matter, important, help, helpful, useful, work, apply, applicable, true, "
    "correct, cause, issue, problem, reason, answer, factor, concern, involved, recommended, option, case, worth, "
    "effect, influence, role, part, bearing, difference, use, good, benefit, fix, solution, culprit, blame, related, "
    "necesario, necesita, importa, нужен, нужна, нужно, требуется, важно"
)
_AUXILIARY = any_of(
    "be, do, will, would, can, could, should, must, may, have, need, seem, remain, get, play, make, es, se, это"
)
_ADVERB = any_of("also, really, simply, just, actually, completely, totally, entirely, usually, still, even, here")
_NOT = any_of("not, no, never, no longer, none, не")
_NOT_NOUNS = (_STOPS | _LINKS | NEGATORS | vocabulary("and that it you they")) - MARKS
_NOUN = rf"(?!(?:{'|'.join(sorted(_NOT_NOUNS))}) )\w+ "
_OTHER_SUBJECTS = rf"(?:, (?:\w+ ){{1,3}}){{0,4}}(?:, )?(?:and|or) (?:{_NOUN}){{1,2}}?"
_SUBJECT_REST = rf"(?:\( (?:\w+ ){{1,5}}\) )?(?P<rest>(?:{_NOUN}){{0,3}}?|{_OTHER_SUBJECTS})"
_PREDICATE = re.compile(
    rf"{_SUBJECT_REST}(?:\) )?(?:(?P<verb>(?:{_AUXILIARY}){{1,2}})|(?P<mark>[:;>(] ))?(?:{_ADVERB})?"
    rf"(?:(?P<negator>{_NOT})(?:{_ADVERB}|be |have |to |go |es ){{0,3}}(?P<next>\S+ )"
    rf"|(?P<dismissal>{_DISMISSIVE})|(?P<absence>{any_of(_ABSENCES)}))"
)
_PREDICATE_CUES = (NEGATORS | vocabulary(f"{_DISMISSALS}, {_ABSENCES}")) - MARKS - _COMMON_IN_DISMISSALS
_IS_VALUED, _IS_DISMISSIVE = re.compile(_VALUED), re.compile(_DISMISSIVE)
UNTRUE = any_of("false, untrue, wrong, incorrect, myth, misconception, not true, not case, not correct")
_FALSE_THAT = re.compile(
    rf" (?<!not )(?<!no )(?:{UNTRUE}"
    rf"{any_of('that, to say, to claim, to assume, to think, be that')}"
    rf"|{any_of('es falso que, no es cierto que, неверно что')})"
)
_CORRECTIONS = vocabulary("but instead because since") | {";"}
_FALSE_THAT_CUES = vocabulary("false untrue wrong incorrect myth misconception true case correct falso cierto неверно")
_WARNING = (
    rf"(?:{any_of('do not, never, should not, must not, no need to, not to')}"
    rf"{any_of('use, need, do, try, run, rely on, bother with, recommend, check')}?"
    rf"|{any_of('no uses, no utilice, evita, не используйте, избегайте')}"
    rf"|{any_of('avoid, myth, common myth, misconception, common misconception, false claim, irrelevant, red herring')}"
    rf"|{any_of('not needed, not required, not relevant, not recommended, unnecessary, do not work, do not help')}"
    rf"|{any_of('ruled out, wrong approach, wrong answer, do not matter, will not work, will not help')})"
)
_WARNING_LEAD = re.compile(
    rf"{any_of('you, we, please, what, things to, what to, things that, these, these are, following, following are')}?"
    rf"{_WARNING}{any_of('any of, either of')}?{any_of('these, this, following')}?(?:: |\. $)"
)


_ANY_CUE = _CUES | _PREDICATE_CUES | vocabulary("rule herring")


def is_plain(sentence: str) -> bool:
    """Whether every phrase of this sentence is asserted, as in most sentences."""
    return _ANY_CUE.isdisjoint(sentence.split())


def is_warning(sentence: str) -> bool:
    """Whether what this sentence introduces is rejected: "Do not use:", "Myths"."""
    found = _WARNING_LEAD.match(sentence)
    return found is not None and len(sentence) - found.end() <= 2


def polarity(text: str, sentence_start: int, start: int, end: int, sentence_end: int) -> Polarity:
    """Of the phrase `text[start:end]`."""
    floor = max(sentence_start, start - _WINDOW)
    before, after = text[floor:start].split(), text[end : min(sentence_end, end + _WINDOW)].split()
    is_warned = ":" in before and _WARNING_LEAD.match(text[sentence_start : sentence_start + _MAX_WARNING_LENGTH])
    if is_warned and EXPLAINERS.isdisjoint(before[before.index(":") + 1 :]):
        return Polarity.DENIED
    if not _FALSE_THAT_CUES.isdisjoint(before):
        frame = _FALSE_THAT.search(text, floor - 1, start)
        if frame and _CORRECTIONS.isdisjoint(text[frame.end() : start].split()):
            return Polarity.DENIED if NEGATORS.isdisjoint(text[frame.end() : start].split()) else Polarity.UNSURE
    earlier = Polarity.ASSERTED if _CUES.isdisjoint(before) else _from_words_before(before, after)
    if earlier is Polarity.DENIED or _PREDICATE_CUES.isdisjoint(after[:_PREDICATE_REACH]):
        return earlier
    later = _from_predicate(text, end, before)
    return earlier if later is Polarity.ASSERTED else later


def _clause(before: list[str]) -> list[str]:
    """The words back to the start of the clause, its opening word included."""
    for index in range(len(before) - 1, -1, -1):
        if before[index] in _STOPS:
            return before[index + (before[index] in MARKS) :]
    return before


def _from_words_before(before: list[str], after: list[str]) -> Polarity:
    distance, is_linked, crossed_and = 0, False, False
    in_list = not _ALTERNATIVES.isdisjoint(_list_ahead(after))
    index = len(before)
    while (index := index - 1) >= 0 and distance <= _FAR:
        word = before[index]
        if word in _CUES and (verdict := _judge_cue(before, index, distance, is_linked)):
            if crossed_and and before[index + 1] not in _FILLERS:
                return Polarity.ASSERTED
            return verdict
        if word == ")" and "(" in before[:index]:
            index -= before[index::-1].index("(")
        elif word in _ALTERNATIVES or (word == "," and in_list and distance <= _MAX_ITEM_WORDS):
            distance, in_list = 0, True
        elif word == "and" and index == len(before) - 1 and (not after or after[0] in MARKS):
            crossed_and = True
        elif word in _STOPS or word == "and":
            break
        elif word in _LINKS or word in _VERBS_OF_NEW_CLAUSE:
            is_linked = is_linked or not (index and before[index - 1] in _FILLERS)
        elif word in ("that", "be") and index and before[index - 1] not in _GRAMMAR:
            is_linked = True  # a relative clause begins, or the main verb comes after one
        elif word not in _FILLERS:
            distance += 1
    return Polarity.ASSERTED


def _list_ahead(after: list[str]) -> list[str]:
    """The following words, for as long as they read as short items of a list."""
    length = 0
    for index, word in enumerate(after):
        length = 0 if word == "," else length + 1
        if length > _MAX_ITEM_WORDS or (word != "," and word in _STOPS):
            return after[:index]
    return after


def _judge_cue(before: list[str], index: int, distance: int, is_linked: bool) -> Polarity | None:
    """What the word at `index` does to the phrase after `before`. None if it does nothing."""
    cue, between, clause = before[index], before[index + 1 :], _clause(before[:index])
    is_close = distance <= _CLOSE and not is_linked
    if cue == "non":
        return None if between else Polarity.UNSURE
    if cue in _COMPARERS:
        if cue in ("rather", "instead") and between[:1] not in (["than"], ["of"]):
            return Polarity.ASSERTED
        is_reached = is_close or _PURPOSES.isdisjoint(between[2:])
        return Polarity.DENIED if is_reached and "use" not in between[2:] else Polarity.UNSURE
    if cue == "against":
        return Polarity.DENIED if clause[-1:] and clause[-1] in _WARNERS and NEGATORS.isdisjoint(clause) else None
    if cue not in NEGATORS:
        if not NEGATORS.isdisjoint(clause[-2:]):
            return None if cue in _WEAK_NEGATORS and cue not in _REVERSERS else Polarity.ASSERTED
        if cue in _ORDERS_AGAINST and is_close and clause[-1:] in ([], ["should"], ["must"]):
            return Polarity.DENIED if not index or before[index - 1] != ">" else Polarity.UNSURE
        if cue in _NEEDLESS and between[:1] == ["to"] and is_close:
            return Polarity.DENIED
        return Polarity.UNSURE if distance <= _CLOSE + 1 and cue in _WEAK_NEGATORS else None
    if between and (between[0] in _REVERSERS or (cue == "no" and between[0] == "matter")):
        return Polarity.ASSERTED
    if cue == "without":
        if not _VERBS_OF_NEW_CLAUSE.isdisjoint(between):
            return Polarity.ASSERTED
        if len(clause) < 2 or not _FAILURES.isdisjoint(clause):
            return Polarity.UNSURE
    is_order = clause in ([], ["do"]) or clause[-1] in ("should", "must")
    is_doubled = cue != "nor" and not NEGATORS.isdisjoint(clause[-_DOUBLE_NEGATION_REACH:])
    is_hedged = is_doubled or not CONDITIONS.isdisjoint(clause)
    if cue in ("not", "never") and between:
        verb = between[between[0] == "be" and len(between) > 1]
        covers_all = (is_order and bool(clause or cue == "never")) or verb in _ATTRIBUTIONS
        if covers_all and not is_hedged and _QUALIFIERS.isdisjoint(between):
            return Polarity.DENIED  # "do not change X in Y" denies Y too
        if clause == [] and before[index - 1 : index] == [","] and between[0] in _FOIL_LINKS and distance <= _CLOSE + 2:
            return Polarity.DENIED  # "in A, not in B"
        if not is_order and distance > 1 and between[0] not in _FILLERS:
            return Polarity.UNSURE  # "it does not restrict API requests" denies the restricting
    return Polarity.DENIED if is_close and not is_hedged else Polarity.UNSURE


def _from_predicate(text: str, end: int, before: list[str]) -> Polarity:
    found = _PREDICATE.match(text, end, end + _WINDOW)
    if not found:
        return Polarity.ASSERTED
    clause = _clause(before)
    is_subject = CONDITIONS.isdisjoint(clause) and _LINKS.isdisjoint(clause[-2:])
    if found["rest"][:1] == "," or found["rest"].startswith(("and ", "or ")):
        is_subject = is_subject and len(clause) <= 1
    if found["absence"]:
        return Polarity.UNSURE
    if found["dismissal"]:
        stands_alone = text[found.end() : found.end() + 1] in MARKS
        signs = [found["verb"], stands_alone]
        if not (all(signs) if found["dismissal"][:-1] in _ALSO_FACTS else any(signs)):
            return Polarity.ASSERTED
        return Polarity.DENIED if is_subject else Polarity.UNSURE
    following = found["next"]
    if following[:-1] in _REVERSERS or _IS_DISMISSIVE.match(following):
        return Polarity.ASSERTED
    is_bare = following[0] in MARKS
    if _IS_VALUED.match(following):
        # "X does not require Y" denies Y, not X.
        has_object = following[:-1] in _TRANSITIVE and not (found["verb"] or "be ").endswith("be ")
        # "X does not work when Y" and "X is not applied" are facts about X.
        if following[:-1] in _LIMITABLE and (found["verb"] == "be " or text.startswith(_LIMITS, found.end())):
            return Polarity.UNSURE
        return Polarity.DENIED if is_subject and not has_object else Polarity.UNSURE
    if found["verb"] == "should " and following == "use ":
        return Polarity.DENIED
    is_about_phrase = found["verb"] or is_bare or (not found["rest"] and found["negator"] != "no ")
    return Polarity.UNSURE if is_about_phrase else Polarity.ASSERTED
