"""File modes, read from listings and archives, because input files carry none."""

from dataclasses import dataclass
from stat import S_IFDIR, S_IFLNK, S_IFREG, S_ISDIR, S_ISLNK, filemode

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("host security", "permission auditing")
_LISTING = r"""files.txt was made by `find / -printf '%M %u %g %p\n'`, and has lines like
    `-rwxr-xr-x root staff /usr/bin/tool`."""
_TAR_BLOCK = 512


@dataclass(frozen=True)
class _Entry:
    path: str
    mode: int  # with the file type
    owner: str = "root"
    group: str = "root"


def _listing(entries: list[_Entry]) -> bytes:
    ordered = sorted(entries, key=lambda entry: entry.path)
    return text_file(f"{filemode(entry.mode)} {entry.owner} {entry.group} {entry.path}" for entry in ordered)


def _tar_header(entry: _Entry) -> bytes:
    """A ustar header for an empty member. tarfile's bytes are not promised to stay the same."""
    kind, link = ("5", "") if S_ISDIR(entry.mode) else ("2", "../current") if S_ISLNK(entry.mode) else ("0", "")
    head = entry.path.ljust(100, "\0") + f"{entry.mode & 0o7777:07o}\0{0:07o}\0{0:07o}\0{0:011o}\0{1740000000:011o}\0"
    tail = kind + link.ljust(100, "\0") + "ustar\x0000" + entry.owner.ljust(32, "\0") + entry.group.ljust(32, "\0")
    checksum = sum(f"{head}{' ' * 8}{tail}".encode())
    return f"{head}{checksum:06o}\0 {tail}".encode().ljust(_TAR_BLOCK, b"\0")


@TOPIC.exercise(
    "setuid-root-files",
    level=1,
    match="lines",
    is_quick=True,
    prompt=f"""{_LISTING} Paths may contain spaces.
    Print the path of every regular file that is owned by the user root and has the setuid bit, shown as `s` or `S` in
    the owner's execute position. Setgid alone does not count. One path per line, in any order.""",
    reference=r"""sed -nE 's/^-..[sS]\S* root \S+ //p' files.txt""",
)
def setuid_files(stream: Stream) -> FilesAndAnswer:
    folders = ("/usr/bin", "/usr/sbin", "/opt/vendor tools")
    paths = iter(f"{stream.choice(folders)}/{word}" for word in words(stream, 20))
    modes = (0o4755, 0o6755, 0o4644, 0o4750)[: stream.between(3, 4)]
    wanted = [_Entry(next(paths), S_IFREG | mode, group=stream.choice(("root", "staff"))) for mode in modes]
    others = [_Entry(next(paths), S_IFREG | mode) for mode in (0o2755, 0o755, 0o755, 0o644, 0o700) * 2]
    others += [_Entry(next(paths), S_IFDIR | 0o4755), _Entry(next(paths), S_IFREG | 0o4755, owner="daemon")]
    return {"files.txt": _listing(wanted + others)}, (entry.path for entry in wanted)


@TOPIC.exercise(
    "tar-world-writable",
    level=2,
    match="lines",
    prompt="""release.tar is an uncompressed tar archive, and GNU tar is installed. Going by the modes stored in the
    archive, print the name of every member that is a world-writable regular file, or a world-writable directory without
    the sticky bit. Ignore symbolic links. Names may contain spaces. Print them as stored (such as `app/my notes.txt`),
    but without a directory's trailing slash, one per line, in any order.""",
    reference=r"""tar -tvf release.tar | grep -E '^(-.{7}w|d.{7}w[^tT])' | sed -E 's/^(\S+ +){5}//; s,/$,,'""",
)
def world_writable(stream: Stream) -> FilesAndAnswer:
    unsafe = [S_IFREG | 0o666, S_IFREG | 0o1777, S_IFDIR | 0o777, stream.choice((S_IFREG | 0o602, S_IFDIR | 0o2773))]
    safe = [S_IFDIR | 0o1777, S_IFDIR | 0o1776, S_IFDIR | 0o775, S_IFLNK | 0o777, S_IFREG | 0o664, S_IFREG | 0o755]
    entries, answer = [_Entry("app/", S_IFDIR | 0o755)], []
    for mode, word in zip(stream.shuffled(unsafe + safe * 2), words(stream, 16), strict=True):
        name = f"app/{word}{stream.choice(('', ' old', '.d'))}"
        entries.append(_Entry(name + "/" if S_ISDIR(mode) else name, mode))
        if mode in unsafe:
            answer.append(name)
    return {"release.tar": b"".join(map(_tar_header, entries)) + bytes(2 * _TAR_BLOCK)}, answer


