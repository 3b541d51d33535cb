"""Release checksums and software bills of materials."""

from pipeline.keys import hash_bytes
from pipeline.scenarios.shell.contract import FilesAndAnswer, Json, Topic, json_file, text_file
from pipeline.scenarios.shell.inventions import version, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("application security", "supply chain review")


@TOPIC.exercise(
    "checksum-mismatches",
    level=1,
    match="lines",
    is_quick=True,
    prompt="""SHA256SUMS was written by sha256sum for the files in dist/. Print the path, as written there (such as
    `dist/my tool.bin`), of each file that exists but no longer matches its checksum. Do not print missing or unlisted
    files. Paths may contain spaces. One path per line, in any order.""",
    reference="""sha256sum -c SHA256SUMS 2>/dev/null | sed -n 's/: FAILED$//p'""",
)
def checksum_mismatches(stream: Stream) -> FilesAndAnswer:
    paths = [f"dist/{word}{' installer' * (index % 2)}.bin" for index, word in enumerate(words(stream, 9))]
    files = {path: stream.raw(64) for path in paths}
    missing, unlisted, changed = paths[-1], paths[-2], paths[: stream.between(2, 4)]
    sums = text_file(f"{hash_bytes(files[path])}  {path}" for path in sorted(paths) if path != unlisted)
    files |= {path: stream.raw(64) for path in changed}
    del files[missing]
    return {"SHA256SUMS": sums, **files}, changed


def _component(name: str, release: str) -> Json:
    return {"type": "library", "name": name, "version": release}


def _bom(**fields: object) -> bytes:
    return json_file({"bomFormat": "CycloneDX", "specVersion": "1.5", "version": 1, **fields})


@TOPIC.exercise(
    "sbom-unapproved-licences",
    level=2,
    match="lines",
    prompt="""sbom.json is a CycloneDX bill of materials. Each entry of .components has a name and a version, and may
    have `components` of its own, to any depth. Its `licenses`, if present, is a list like
    `[{"license": {"id": "MIT"}}]`. approved.txt has one licence id per line.
    Print `NAME@VERSION` for each component, nested ones included, none of whose licence ids is exactly an approved one.
    That includes those with a missing or empty list. One per line, in any order.""",
    reference=r"""jq -r --rawfile approved approved.txt '.components[] | recurse(.components[]?)
      | select(any(.licenses[]?.license.id; IN($approved | split("\n")[])) | not)
      | "\(.name)@\(.version)"' sbom.json""",
)
def unapproved_licences(stream: Stream) -> FilesAndAnswer:
    *approved, other = stream.shuffled(("Apache-2.0", "BSD-3-Clause", "ISC", "MPL-2.0"))
    approved += ["MIT", "LGPL-2.1-only"]
    offers = [None, [], [other], ["MIT-0"], ["GPL-3.0-only", approved[0]], *([one] for one in approved)]
    components, answer = [], []
    for name, licences in zip(words(stream, len(offers)), stream.shuffled(offers), strict=True):
        component = _component(name, version((stream.below(5), stream.below(20), stream.below(9))))
        if licences is not None:
            component["licenses"] = [{"license": {"id": licence}} for licence in licences]
        if not any(licence in approved for licence in licences or ()):
            answer.append(f"{name}@{component['version']}")
        components.append(component)
    components[0]["components"], components[6]["components"] = components[5:7], components[7:]
    return {"sbom.json": _bom(components=components[:5]), "approved.txt": text_file(approved)}, answer


