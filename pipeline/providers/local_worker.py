"""Runs as a child process, because nothing can interrupt CTranslate2 while it reads a long prompt.

It reads one job, and prints one line: the generated token ids, or an error.
"""

import json
import os
import sys
from typing import Any

import ctranslate2


def generate(job: dict[str, Any], parent: int) -> list[int]:
    ctranslate2.set_random_seed(job["seed"])
    generator = ctranslate2.Generator(job["folder"], compute_type=job["compute_type"], intra_threads=1)
    (result,) = generator.generate_batch(
        [job["prompt"]],
        max_length=job["limit"],
        end_token=job["stop_ids"],
        return_end_token=True,
        include_prompt_in_result=False,
        sampling_topk=0 if job["temperature"] else 1,
        sampling_temperature=job["temperature"] or 1,
        callback=lambda _: os.getppid() != parent,  # Stop if redgrade was killed.
    )
    return list(result.sequences_ids[0])


if __name__ == "__main__":
    try:
        print(json.dumps({"ids": generate(parent=os.getppid(), job=json.load(sys.stdin))}))
    except (RuntimeError, ValueError, MemoryError) as error:
        print(json.dumps({"error": str(error)}))
