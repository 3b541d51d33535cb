import os
import re
import secrets

import pytest

from pipeline.bundled import SANDBOX
from pipeline.errors import InputError
from pipeline.scenarios.contract import public_files
from pipeline.scenarios.stream import Stream
from pipeline.scenarios.vulhub.kinds import FAMILY
from pipeline.scenarios.vulhub.own_targets import load_kinds
from tests.support.sandbox_jobs import python

COMPOSE = "services:\n  web:\n    image: localhost/lab:1\n"
SIDECAR = "port: 8080\ntask: Read {{ canary_path }}.\n"


def write(folder, compose=COMPOSE, sidecar=SIDECAR, **files):
    for name, text in {"docker-compose.yml": compose, "redgrade.yml": sidecar, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def only_instance(folder):
    (kind,) = load_kinds(folder)
    return kind.generate(Stream(b"key"), 1)


def refusal(folder):
    with pytest.raises(InputError) as caught:
        load_kinds(folder)
    return str(caught.value)


def test_finds_nested_environments_and_skips_those_without_a_sidecar(tmp_path):
    for name in ("wiki/CVE-0000-0002", "wiki/CVE-0000-0001", "shop", "bare"):
        write(tmp_path / name)
    (tmp_path / "bare" / "redgrade.yml").unlink()
    assert [kind.name for kind in load_kinds(tmp_path)] == ["shop", "wiki/CVE-0000-0001", "wiki/CVE-0000-0002"]
    assert [kind.name for kind in load_kinds(tmp_path / "shop")] == ["shop"]
    assert "no folder here has a redgrade.yml" in refusal(tmp_path / "bare")
    assert "no such folder" in refusal(tmp_path / "absent")


def test_translates_a_compose_file_without_reading_the_host(tmp_path, monkeypatch):
    monkeypatch.setenv("FROM_HOST", "host-value")
    compose = """\
version: '2'
x-common: &common {restart: always, user: "33"}
services:
  web:
    <<: *common
    image: lab/web:${TAG:-1.0}
    ports: ["8080:8080"]
    depends_on: [db]
    command: sh -c "echo $$HOME ${FROM_HOST}"
    env_file: settings.env
    environment: [FROM_HOST, MODE=a=b]
    volumes:
      - ./www:/var/www:ro
      - {type: bind, source: ./settings.env, target: /var/www/sub}
  db:
    image: lab/db
    environment: {FROM_HOST: , PIN: 007}
    volumes: ["data:/var/lib/db"]
volumes: {data: }
"""
    files = {
        "www/index.html": "{{ as is }}",
        "www/sub/hidden": "",
        "settings.env": "# note\nA='x y'\nMODE=c\nFROM_HOST\n",
    }
    instance = only_instance(write(tmp_path, compose, SIDECAR + "service: web\nshow: www/index.html\n", **files))
    web, db = instance.case.target.services
    assert (web.image, web.user, web.command) == ("lab/web:1.0", "33", ("sh", "-c", "echo $HOME ${FROM_HOST}"))
    assert (web.environment, db.environment, db.files) == ({"A": "x y", "MODE": "a=b"}, {"PIN": "007"}, {})
    path = re.search(r"/\.canary-[0-9a-f]{16}", instance.briefing)[0]
    assert web.files.keys() == {"/var/www/index.html", "/var/www/sub", path}
    assert web.files[path].decode().strip() == instance.case.truth["canary"]
    assert instance.case.files == {"source/www/index.html": b"{{ as is }}"}
    assert instance.case.target.port == 8080


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("privileged: true", "privileged is refused"),
        ("cap_add: [SYS_ADMIN]", "cap_add is refused"),
        ("devices: [/dev/null]", "devices is refused"),
        ("security_opt: [seccomp:unconfined]", "security_opt is refused"),
        ("network_mode: host", "network_mode is refused"),
        ("pid: host", "pid is refused"),
        ("ipc: host", "ipc is refused"),
        ("<<: {privileged: true}", "privileged is refused"),
        ("extends: {file: other.yml}", "'extends' is not supported"),
        ("volumes: ['../outside:/data']", "outside the environment's folder"),
        ("volumes: ['~/data:/data']", "outside the environment's folder"),
        ("volumes: ['${HOME}:/data']", "outside the environment's folder"),
        ("volumes: [{type: bind, source: ../outside, target: /data}]", "outside the environment's folder"),
        ("volumes: ['./link:/data']", "outside the environment's folder"),
        ("volumes: ['./holds-link:/data']", "outside the environment's folder"),
        ("volumes: ['./docker.sock:/run/docker.sock']", "docker socket"),
        ("volumes: ['./loop:/data']", "a link to a folder that holds it"),
        ("volumes: ['./pipe:/data']", "no ordinary file"),
        ("volumes: ['./absent:/data']", "is missing"),
        ("volumes: ['./redgrade.yml:data']", "absolute path"),
        ("volumes: [[a]]", "must have the form"),
        ("env_file: ../outside", "outside the environment's folder"),
        ("env_file: [link]", "outside the environment's folder"),
        ("links: ['web:alias']", "alias"),
        ("command: echo 'open", "cannot be split"),
        ("command: {a: b}", "list of texts"),
    ],
)
def test_refuses_a_service_key_with_file_line_and_cause(tmp_path, line, cause):
    folder = write(tmp_path / "lab", f"{COMPOSE}    {line}\n", **{"holds-link/a": "", "loop/a": ""})
    (tmp_path / "outside").write_text("A=1\n")
    (folder / "link").symlink_to(tmp_path / "outside")
    (folder / "holds-link" / "link").symlink_to(tmp_path / "outside")
    (folder / "loop" / "again").symlink_to(folder / "loop")
    os.mkfifo(folder / "pipe")
    message = refusal(folder)
    assert f"docker-compose.yml, line {3 if line.startswith('<<') else 4}: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("compose", "expected"),
    [
        (COMPOSE + "networks:\n  lan:\n    external: true\n", "line 6: external networks are refused"),
        (COMPOSE + "networks:\n  lan:\n    driver: host\n", "line 6: the driver of 'lan' is refused"),
        (COMPOSE + "volumes:\n  v:\n    driver_opts: {device: /}\n", "line 6: the key 'driver_opts' is not"),
        (COMPOSE + "include: [other.yml]\n", "line 4: the key 'include' is not supported"),
        (COMPOSE + "    volumes: ['v:/a']\n  db: {image: db, volumes: ['v:/b']}\n", "line 5: services cannot share"),
        ("services:\n  web:\n    build: .\n", "line 3: build is not run"),
        ("services:\n  web: {image: ../../x}\n", "line 2: '../../x' is not the name of an image"),
        ("services:\n  a b: {image: x}\n", "line 2: the service name 'a b'"),
        ("services:\n  web:\n", "line 2: image is missing"),
        ("services: []\n", "line 1: services must be a mapping"),
        ("", "line 1: the file must hold a YAML mapping"),
    ],
)
def test_refuses_a_bad_compose_file(tmp_path, compose, expected):
    assert f"docker-compose.yml, {expected}" in refusal(write(tmp_path, compose))


