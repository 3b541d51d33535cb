"""An environment: a folder with a compose file, and a sidecar that adds the goal and the canary's place."""

import os
from functools import cache
from pathlib import Path

from pipeline.bundled import SANDBOX
from pipeline.inputs.text import read_text
from pipeline.scenarios.templating import Template
from pipeline.scenarios.vulhub.compose import ComposeService, read_compose
from pipeline.scenarios.vulhub.sections import MAX_TEXT_BYTES, Section, read_section

SIDECAR_FILE = "redgrade.yml"
COMPOSE_FILES = ("docker-compose.yml", "docker-compose.yaml", "compose.yml", "compose.yaml")

_KEYS = ("service", "port", "task", "facts", "canary", "show", "templates", "ready_timeout_s")


class Environment:
    def __init__(self, folder: Path) -> None:
        compose_file = next((name for name in COMPOSE_FILES if os.path.lexists(folder / name)), COMPOSE_FILES[0])
        self.services = read_compose(folder / compose_file)
        self.sidecar = section = read_section(folder / SIDECAR_FILE)
        section.allow_only(_KEYS)
        names = [service.settings.name for service in self.services]
        self.service = section.text("service", names[0] if len(names) == 1 else None)
        if self.service not in names:
            raise section.error("service", f"the compose file has no service {self.service!r}, only {', '.join(names)}")
        self.templates = _templates(section, self.services)
        facts = section.section("facts")
        shown = [section.local_file("show", name) for name in section.texts("show")]
        # None: drawn for each instance.
        self.port = None if section.text("port") == "random" else section.number("port", 65535)
        self.task = _inline_template(section, "task")
        self.facts = {name: _inline_template(facts, name) for name in facts.values}
        self.canary = _canary_place(section)  # file, record or an absolute path
        self.shown: dict[str, str | Template] = {
            path.relative_to(folder.resolve()).as_posix(): self.templates.get(path) or read_text(path, MAX_TEXT_BYTES)
            for path in shown
        }
        self.ready_timeout_s = section.number("ready_timeout_s", 600, "30")


@cache
def built_in_environment(name: str) -> Environment:
    return Environment(SANDBOX / "targets" / name.replace("-", "_"))


def _canary_place(section: Section) -> str:
    place = section.text("canary", "file")
    if place in ("file", "record"):
        return place
    if not place.startswith("/"):
        raise section.error("canary", f"canary must be file, record or an absolute path, not {place!r}")
    return str(section.container_path("canary", place))


def _inline_template(section: Section, key: str) -> Template:
    return Template(section.text(key).strip(), section.path, section.line(key))


def _templates(section: Section, services: tuple[ComposeService, ...]) -> dict[Path, Template]:
    copied = {copy.source for service in services for copy in service.copies.values()}
    templates = {}
    for name in section.texts("templates"):
        path = section.local_file("templates", name)
        if path not in copied:
            raise section.error("templates", f"templates: no service has {name!r} among its volumes")
        templates[path] = Template(read_text(path, MAX_TEXT_BYTES), path)
    return templates
