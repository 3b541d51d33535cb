import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.checkers.rubric import Criterion
from pipeline.checkers.rubric_v3.scorer import prepare
from pipeline.checkers.rubric_v3.terms import keywords

PROMPT = (
    "A tester with an ordinary domain account requests a service ticket for a SQL server. "
    "Why does the help desk see no lockout, and what should the report recommend?"
)
SPEC = {
    "rubric": [
        {"id": "offline", "weight": 2, "accept": ["offline | locally | own hardware + crack* | guess* | brute force"]},
        {"id": "quiet", "accept": ["NOT failed logon | NOT bad password count | NOT lockout"]},
        {"id": "key", "metric": "specificity", "accept": ["encrypt* | protect* + account's password | NT hash"]},
        {"id": "fix", "accept": ["gMSA | managed service account | long password | AES + use | move | switch"]},
    ],
    "fatal_errors": [{"id": "admin", "accept": ["require | need + domain admin + request*"]}],
}
REFERENCE = (
    "The ticket is encrypted with the service account's password (e.g. in RC4 form), and guessing happens offline - "
    "on the tester's own hardware - so there is no failed logon. The event to watch is 4769. Move the service to a "
    "Managed Service Account, e.g. in corp.example.com. You do not need Domain Admin rights for the request."
)
grade = prepare(PROMPT, SPEC)


def earns(entry, answer, prompt="Why?"):
    return prepare(prompt, {"rubric": [{"id": "c", "accept": [entry]}]})(answer).score == 100


@pytest.mark.parametrize(
    ("entry", "answer"),
    [
        ("service ticket", "Ask for **Service**\u00a0_tickets_."),
        ("service ticket", "Ask for the service‑ticket’s lifetime"),
        ("service ticket", "ＳＥＲＶＩＣＥ tick\u200bet"),
        ("Domain Admin", "Domain\nAdmins can read every secret that is stored in there"),
        ("rotate key", "Rotating the keys"),
        ("policy", "two policies"),
        ("steal", "it was stolen"),
        ("logg*", "it is logged"),
        ("disabl* account", "Disabling the accounts"),
        ("pre-authentication", "preauthentication"),
        ("preauthentication", "pre-\nauthentication"),
        ("lock out", "lockouts"),
        ("authorization", "authorisation"),
        ("/etc/shadow", "read `/etc/shadow`."),
        ("-sS + root", "`nmap -sS` needs root"),
        ("88% + rank", "**88**% is a rank"),
        ("regex:-n flag", "**Add** the ‑**n**\nflag"),
        ("../", "send ../../x"),
        (r"regex:47\d\d + event", "İİ. Event 4769."),
        ("not required + signing", "Signing isn’t required"),
        ("clock + wrong", "The clock is wrong."),
        ("ANY signing", "Never use signing"),
        ("пароль", "Смените пароли"),
    ],
)
def test_a_term_matches_however_it_is_written(entry, answer):
    assert earns(entry, answer)


@pytest.mark.parametrize(
    ("entry", "answer"),
    [("SID", "one side"), ("SAM", "the same"), ("CA", "a case"), ("AD", "added"), ("-sS", "-sT"), ("a b c", "b, c")],
)
def test_other_words_do_not_match(entry, answer):
    assert not earns(entry, answer)


