"""Primes drawn from a keyed stream."""

import itertools
import math

from more_itertools import is_prime, repeatfunc, take, unique_everseen

from pipeline.scenarios.stream import Stream

RSA_EXPONENT = 65537


def next_prime(start: int, exponent: int = 1) -> int:
    """The first prime above `start` that suits an RSA key with this public exponent."""
    return next(n for n in itertools.count(start + 1) if math.gcd(n - 1, exponent) == 1 and is_prime(n))


def draw_prime(stream: Stream, bits: int, exponent: int = 1) -> int:
    while True:
        prime = next_prime(stream.between(1 << (bits - 1), 1 << bits), exponent)
        if prime.bit_length() == bits:
            return prime


def distinct_primes(stream: Stream, bits: int, count: int, exponent: int = 1) -> list[int]:
    drawn = repeatfunc(draw_prime, None, stream, bits, exponent)
    return take(count, unique_everseen(drawn))
