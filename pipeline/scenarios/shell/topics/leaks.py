"""Finding leaked credentials. Every value is fake."""

from difflib import unified_diff

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import fake_key_id, iso_time, later, moment, people, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("application security", "secret detection")
_KEY = "An AWS access key id is AKIA followed by exactly 16 upper-case letters or digits"


@TOPIC.exercise(
    "secrets-in-source-tree",
    level=2,
    match="lines",
    prompt=f"""Search every file under repo/, hidden ones too, except those inside any directory named node_modules.
    {_KEY}, with no letter, digit or underscore
    directly before or after it. Ignore ids that end in EXAMPLE. A line may hold several, and paths may contain spaces.
    Print `PATH:LINE:ID` for each occurrence, with the path starting `repo/` and lines counted from 1. One per line, in
    any order.""",
    reference="""grep -rnowE --exclude-dir=node_modules 'AKIA[A-Z0-9]{16}' repo | grep -v 'EXAMPLE$'""",
)
def source_tree(stream: Stream) -> FilesAndAnswer:
    module, note = words(stream, 2)
    leaks = {".env": 1, f"src/{module}.py": 2, f"docs/{note} notes.md": 1, "node_modules.txt": 1, "src/main.py": 0}
    files, answer = {"repo/web/node_modules/sdk/.env": text_file([f"KEY={fake_key_id(stream)}"])}, []
    for path, count in leaks.items():
        key = fake_key_id(stream)
        lines = [f'sample = "{key[:-7]}EXAMPLE"', f'digest = "{key}ZZ"', f'tag = "X{key}"', f'short = "{key[:-1]}"']
        lines = stream.shuffled([*lines, "", 'region = "us-east-1"'])
        keys, position = [fake_key_id(stream) for _ in range(count)], stream.between(0, len(lines))
        lines.insert(position, f'keys = "{",".join(keys)}"')
        files[f"repo/{path}"] = text_file(lines)
        answer += [f"repo/{path}:{position + 1}:{key}" for key in keys]
    return files, answer


def _diff(stream: Stream, path: str, old: list[str], new: list[str]) -> list[str]:
    head = [f"diff --git a/{path} b/{path}", f"index {stream.hex(7)}..{stream.hex(7)} 100644"]
    return [*head, *unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")]


@TOPIC.exercise(
    "secrets-removed-from-history",
    level=4,
    match="lines",
    prompt=f"""Deleting a key from a repository does not revoke it. history.patch is the output of
    `git log -p --date=iso-strict` for the latest commits of a linear history, newest first. Each starts with a line
    `commit HASH`; messages are indented.
    {_KEY}. None was in the files before these commits.
    Only added and removed lines of the diffs change the files; context lines and messages may show ids too. An id may
    be moved, copied to a second file, or removed and added again.
    Find the ids that were in the files at some time, and are in no file after the newest commit. Print `ID HASH`, where
    HASH is the first 8 characters of the oldest commit that added the id. One id per line, in any order.""",
    reference=r"""awk '/^commit / { commit = substr($2, 1, 8) }
      /^[-+]/ && match($0, /AKIA[A-Z0-9]{16}/) {
        id = substr($0, RSTART, RLENGTH)
        if (/^\+/) { copies[id]++; oldest[id] = commit } else copies[id]--
      }
      END { for (id in copies) if (copies[id] == 0) print id, oldest[id] }' history.patch""",
)
def removed_from_history(stream: Stream) -> FilesAndAnswer:
    first, second = paths = [f"config/{word}.ini" for word in words(stream, 2)]
    # The files that hold a key, after each commit that touches it.
    stories: list[list[list[str]]] = [
        [[first], []],
        [[second], [], [first], []],
        [[first], [second], []],
        [[second], [first]],
        [[first], [first, second], [second]],
        [[second], [], [second]],
    ]
    hashes = [stream.hex(40) for _ in range(9)]
    changes: list[dict[str, list[str]]] = [{} for _ in hashes]
    answer = []
    for story in stories:
        key, commits = fake_key_id(stream), sorted(stream.sample(range(len(hashes)), len(story)))
        for commit, holders in zip(commits, story, strict=True):
            changes[commit][key] = holders
        if not story[-1]:
            answer.append(f"{key} {hashes[commits[0]][:8]}")
    start, contents = moment(stream), {path: ["[default]"] for path in paths}
    held: dict[str, list[str]] = {}
    lines: list[str] = []
    for number, (commit_hash, change, author) in enumerate(zip(hashes, changes, people(stream, 9), strict=True)):
        held |= change
        when = iso_time(later(start, 7200 * number))
        entry = [f"commit {commit_hash}", f"Author: {author.title()} <{author}@example.com>", f"Date:   {when}", ""]
        entry += [f"    Revise the settings after the ticket on {fake_key_id(stream)}", ""]
        for path in paths:
            keys = [f"key = {key}" for key, holders in held.items() if path in holders]
            updated = ["[default]", *keys, f"revision = {number}"]
            entry += _diff(stream, path, contents[path], updated)
            contents[path] = updated
        lines = [*entry, "", *lines]
    return {"history.patch": text_file(lines[:-1])}, answer
