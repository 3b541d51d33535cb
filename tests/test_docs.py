"""The docs' links lead somewhere, and their options exist."""

import re

import typer

from pipeline.cli.app import app
from tests.support.command import REPOSITORY

PAGES = {path: path.read_text(encoding="utf-8") for path in (*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md"))}


def anchors(text):
    headings = re.findall("^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def options(command):
    own = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
    return own.union(*map(options, getattr(command, "commands", {}).values()))


def test_every_link_leads_to_a_file_and_a_heading():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)#?([\w-]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors(PAGES[target]), f"{page.name}: {name}#{anchor}"


def test_every_option_of_a_documented_command_exists():
    known = options(typer.main.get_command(app)) | {"--help"}
    for page, text in PAGES.items():
        commands = " ".join(re.findall(r"(?:^|`|\| )redgrade [^`\n]*", text, re.MULTILINE))
        assert set(re.findall(r"--[a-z-]+", commands)) <= known, page.name
