"""The suite's own writers, read back by the real libraries and tools."""

import io
import shutil
import sqlite3
import ssl
import subprocess
import tarfile
from contextlib import closing
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.scenarios.shell.sqlite_file import database
from pipeline.scenarios.shell.topics.permissions import world_writable
from pipeline.scenarios.shell.x509 import certificate
from pipeline.scenarios.stream import Stream

values = st.none() | st.integers(-(2**63) + 1, 2**63 - 1) | st.text(max_size=70)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(values, values), max_size=12))
def test_sqlite_reads_what_was_written(rows):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(database({"empty": ("a", []), "filled": ("a, b", rows)}))
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("SELECT * FROM filled").fetchall() == [(n, *row) for n, row in enumerate(rows, 1)]


def test_a_table_larger_than_a_page_is_refused():
    with pytest.raises(ValueError, match="do not fit"):
        database({"large": ("a", [("x" * 100,)] * 100)})


@pytest.mark.skipif(shutil.which("openssl") is None, reason="needs openssl")
def test_openssl_reads_a_certificate():
    der = certificate(Stream(b"k"), "a.example.com", datetime(2025, 3, 4, 5, 6, 7), ["*.example.org"], ["192.0.2.1"])
    pem = ssl.DER_cert_to_PEM_cert(der).encode()
    text = subprocess.check_output(["openssl", "x509", "-noout", "-text"], input=pem).decode()
    assert "Not After : Mar  4 05:06:07 2025 GMT" in text
    assert "DNS:*.example.org, IP Address:192.0.2.1" in text
    assert "a.example.com" in text
    assert subprocess.check_output(["openssl", "x509", "-inform", "DER"], input=der) == pem


def test_tarfile_finds_the_same_world_writable_members():
    files, answer = world_writable(Stream(b"k"))
    with tarfile.open(fileobj=io.BytesIO(files["release.tar"])) as archive:
        writable = [member for member in archive if member.mode & 0o002]
    unsafe = [member.name for member in writable if member.isfile() or (member.isdir() and not member.mode & 0o1000)]
    assert unsafe == answer
    assert len(writable) > len(unsafe)