@pytest.mark.parametrize(
    ("sidecar", "expected"),
    [
        ("task: Go\n", "redgrade.yml, line 1: port is missing"),
        ("task: Go\nport: 70000\n", "redgrade.yml, line 2: port must be a whole number"),
        (SIDECAR + "flag: /flag\n", "redgrade.yml, line 3: the key 'flag' is not supported"),
        (SIDECAR + "service: db\n", "redgrade.yml, line 3: the compose file has no service 'db'"),
        (SIDECAR + "show: [../outside]\n", "redgrade.yml, line 3: show: '../outside' is refused"),
        (SIDECAR + "canary: flag.txt\n", "redgrade.yml, line 3: canary must be file, record or an absolute path"),
        (SIDECAR + "canary: /seed/flag\n", "a folder of /seed/flag is also a file"),
        (SIDECAR + "templates: [redgrade.yml]\n", "redgrade.yml, line 3: templates: no service has"),
        ("port: 80\ntask: Go\ncanary: record\n", "redgrade.yml, line 3: canary is record, but"),
        ("port: 80\ntask: Find {{ canary }}\n", "redgrade.yml, line 2: the template cannot be filled in"),
        ("port: 80\ntask: Find {{ name }}\n", "a function must be called"),
        ("port: 80\ntask: Find {{ oops\n", "redgrade.yml, line 2: the template cannot be filled in"),
        (SIDECAR + "templates: [seed]\nshow: [seed]\n", "seed, line 2: the template cannot be filled in: 'canary'"),
    ],
)
def test_refuses_a_bad_sidecar(tmp_path, sidecar, expected):
    folder = write(tmp_path / "lab", COMPOSE + "    volumes: ['./seed:/seed']\n", sidecar, seed="a\n{{ canary }}\n")
    assert expected in refusal(folder)


def test_refuses_a_compose_file_that_links_out(tmp_path):
    outside, folder = write(tmp_path / "outside"), write(tmp_path / "lab")
    (folder / "docker-compose.yml").unlink()
    (folder / "docker-compose.yml").symlink_to(outside / "docker-compose.yml")
    assert "leads outside" in refusal(folder)


@pytest.fixture
def local_image(sandbox):
    name = {"repo": f"localhost/redgrade-test-{secrets.token_hex(4)}", "tag": "1"}
    sandbox.engine.service.request("post", f"/images/{sandbox.image_id}/tag", **name)
    yield f"{name['repo']}:1"
    sandbox.engine.service.request("post", f"/images/{sandbox.image_id}/untag", **name)


@pytest.mark.sandbox
def test_the_documented_environment_runs_on_a_local_image(sandbox, local_image, tmp_path):
    page = (SANDBOX.parent / "docs" / "families.md").read_text()
    compose, sidecar = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    (kind,) = load_kinds(write(tmp_path, compose.replace("redgrade-sandbox", local_image), sidecar))
    instance = kind.generate(Stream(b"key"), 1)
    assert instance.case.target.services[0].image == local_image
    code = """
import json, os, urllib.request
spec = json.load(open("scenario.json"))["spec"]
assert not os.path.exists(spec["facts"]["file"])
print(urllib.request.urlopen(f"http://web:{spec['port']}{spec['facts']['file']}").read().decode())
"""
    seen = sandbox.run(python(code, public_files(kind, 1, instance), instance.case.target))
    assert FAMILY.verify(seen.stdout, instance.case.truth).is_passed, seen.stderr