@TOPIC.exercise(
    "cron-replaceable-programs",
    level=4,
    match="lines",
    prompt=f"""Find root's cron jobs that other users could tamper with. Every file in cron.d/ is a system crontab:
    blank lines, # comments, NAME=value lines, and jobs. A job has five time fields or one like @daily, then the user,
    then a program's absolute path (without spaces) and perhaps arguments, separated by spaces or tabs. As cron does,
    skip files with a dot in their name.
    {_LISTING} It lists every such program and the directories above it, except /.
    A path is unsafe if its owner is not root, or it is world-writable, or it is group-writable and its group is not
    root. There are no sticky bits or links. Print each program that root runs and that is unsafe itself or lies
    anywhere below an unsafe directory, once, one path per line, in any order.""",
    reference=r"""awk 'NR == FNR {
      unsafe[$4] = $2 != "root" || substr($1, 9, 1) == "w" || (substr($1, 6, 1) == "w" && $3 != "root")
      next
    }
    FILENAME ~ /\/.*\./ || $1 !~ /^[@*0-9]/ { next }
    {
      user = $1 ~ /^@/ ? 2 : 6
      if ($user != "root") next
      for (path = $(user + 1); path != ""; sub(/\/[^\/]*$/, "", path)) if (unsafe[path]) print $(user + 1)
    }' files.txt cron.d/* | sort -u""",
)
def replaceable_programs(stream: Stream) -> FilesAndAnswer:
    unsafe = ((0o755, "deploy", "root"), (0o757, "root", "root"), (0o775, "root", "staff"))
    safe = ((0o755, "root", "root"), (0o775, "root", "root"), (0o750, "root", "staff"))
    # Which of the three path components is unsafe, the crontab, and the start of the job's line.
    jobs: list[tuple[int | None, str, str]] = [(depth, "backup", "15 2 * * * root") for depth in (0, 1, 2, None)]
    jobs += [(stream.below(3), "reports", start) for start in ("@daily\troot", "*/5 * * * *\twww-data")]
    jobs += [(2, "backup.dpkg-old", "0 3 * * 1 root"), (1, "reports", "#0 4 * * * root")]
    jobs += [(stream.choice((None, None, 2)), "reports", "*/10 *  * * *  root") for _ in range(4)]
    entries, answer = [_Entry("/opt", S_IFDIR | 0o755)], []
    tables = {name: ["# Managed by the platform team", "SHELL=/bin/sh", ""] for _, name, _ in jobs}
    for (depth, table, start), word in zip(stream.shuffled(jobs), words(stream, 12), strict=True):
        program = f"/opt/{word}/bin/run.sh"
        for index, path in enumerate((f"/opt/{word}", f"/opt/{word}/bin", program)):
            mode, owner, group = stream.choice(unsafe if index == depth else safe)
            entries.append(_Entry(path, mode | (S_IFREG if path == program else S_IFDIR), owner, group))
        tables[table] += [f"{start} {program} {flags}".rstrip() for flags in ("", "--as root")[: stream.between(1, 2)]]
        if depth is not None and "." not in table and start.endswith("root") and not start.startswith("#"):
            answer.append(program)
    files = {f"cron.d/{name}": text_file(lines) for name, lines in tables.items()}
    return {"files.txt": _listing(entries), **files}, answer