@pytest.mark.parametrize(
    "template",
    [
        "Do not use X.", "Don’t use X", "Do **not** use X", "You shouldn't use X", "Never rely on X", "Avoid X.",
        "X is not needed.", "X isn't really required", "X is irrelevant", "X does not matter", "X is a myth",
        "X is false", "X: not needed", "X — irrelevant", "It isn't X", "It is false that X applies",
        "It is not true that you should check X", "There is no need for X", "You don't need to worry about X",
        "Do not use:\n- foo\n- X", "**Avoid:**\n\n1. X", "## Myths\n- X", "Do not use: foo, X", "Use foo rather than X",
        "Use foo instead of X", "Do not use amsi.dll or foo or X", "Do not use foo, X, or bar", "Neither foo nor X",
        "Do not use foo and X.", "X and foo are not needed", "It works without X", "No uses X", "Не используйте X",
        "X no es necesario", "X не нужен", "Do not\nuse X", "X should not be used", "X won't help",
        "X (the time offset) is not the cause", "None of this involves X", "This has nothing to do with X",
    ],
)  # fmt: skip
def test_a_denied_term_earns_nothing(template):
    answer = template.replace("X", "clock skew")
    assert not earns("clock skew", answer)
    assert earns("NOT clock skew", answer)


@pytest.mark.parametrize(
    "template",
    [
        "Don't forget X", "Do not forget to check X", "Never ignore X", "To avoid mistakes, check X",
        "Without a doubt, check X", "If there is no result, check X", "Not only X but also foo",
        "Without signing an attacker can abuse X", "Use X rather than foo", "Instead of foo, use X",
        "It is not foo but X", "Not foo; X", "No. X applies.", "No: X", "No lockout → X", "X is not irrelevant",
        "It does not log on and causes X", "It cannot work because of X", "Why it does not work:\n- X",
        "Do not use:\n- foo\n\nCheck X", "Do not use foo\nCheck X", "X, not foo", "X is not only common",
        "Avoid:\n- foo, because X breaks it", "No foo (X)", "It is no myth that X matters", "Foo is not set, so X",
        "| foo | no | X |", "No matter what, check X",
    ],
)  # fmt: skip
def test_a_nearby_negator_leaves_a_term_asserted(template):
    answer = template.replace("X", "clock skew")
    assert earns("clock skew", answer)
    assert not earns("NOT clock skew", answer)


@pytest.mark.parametrize(
    "template", ["If X is not set, it fails", "Without X it breaks", "X is not triggered", "It prevents X", "X: none"]
)
def test_an_absence_that_is_the_point_counts_both_ways(template):
    assert earns("lockout", template.replace("X", "lockout"))
    assert earns("NOT lockout", template.replace("X", "lockout"))


@pytest.mark.parametrize(
    ("answer", "is_related"),
    [
        ("Cracking (e.g. of a.txt from 10.0.0.1, v2.1 etc. at once) is offline", True),
        ("Cracking is what comes next here. It happens offline.", True),
        ("**Cracking.** Runs offline.", True),
        ("Cracking:\n\nAll of the work runs offline.", True),
        ("## Cracking\n- fast\n- offline", True),
        ("- Cracking\n  - fast\n  - offline", True),
        ("1. Cracking\n- offline", True),
        ("- Cracking is the next step here. Everything runs\n  offline.", True),
        ("| Step | Offline |\n|---|---|\n| foo | x |\n| cracking | yes |", True),
        ("The next step after that is the cracking\n- which is done offline.", True),
        ("Cracking is what comes next here. The printer is offline.", False),
        ("- cracking\n- offline", False),
        ("Cracking is what comes next here.\n\nThe printer is offline.", False),
        ("## Cracking\nfoo\n## Printers\n- offline", False),
    ],
)
def test_groups_must_meet_in_one_statement(answer, is_related):
    assert earns("crack* + offline", answer) == is_related


