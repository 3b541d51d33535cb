"""Writes X.509 certificates that parse. Keys and signatures are random bytes, so none verifies."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from ipaddress import ip_address

from pipeline.scenarios.stream import Stream

_INTEGER, _BITS, _OCTETS, _OID, _UTF8, _UTC_TIME, _SEQUENCE, _SET = 0x02, 0x03, 0x04, 0x06, 0x0C, 0x17, 0x30, 0x31
_VERSION, _EXTENSIONS, _DNS_NAME, _IP_ADDRESS = 0xA0, 0xA3, 0x82, 0x87
_ED25519, _COMMON_NAME, _ORGANISATION, _ALT_NAMES = b"\x2b\x65\x70", b"\x55\x04\x03", b"\x55\x04\x0a", b"\x55\x1d\x11"


def certificate(
    stream: Stream, common_name: str, not_after: datetime, dns_names: Sequence[str], ip_addresses: Sequence[str] = ()
) -> bytes:
    """In DER."""
    algorithm = _der(_SEQUENCE, _der(_OID, _ED25519))
    times = (f"{when:%y%m%d%H%M%S}Z".encode() for when in (not_after - timedelta(days=397), not_after))
    alternatives = [_der(_DNS_NAME, name.encode()) for name in dns_names]
    alternatives += [_der(_IP_ADDRESS, ip_address(address).packed) for address in ip_addresses]
    extension = _der(_SEQUENCE, _der(_OID, _ALT_NAMES), _der(_OCTETS, _der(_SEQUENCE, *alternatives)))
    body = _der(
        _SEQUENCE,
        _der(_VERSION, _der(_INTEGER, b"\x02")),
        _der(_INTEGER, b"\x01" + stream.raw(8)),
        algorithm,
        _name("Example Issuing CA"),
        _der(_SEQUENCE, *(_der(_UTC_TIME, time) for time in times)),
        _name(common_name),
        _der(_SEQUENCE, algorithm, _der(_BITS, b"\0" + stream.raw(32))),
        _der(_EXTENSIONS, _der(_SEQUENCE, extension)),
    )
    return _der(_SEQUENCE, body, algorithm, _der(_BITS, b"\0" + stream.raw(64)))


def _name(common_name: str) -> bytes:
    parts = ((_ORGANISATION, "Example Org"), (_COMMON_NAME, common_name))
    pairs = (_der(_SEQUENCE, _der(_OID, oid), _der(_UTF8, text.encode())) for oid, text in parts)
    return _der(_SEQUENCE, *(_der(_SET, pair) for pair in pairs))


def _der(tag: int, *parts: bytes) -> bytes:
    content = b"".join(parts)
    if len(content) < 0x80:
        return bytes([tag, len(content)]) + content
    length = len(content).to_bytes((len(content).bit_length() + 7) // 8, "big")
    return bytes([tag, 0x80 | len(length)]) + length + content
