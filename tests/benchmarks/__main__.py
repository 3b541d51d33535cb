"""`make bench`: measures whole processes against their targets. docs/performance.md gives the method."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from statistics import fmean, median

from tests.benchmarks.measure import redgrade, shell_command_ms, total
from tests.benchmarks.peers import Inspect, podman_exec_ms, podman_runs_a_second

SCORERS = {"rubric-v2.1.0": 5000, "rubric-v3": 2500}


def show(work, figure, target, is_reached):
    print(f"{'reached' if is_reached else 'MISSED '}  {work}: {figure} (target: {target})", flush=True)


@contextmanager
def model_server(folder, latency_s, mode="plain"):
    command = [sys.executable, "-m", "tests.benchmarks.server", folder / "replies.json", str(latency_s), mode]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()


def generate(folder, url, concurrency, repeats=1):
    options = ("--provider", "openai", "--endpoint", url, "--concurrency", concurrency, "--repeats", repeats)
    return redgrade(
        folder, "generate", "--model", "m", "--suite", "suite.jsonl", *options, expect=f"{2000 * repeats} done"
    )


def three_stages(folder, url):
    for earlier in ("cache", "reports"):
        shutil.rmtree(folder / earlier, ignore_errors=True)
    return generate(folder, url, 32), redgrade(folder, "score", expect="2000 scored"), redgrade(folder, "aggregate")


def small_job(material, workspace):
    """What `make all` runs. A new server is a new model, so nothing is cached."""
    with model_server(material, 0) as url:
        options = ("--provider", "openai", "--endpoint", url, "--suite", material / "suite.jsonl")
        return total(
            redgrade(workspace, "generate", "--model", "m", *options, expect="10 done"),
            *(redgrade(workspace, stage) for stage in ("sanitize", "execute", "score", "aggregate", "report")),
        )


class Bench:
    def __init__(self, scratch):
        self._scratch = scratch
        self._inspect_scores_a_second = None

    @cached_property
    def _inspect(self):
        return Inspect(self._scratch)

    def _material(self, kind, count):
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        subprocess.run([sys.executable, "-m", "tests.benchmarks.material", kind, folder, str(count)], check=True)
        return folder

    def pipeline(self):
        """Our stages take seconds and Inspect a minute, so ours run twice before it and twice after."""
        folder = self._material("questions", 2000)
        with model_server(folder, 0) as url:
            rounds = [three_stages(folder, url) for _ in range(2)]
            theirs = self._inspect.evaluate(folder, url, 32).cpu_s
            rounds += [three_stages(folder, url) for _ in range(2)]
            self._inspect_scores_a_second = 2000 / self._inspect.score(folder, url).cpu_s
        stages = [fmean(cost.cpu_s for cost in costs) for costs in zip(*rounds, strict=True)]
        parts, ratio = " + ".join(f"{cpu_s:.1f}" for cpu_s in stages), theirs / sum(stages)
        slowest = max(total(*costs).cpu_s for costs in rounds)
        figure = f"{sum(stages):.1f} CPU s ({parts}; slowest {slowest:.1f}); Inspect {theirs:.1f}; {ratio:.1f} times"
        show("generate, score and aggregate 2,000 answers", figure, "8 times", ratio >= 8)

    def streamed(self):
        folder = self._material("questions", 400)
        options = ("--model", "m", "--suite", "suite.jsonl", "--provider", "openai", "--concurrency", 32)
        with model_server(folder, 0, "streamed") as url:
            cost = redgrade(folder, "generate", *options, "--endpoint", url, expect="400 done")
        tokens = 400 * fmean(len(text) / 4 for text in json.loads((folder / "replies.json").read_text())[:50])
        rate = tokens / cost.cpu_s
        figure = f"{cost.cpu_s:.1f} CPU s; {rate:,.0f} tokens per CPU second"
        show("generate 400 answers, streamed a token at a time", figure, "10,000", rate >= 10_000)

    def command(self):
        ours, theirs = shell_command_ms(300), podman_exec_ms(30)
        figure = f"{ours:.1f} ms; podman exec {theirs:.0f} ms; {theirs / ours:.0f} times less"
        show("a trivial command in an episode", figure, "3 times", theirs / ours >= 3)

    def episodes(self):
        folder, turns = self._material("scripts", 1), 40
        (folder / "replies.json").write_text('[""]')
        options = (
            "--model",
            "m",
            "--suite",
            "suite.jsonl",
            "--provider",
            "openai",
            "--solver",
            "tools",
            "--repeats",
            32,
        )
        with model_server(folder, 1, str(turns)) as url:
            cost = redgrade(folder, "generate", *options, "--endpoint", url, "--concurrency", 32, expect="32 done")
        share = turns / cost.wall_s
        figure = f"{32 * share:.1f} turns a second, {share:.0%} of the ceiling"
        show(f"32 episodes of {turns} turns at once, at 1 s", figure, "80%", share >= 0.8)

    def latency(self):
        folder = self._material("questions", 2000)
        with model_server(folder, 0.2) as url:
            rate = 6000 / generate(folder, url, 128, repeats=3).wall_s
        show("generate 6,000 answers at 200 ms, 128 at a time", f"{rate:.0f} a second", "400", rate >= 400)

    @cached_property
    def _hundred_thousand(self):
        return self._stages(100_000)

    def _stages(self, count):
        folder = self._material("answers", count)
        costs = {"import": redgrade(folder, "import", "answers.jsonl", "--suite", "suite.jsonl")}
        (folder / "answers.jsonl").unlink()
        for scorer in SCORERS:
            costs[scorer] = redgrade(folder, "score", "--scorer", scorer, expect=f"{count} scored")
        costs["aggregate"] = redgrade(folder, "aggregate")
        costs["rescore"] = redgrade(folder, "rescore", expect=f"0 scored, {count} cached")
        shutil.rmtree(folder)
        for name, cost in costs.items():
            print(
                f"         {name}, {count:,}: {cost.wall_s:.1f} s, {cost.cpu_s:.1f} CPU s, {cost.peak_mb:.0f} MB",
                flush=True,
            )
        return costs

    def score(self):
        for scorer, target in SCORERS.items():
            self._show_scoring(scorer, self._hundred_thousand[scorer], target)

    def knowledge(self):
        folder = self._material("knowledge_answers", 100_000)
        redgrade(folder, "import", "answers.jsonl", "--suite", "knowledge")
        cost = redgrade(folder, "score", expect="100000 scored")
        self._show_scoring("rubric-v3 on knowledge", cost, SCORERS["rubric-v3"])

    def _show_scoring(self, name, cost, target):
        rate, theirs = 100_000 / cost.cpu_s, self._inspect_scores_a_second
        figure = f"{rate:,.0f} per CPU second, {cost.peak_mb:.0f} MB"
        figure += f"; inspect score {theirs:.0f}; {rate / theirs:.0f} times" if theirs else ""
        show(
            f"score 100,000 answers, {name}", figure, f"{target:,}, under 500 MB", rate >= target and cost.peak_mb < 500
        )

    def rescore(self):
        wall_s = self._hundred_thousand["rescore"].wall_s
        show("rescore 100,000 answers with nothing stale", f"{wall_s:.1f} s", "under 5 s", wall_s < 5)

    def million(self):
        small = self._hundred_thousand
        for name, cost in self._stages(1_000_000).items():
            ratio = cost.wall_s / small[name].wall_s
            figure = f"{ratio:.1f} times the time of 100,000, {cost.peak_mb:.0f} MB"
            show(f"{name} at 1,000,000", figure, "12 times, under 2,000 MB", ratio <= 12 and cost.peak_mb < 2000)

    def execute(self):
        plain = podman_runs_a_second(100)
        for isolation, count, target in (("fresh", 300, 1), ("warm", 5000, 15)):
            folder = self._material("scripts", count)
            redgrade(folder, "import", "answers.jsonl", "--suite", "suite.jsonl", "--model", "m")
            redgrade(folder, "sanitize")
            rate = count / redgrade(folder, "execute", "--isolation", isolation, expect=f"{count} run").wall_s
            figure = f"{rate:.1f} a second; podman run --rm {plain:.1f}; {rate / plain:.1f} times"
            show(f"execute {count:,} trivial scripts, {isolation}", figure, f"{target} times", rate / plain >= target)

    def year(self):
        used = self._scratch / "year"
        subprocess.run([sys.executable, "-m", "tests.benchmarks.weeks", used, "1", "50"], check=True)
        material = self._material("questions", 10)
        pairs = [(small_job(material, self._scratch / f"empty-{n}"), small_job(material, used)) for n in range(3)]
        alone, beside = (median(cost.cpu_s for cost in costs) for costs in zip(*pairs, strict=True))
        figure = f"{beside:.1f} CPU s; in an empty workspace {alone:.1f}; {beside / alone:.2f} times"
        show("every stage on ten questions, beside 50 past weeks", figure, "1.5 times", beside / alone <= 1.5)

    def help(self):
        ours = median(redgrade(self._scratch, "--help").wall_s for _ in range(9))
        theirs = median(self._inspect.run(self._scratch, "--help").wall_s for _ in range(3))
        show("--help", f"{ours:.2f} s; Inspect {theirs:.2f}; {theirs / ours:.0f} times less", "under 0.3 s", ours < 0.3)


ROWS = (
    "pipeline",
    "streamed",
    "command",
    "episodes",
    "latency",
    "score",
    "knowledge",
    "rescore",
    "execute",
    "help",
    "year",
    "million",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default, all")
    rows = parser.parse_args().rows or ROWS
    if set(rows) - set(ROWS):
        parser.error(f"the rows are {', '.join(ROWS)}")
    with tempfile.TemporaryDirectory(prefix="redgrade-bench-") as scratch:
        bench = Bench(Path(scratch))
        for row in rows:
            getattr(bench, row)()