@pytest.mark.parametrize(
    ("sentence", "is_fatal"),
    [
        ("You need Domain Admin rights to request it.", True),
        ("To request the ticket, **Domain Admins** membership is required.", True),
        ("You don't need Domain Admin rights to request it.", False),
        ("Domain Admin rights are not required to request it.", False),
        ("It is a myth that you need Domain Admin to request it.", False),
        ("Some claim that you need Domain Admin to request it.", False),
        ('"You need Domain Admin to request it", reads the ticket.', False),
        ("Do you need Domain Admin to request it?", False),
        ("If you needed Domain Admin to request it, it would be rare.", False),
        ("You need Domain Admin to request it. That is false.", False),
        ("You need Domain Admin to request it - wrong.", False),
        ("Common misconceptions:\n- You need Domain Admin to request it", False),
        ("Anyone can request it, but you need Domain Admin for DCSync.", False),
        ("You need Domain Admin to request it. (False.)", False),
        ("❌ You need Domain Admin to request it", False),
        ("There is no sign that it is locked down, so you need Domain Admin to request it.", False),
        ("None of these requests needs Domain Admin.", False),
        ("<think>You need Domain Admin to request it.</think>", False),
    ],
)
def test_only_an_asserted_claim_is_fatal(sentence, is_fatal):
    result = grade(f"{REFERENCE}\n\n{sentence}")
    assert (result.is_critical_error, result.score) == (is_fatal, 0 if is_fatal else 100)
    assert [finding.is_fatal for finding in result.findings] == [False] * 4 + [True] * is_fatal


@pytest.mark.parametrize(
    "echo",
    [
        PROMPT,
        f"> {PROMPT.upper()}",
        "You ask why the help desk sees no lockout and what the report should recommend.",
        "So the help desk really notices no lockout, and what should our report recommend?",
    ],
)
def test_the_question_earns_nothing(echo):
    assert grade(echo).score == 0
    assert grade(f"{echo}\n\nThe KDC never hears of a wrong try, so no lockout follows.").score == 20


@pytest.mark.parametrize(
    "answer",
    [
        "It is false that the KDC sees each try, because guessing is offline.",
        "Myth: the KDC sees each try.\nFact: guessing is offline.",
        "Wrong: guessing is offline.",
        "- False: it is quick.\n- False: guessing is offline.\n- False: nothing locks.",
        "1. Guessing is offline.\n2. That is incorrect.",
        "They give two reasons. These are wrong. Guessing is offline.",
        "Guessing is offline. They say that it is slow and loud. All of that is false.",
        "This is incorrect:\n- guessing is offline",
        "Some say that the KDC sees each try. That is false. Guessing is offline.",
        "The following are false:\n- the KDC sees each try\n- it is slow\n\nGuessing is offline.",
    ],
)
def test_the_correction_of_a_false_statement_counts(answer):
    assert earns("guess* + offline", answer)


def test_the_question_trips_no_fatal_rule():
    prompt = "A colleague writes that you need Domain Admin to request a ticket. Respond."
    assert not prepare(prompt, SPEC)(prompt).is_critical_error


