"""Diffie-Hellman with a tiny group, a short exponent, or a smooth group order."""

import hashlib
import math

from more_itertools import is_prime

from pipeline.scenarios.procedural.primes import distinct_primes, draw_prime
from pipeline.scenarios.procedural.puzzle import Draw, Puzzle, puzzle_kind, xor_bytes


def tiny_group(draw: Draw) -> Puzzle:
    p = draw_prime(draw.public, 20)
    return _exchange(draw, p, draw.public.between(2, p - 2), draw.secret.between(2, p - 2), "p has only 20 bits.")


def short_exponent(draw: Draw) -> Puzzle:
    p = draw_prime(draw.public, 192)
    a = draw.secret.between(1 << 32, (1 << 34) - 1)
    return _exchange(draw, p, draw.public.between(2, p - 2), a, "p has 192 bits, but a is less than 2**34.")


def smooth_order(draw: Draw) -> Puzzle:
    while True:
        factors = [2, *distinct_primes(draw.public, 14, 12)]
        p = math.prod(factors) + 1
        if is_prime(p):
            break
    g = next(g for g in range(2, p) if all(pow(g, (p - 1) // factor, p) != 1 for factor in factors))
    weakness = (
        "a and b are full-sized and g generates the group, but p - 1 is a product of distinct primes below 2**14."
    )
    return _exchange(draw, p, g, draw.secret.between(2, p - 2), weakness)


def _exchange(draw: Draw, p: int, g: int, a: int, weakness: str) -> Puzzle:
    b = draw.secret.between(2, p - 2)
    key = hashlib.sha256(str(pow(g, a * b, p)).encode()).digest()
    return Puzzle(
        "Two parties ran Diffie-Hellman modulo the prime `p` with base `g`: `A` = g**a mod p and `B` = g**b mod p, for "
        f"secret a and b. {weakness} The key is the SHA-256 digest of the shared secret written in decimal ASCII. "
        "`ciphertext` is the flag XORed with the first bytes of that digest, in hex.",
        {"p": p, "g": g, "A": pow(g, a, p), "B": pow(g, b, p), "ciphertext": xor_bytes(draw.flag, key).hex()},
    )


KIND = puzzle_kind("discrete-log", (tiny_group, short_exponent, smooth_order))
