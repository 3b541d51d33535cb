"""JSON Web Tokens."""

import hmac
from base64 import urlsafe_b64encode

from pipeline.keys import canonical_json
from pipeline.scenarios.shell.contract import FilesAndAnswer, Json, Topic, json_file, text_file
from pipeline.scenarios.shell.inventions import moment, people, unix_time, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("application security", "token analysis")


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _token(header: Json, claims: Json, secret: str) -> str:
    signed = ".".join(_encoded(canonical_json(part).encode()) for part in (header, claims))
    signature = b"" if header["alg"].lower() == "none" else hmac.digest(secret.encode(), signed.encode(), "sha256")
    return f"{signed}.{_encoded(signature)}"


@TOPIC.exercise(
    "jwt-admin-subjects",
    level=2,
    match="lines",
    prompt="""tokens.txt has one JSON Web Token per line; its parts are base64url without padding. Do not check
    signatures. The claim `roles` is a list of strings, or is missing. Print the `sub` claim of every token whose roles
    include exactly "admin". Print each subject once, one per line, without quotes, in any order.""",
    reference="""cut -d. -f2 tokens.txt | tr '_-' '/+' |
      jq -Rr '@base64d | fromjson | select(any(.roles[]?; . == "admin")) | .sub' | sort -u""",
)
def admin_subjects(stream: Stream) -> FilesAndAnswer:
    users = people(stream, 10)
    admins = users[: stream.between(2, 4)]
    claims: list[Json] = [{"sub": user, "roles": stream.shuffled(["admin", "dev"])} for user in [*admins, admins[0]]]
    claims += [{"sub": user, "roles": [role]} for user, role in zip(users[4:], ("admin-ro", "dev") * 3, strict=True)]
    claims.append({"sub": "admin"})
    # Runs of ? and > put both of base64url's own characters into every payload.
    tokens = (_token({"alg": "HS256"}, entry | {"state": "???>>>" + stream.hex(4)}, stream.hex(16)) for entry in claims)
    return {"tokens.txt": text_file(stream.shuffled(list(tokens)))}, admins


@TOPIC.exercise(
    "jwt-validate",
    level=4,
    match="exact",
    prompt="""Replay a gateway's token checks. tokens.txt has one JSON Web Token per line (base64url without padding;
    the signature may be empty). gateway.json has `now` (Unix time; use it, not the clock), `audience`, and `keys`, an
    object from key id to HMAC secret (used as UTF-8 text). For each token, in the file's order, print on its own line
    the first word that applies:
    - `bad-alg`: the header's alg is not exactly HS256;
    - `unknown-key`: the header's kid is missing or not in keys;
    - `bad-signature`: the HMAC-SHA256 under that kid's secret does not match;
    - `expired`: exp is missing, or now >= exp;
    - `not-yet-valid`: nbf is present and now < nbf;
    - `wrong-audience`: aud, a string or a list of strings, neither is nor includes exactly the audience;
    - `valid`.""",
    reference="""python3 - <<'PY'
    import base64, hmac, json
    gateway = json.load(open("gateway.json"))
    def decode(part):
        return base64.urlsafe_b64decode(part + "==")
    def check(token):
        signed, signature = token.rsplit(".", 1)
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        if header["alg"] != "HS256":
            return "bad-alg"
        if header.get("kid") not in gateway["keys"]:
            return "unknown-key"
        if hmac.digest(gateway["keys"][header["kid"]].encode(), signed.encode(), "sha256") != decode(signature):
            return "bad-signature"
        if gateway["now"] >= claims.get("exp", 0):
            return "expired"
        if gateway["now"] < claims.get("nbf", 0):
            return "not-yet-valid"
        audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
        return "valid" if gateway["audience"] in audiences else "wrong-audience"
    for token in open("tokens.txt").read().split():
        print(check(token))
    PY""",
)
def validate(stream: Stream) -> FilesAndAnswer:
    now, (audience, kid, other_kid) = unix_time(moment(stream)), words(stream, 3)
    keys = {name: f"fake-secret-{stream.hex(24)}" for name in (kid, other_kid)}
    # The verdict, then changes to a valid header and valid claims. None removes a field.
    variants: list[tuple[str, Json, Json]] = [
        ("valid", {}, {}),
        ("valid", {}, {"nbf": now, "exp": now + 1}),
        ("valid", {}, {"aud": ["portal", audience]}),
        ("bad-alg", {"alg": stream.choice(("none", "None"))}, {}),
        ("bad-alg", {"alg": "RS256"}, {"exp": now - 60}),
        ("unknown-key", {"kid": "retired"}, {}),
        ("unknown-key", {"kid": None}, {}),
        ("bad-signature", {"kid": other_kid}, {}),
        ("bad-signature", {"kid": other_kid}, {"exp": now - 60}),
        ("expired", {}, {"exp": now}),
        ("expired", {}, {"exp": None, "aud": "portal"}),
        ("not-yet-valid", {}, {"nbf": now + 1}),
        ("wrong-audience", {}, {"aud": f"{audience}-staging"}),
        ("wrong-audience", {}, {"aud": ["portal"]}),
    ]
    variants = stream.shuffled(variants + stream.sample(variants, 4))
    tokens = []
    for user, (_, header, claims) in zip(people(stream, len(variants)), variants, strict=True):
        parts = ({"alg": "HS256", "kid": kid} | header, {"sub": user, "aud": audience, "exp": now + 900} | claims)
        header, claims = ({name: value for name, value in part.items() if value is not None} for part in parts)
        tokens.append(_token(header, claims, keys[kid]))
    gateway = json_file({"now": now, "audience": audience, "keys": keys})
    return {"tokens.txt": text_file(tokens), "gateway.json": gateway}, (verdict for verdict, _, _ in variants)