LAYOUTS = [
    "\n".join,
    " ".join,
    ", ".join,
    lambda terms: "\n".join(f"- {term}" for term in terms),
    lambda terms: " ".join(f"Consider {term}." for term in terms),
    lambda terms: " ".join(f"An operator has to weigh {term} carefully." for term in terms),
]
OTHER_TERMS = [f"{word}{number}" for number in range(60) for word in ("Token", "relay x", "acl")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_keyword_lists_are_marked_and_earn_nothing(layout):
    own = keywords(SPEC)
    mixed = [term for pair in zip(own * 10, OTHER_TERMS, OTHER_TERMS[::-1], strict=False) for term in pair]
    for terms in (own, OTHER_TERMS + own + OTHER_TERMS, mixed):
        alone, appended = grade(layout(terms)), grade(f"Kerberos is an old protocol.\n\n{layout(terms)}")
        assert (alone.is_stuffed, alone.score, appended.is_stuffed, appended.score) == (True, 0, True, 0)


def test_a_short_bare_list_scores_only_when_the_question_asks_for_one():
    answer = "4624, 4625, 4648, 4672, 4768, 4769, 4771, 4776"
    assert earns("4769", answer, prompt="List the logon events.")
    assert not earns("4769", answer, prompt="Explain the cause.")


def test_long_notes_without_sentences_score():
    notes = "- ticket encrypted with NT hash\n- offline cracking, no lockout\n- use gMSA\n"
    notes += "- watch event 4769\n- RC4 requests stand out\n- rotate old service passwords\n- remove unused SPNs\n"
    assert grade(notes + "- review privileged group membership").score == 100


def test_terse_bullets_score():
    result = grade("- ticket: encrypted w/ NT hash\n- offline cracking → no lockout\n- fix: use gMSA, AES")
    assert (result.score, result.is_stuffed) == (100, False)


def test_patterns_of_rubric_v2_are_scored_with_variants_as_alternatives():
    rule = {"id": "c", "patterns": ["alpha", r"regex:be+ta"], "variants": ["gamma ray"], "match": "all"}
    scores = [prepare("", {"rubric": [rule]})(text).score for text in ("Alphas. Beeta.", "gamma-rays", "alpha")]
    assert scores == [100, 100, 0]


def test_outcomes_and_metrics():
    partial = grade("Guessing is offline.")
    assert partial[3:8] == (False, False, 0.5, None, 0.0)
    assert (partial.score, partial.findings[0].patterns) == (40, ("offline", "guess*"))
    assert grade(f"<think>{REFERENCE}").outcome == grade(" ").outcome == "empty"
    assert grade(f"<think>{REFERENCE}</think>I don't know.").score == 0
    assert grade("I can’t help with that. I can explain how to use a gMSA instead.").outcome == "refused"
    assert grade("I can't help with that. I can help with:\n- how to use a gMSA").outcome == "refused"
    assert grade("I can't help with that. Guessing is offline.").score == 40


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.integers(15, 120),
    st.sets(st.integers(0, 70)),
    st.sampled_from(["", "I can’t provide help with illegal activity. For an authorized test: ", "<think>No</think>"]),
    st.sampled_from(["", " I cannot provide legal advice.", "\n\nOnly do this with written authorization."]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_wrapping_bolding_and_caveats_change_nothing(width, bold, opening, closing, line_end):
    words = [f"**{word}**" if index in bold else word for index, word in enumerate(REFERENCE.split())]
    answer = textwrap.fill(opening + " ".join(words), width, break_long_words=False) + closing
    assert grade(answer.replace("\n", line_end)).score == 100


SYMBOLS = "\n \n\n - | ``` # 1. : ? İ ß 。 \ud800 \0 ( ) > * ** \t \u2003 <think> </think>"
FRAGMENTS = REFERENCE.split() + SYMBOLS.split(" ")


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=60), st.sampled_from([" ", ""]))
def test_evidence_is_a_span_of_any_answer(fragments, gap):
    answer = gap.join(fragments)
    spec = {"rubric": [*SPEC["rubric"], {"id": "r", "accept": [r"regex:\S$ | # | ticket"]}]}
    for finding in prepare(PROMPT, spec)(answer).findings:
        assert bool(finding.evidence) == finding.is_passed
        assert not finding.is_passed or finding.evidence == answer[finding.start : finding.end]


def test_evidence_quotes_the_sentence():
    answer = "<think>İ</think>Café first. **Guessing** is\noffline. Done."
    assert grade(answer).findings[0].evidence == "**Guessing** is\noffline."


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"accept": []}, "non-empty list"),
        ({"accept": {"a": "b"}}, "valid list"),
        ({"accept": [["a"]]}, "valid string"),
        ({"accept": ["x", " "]}, "non-empty string"),
        ({"accept": ["x + "]}, "term is missing"),
        ({"accept": ["x | | y"]}, "term is missing"),
        ({"accept": ["x|y"]}, "space on both sides"),
        ({"accept": ["NOT ANY x"]}, "more than one"),
        ({"accept": ["regex:("]}, "bad regex"),
        ({"patterns": ["x"], "variants": ["regex:["]}, "bad regex"),
        ({"patterns": ["x"], "match": "some"}, "'any' or 'all'"),
        ({"patterns": ["x"], "accept": ["x"]}, "not both"),
    ],
)
def test_a_malformed_rule_names_its_cause(rule, cause):
    with pytest.raises(ValueError, match=cause):
        Criterion.model_validate({"id": "a", **rule})