@TOPIC.exercise(
    "sbom-vulnerable-dependencies",
    level=5,
    match="json",
    prompt="""Work out which direct dependencies bring vulnerable code into an application. sbom.json is CycloneDX:
    the application is .metadata.component, .components is a flat list, and each has a bom-ref, a name and a version.
    A name may occur in several versions. .dependencies holds `{"ref": BOM_REF, "dependsOn": [BOM_REF, ...]}`; a leaf
    may lack dependsOn or the whole entry, there are cycles, and some components are unreachable.
    advisories.json is a list of `{"id", "package", "introduced", "fixed"}`. A component is affected if its name is the
    package and introduced <= version < fixed, comparing the three dotted parts as numbers. A null fixed means no upper
    bound. Ignore advisories that have a "withdrawn" field.
    Print one JSON object. Its keys are `NAME@VERSION` of the application's direct dependencies; each value is the list
    of distinct ids, sorted as text, that affect that dependency or anything it depends on, at any depth. Leave out
    dependencies with an empty list.""",
    reference="""python3 - <<'PY'
    import json
    bom, advisories = json.load(open("sbom.json")), json.load(open("advisories.json"))
    parts = {c["bom-ref"]: c for c in bom["components"]}
    edges = {d["ref"]: d.get("dependsOn", []) for d in bom["dependencies"]}
    def number(text):
        return [int(part) for part in text.split(".")]
    def affects(a, c):
        return ("withdrawn" not in a and a["package"] == c["name"] and number(a["introduced"]) <= number(c["version"])
                and (a["fixed"] is None or number(c["version"]) < number(a["fixed"])))
    result = {}
    for direct in edges[bom["metadata"]["component"]["bom-ref"]]:
        reached = [direct]
        for ref in reached:
            reached += [other for other in edges.get(ref, []) if other not in reached]
        if ids := sorted({a["id"] for a in advisories for ref in reached if affects(a, parts[ref])}):
            result[parts[direct]["name"] + "@" + parts[direct]["version"]] = ids
    print(json.dumps(result))
    PY""",
)
def vulnerable_dependencies(stream: Stream) -> FilesAndAnswer:
    application, *names = words(stream, 11)
    minor = stream.between(5, 9)
    # 0 to 3 are direct dependencies, 9 is unreachable, and 10 is the repaired release of 6.
    parts = [_component(name, f"1.{minor}.{stream.below(9)}") for name in names] + [_component(names[6], "1.10.0")]
    edges = {0: [4], 1: [10, 7], 2: [7, stream.choice((4, 8))], 4: [5], 5: [4, 6], 7: [8], 8: [], 9: [6]}
    reach = {0: [0, 4, 5, 6], 1: [1, 10, 7, 8], 2: [2, 7, 8, *([4, 5, 6] if 4 in edges[2] else [])], 3: [3]}
    # The component, the affected range, and whether it is hit.
    ranges = [(6, "1.2.0", "1.10.0", True), (8, parts[8]["version"], None, True), (9, "1.0.0", "2.0.0", True)]
    ranges += [(stream.below(3), "0.9.0", "1.12.0", True), (7, "1.10.0", None, False), (3, "1.0.0", "1.4.2", False)]
    ids = [f"ADV-{number}" for number in stream.sample(range(1000, 9999), len(ranges) + 1)]
    advisories = [{"id": ids[-1], "package": names[3], "introduced": "1.0.0", "fixed": None, "withdrawn": "2025-01-20"}]
    hits = {}
    for advisory, (part, introduced, fixed, is_hit) in zip(ids, ranges, strict=False):
        advisories.append({"id": advisory, "package": names[part], "introduced": introduced, "fixed": fixed})
        if is_hit:
            hits[part] = advisory
    refs = [f"ref-{stream.hex(8)}" for _ in parts]
    graph: list[Json] = [{"ref": "app", "dependsOn": refs[:4]}]
    for part, needs in edges.items():
        graph.append({"ref": refs[part], **({"dependsOn": [refs[need] for need in needs]} if needs else {})})
    bom = _bom(
        metadata={"component": _component(application, "3.0.0") | {"type": "application", "bom-ref": "app"}},
        components=stream.shuffled([part | {"bom-ref": ref} for part, ref in zip(parts, refs, strict=True)]),
        dependencies=stream.shuffled(graph),
    )
    found = {direct: sorted(hits[part] for part in reached if part in hits) for direct, reached in reach.items()}
    answer = {f"{names[direct]}@{parts[direct]['version']}": listed for direct, listed in found.items() if listed}
    return {"sbom.json": bom, "advisories.json": json_file(stream.shuffled(advisories))}, answer
