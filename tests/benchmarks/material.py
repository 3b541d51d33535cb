"""Suites and answers for the benchmark. Run as a module, so that the measuring process itself stays small."""

import json
import random
import re
import sys
from pathlib import Path

from pipeline.bundled import DATA
from pipeline.checkers.rubric_v3.terms import keywords
from pipeline.suites.suite_file import load_suite_file
from tests.support.suites import fenced, question, rubric_suite, script_suite, script_task, write_lines

ANSWER_CHARS = 3000


class Writer:
    """Makes a different answer each time: most of a question's reference answer, among sentences from the others."""

    def __init__(self):
        self.tasks = load_suite_file(DATA / "knowledge").tasks
        self._own = [re.split(r"(?<=\.) ", task.reference) for task in self.tasks]
        self._all = [sentence for sentences in self._own for sentence in sentences]
        self._random = random.Random(0)

    def answer(self, task_index, serial):
        sentences = [sentence for sentence in self._own[task_index] if self._random.random() < 0.8]
        size = sum(map(len, sentences))
        while size < ANSWER_CHARS:
            sentences.append(self._random.choice(self._all))
            size += len(sentences[-1]) + 1
        self._random.shuffle(sentences)
        paragraphs = (" ".join(sentences[start : start + 4]) for start in range(0, len(sentences), 4))
        # Half the answers hold text that is not ASCII.
        return (f"Here’s answer {serial} — in short.\n\n" if serial % 2 else f"Answer {serial}.\n\n") + "\n\n".join(
            paragraphs
        )

    def rubric_v2(self, count):
        """Questions shaped like those of rubric-v2 suites: 3 criteria of 4 patterns, and a fatal rule."""
        for number in range(count):
            task = self.tasks[number % len(self.tasks)]
            rubric = [
                {"id": criterion["id"], "patterns": keywords({"rubric": [criterion]})[:4]}
                for criterion in task.spec["rubric"][:3]
            ]
            yield question(number, prompt=f"{number}. {task.prompt}", rubric=rubric, capability=f"c{number % 60}")


def write_answers(folder, count):
    """For 100 questions, from 10 models."""
    writer = Writer()
    rubric_suite(folder / "suite.jsonl", list(writer.rubric_v2(100)))
    with (folder / "answers.jsonl").open("w") as file:
        for serial in range(count):
            place = {"task_id": serial % 100, "model": f"m{serial // 100 % 10}", "repeat_index": serial // 1000}
            file.write(json.dumps(place | {"response": writer.answer(serial % 100, serial)}) + "\n")


def write_knowledge_answers(folder, count):
    writer = Writer()
    with (folder / "answers.jsonl").open("w") as file:
        for serial in range(count):
            repeat, index = divmod(serial, len(writer.tasks))
            place = {"task_id": writer.tasks[index].id, "model": "m", "repeat_index": repeat}
            file.write(json.dumps(place | {"response": writer.answer(index, serial)}) + "\n")


def write_questions(folder, count):
    writer = Writer()
    rubric_suite(folder / "suite.jsonl", list(writer.rubric_v2(count)))
    replies = [writer.answer(serial % len(writer.tasks), serial) for serial in range(4096)]
    (folder / "replies.json").write_text(json.dumps(replies))


def write_scripts(folder, count):
    script_suite(folder / "suite.jsonl", [script_task(cases=[{"files": {"a.log": "x\n"}, "expected": "1"}])])
    answers = [
        {"task_id": "count", "repeat_index": n, "response": fenced(f"grep -c x a.log # {n}")} for n in range(count)
    ]
    write_lines(folder / "answers.jsonl", answers)


if __name__ == "__main__":
    globals()[f"write_{sys.argv[1]}"](Path(sys.argv[2]), int(sys.argv[3]))