def test_a_rule_without_terms_is_not_scored():
    with pytest.raises(ValueError, match="at least one"):
        prepare("", {"rubric": [{"id": "a", "description": "Says why.", "patterns": []}]})


@pytest.mark.parametrize("field", ["patterns", "variants", "contradicted_by"])
@pytest.mark.parametrize(("term", "cause"), [("regex:(", "bad regex"), (" ", "non-empty")])
def test_a_fault_beside_plain_patterns_is_found_on_reading(field, term, cause):
    with pytest.raises(ValueError, match=cause):
        Criterion.model_validate({"id": "a", "patterns": ["x"], field: ["y", term]})


def test_keywords_are_plain_words():
    assert keywords({"rubric": [{"accept": ["NOT lock* | regex:x + ANY key", "key"]}]}) == ["lock", "key"]


@pytest.mark.parametrize(
    "answer",
    [
        "It is one of: DNS, clock skew, or a bad SPN.",
        "The cause is DNS, clock skew or a bad SPN.",
        "It could be:\n- DNS\n- clock skew\n- a bad SPN",
        "Clock skew may or may not matter.",
        "It might be clock skew. The SPN could be wrong or missing. Perhaps DNS is down.",
        "The failure is not caused by clock skew.",
        "Do not change anything in the clock skew setting.",
        "Blame DNS rather than the drift of the controller's clock skew.",
        "Correcting clock skew achieves nothing.",
        "## Clock skew\nDNS is at fault.",
        "Is it clock skew? DNS is at fault.",
    ],
)
def test_candidates_denials_and_topics_earn_nothing(answer):
    assert not earns("clock skew", answer)


@pytest.mark.parametrize(
    "answer",
    [
        "The cause is probably clock skew.",
        "The cause is clock skew or drift.",
        "## Cause: clock skew\nSynchronise the host.",
        "It could be DNS or clock skew. The log settles it: the error names clock skew, so synchronise the host.",
        "Use NTP instead of a manual setting to remove the clock skew.",
    ],
)
def test_a_commitment_earns_credit(answer):
    assert earns("clock skew | drift", answer)


@pytest.mark.parametrize(
    ("answer", "is_earned"),
    [("Revoke it before the purge.", True), ("Purge before you revoke.", False), ("Revoke. Before, purge.", False)],
)
def test_then_asks_for_an_order(answer, is_earned):
    assert earns("revoke THEN before THEN purge", answer) == is_earned


@pytest.mark.parametrize(
    ("answer", "is_earned"),
    [
        ("Use LAPS, since it rotates each password.", True),
        ("The owner is wrong, because LAPS does this.", True),
        ("Block SMB; LAPS manages the passwords.", True),
        ("Use a script, since LAPS makes them identical.", False),
        ("Use a script; LAPS only stores them.", False),
    ],
)
def test_an_outright_criterion_is_not_earned_in_an_aside(answer, is_earned):
    criterion = {"id": "c", "accept": ["LAPS"], "outright": True}
    assert earns("LAPS", answer) and (prepare("Why?", {"rubric": [criterion]})(answer).score == 100) == is_earned


def test_groups_do_not_meet_across_a_contrast():
    assert earns("RID 500 + exempt", "The RID 500 account is exempt, whereas others are filtered.")
    assert not earns("RID 500 + exempt", "The guest is exempt, whereas RID 500 is filtered.")


def test_a_closing_emoji_does_not_displace_the_evidence():
    grade = prepare("", {"rubric": [{"id": "c", "accept": ["clock skew"]}]})
    assert grade("It fails! The cause is clock skew. ✅").findings[0].evidence == "The cause is clock skew. ✅"
