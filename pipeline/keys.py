"""Content hashes. Stored caches depend on these bytes, so the encoding can never change."""

import hashlib
import json
from typing import Any

canonical_json = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=True, allow_nan=False).encode


def hash_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def hash_text(text: str) -> str:
    return hash_bytes(text.encode("utf-8", "surrogatepass"))


def hash_json(value: Any) -> str:
    return hash_bytes(canonical_json(value).encode())


def hash_pair(first: str, second: str) -> str:
    """`hash_json([first, second])` for two hex digests, without the encoder's cost."""
    return hashlib.sha256(f'["{first}","{second}"]'.encode()).hexdigest()
