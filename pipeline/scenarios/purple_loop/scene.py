"""The one emitter. An attack, a look-alike and a piece of background are each a scene on its own clock."""

from typing import NamedTuple

from pipeline.scenarios.purple_loop.log import SECOND, Event, Log
from pipeline.scenarios.purple_loop.world import EXPLORER, SERVICES, vocabulary
from pipeline.scenarios.stream import Stream

CONSOLE, NETWORK, RUN_AS, REMOTE_DESKTOP = "2", "3", "9", "10"
SYSTEM = r"NT AUTHORITY\SYSTEM"


class Process(NamedTuple):
    host: str
    user: str
    image: str
    guid: str


class Session(NamedTuple):
    host: str
    account: str
    logon_type: str
    logon_id: str


class Scene:
    def __init__(self, log: Log, stream: Stream, start: int) -> None:
        self.log = log
        self.world = log.world
        self.stream = stream
        self.now = start

    def pick(self, category: str) -> str:
        return self.stream.choice(vocabulary()[category])

    def document(self, account: str) -> tuple[str, str]:
        """An Office program, and the path of a document for it."""
        office = self.pick("office")
        extension = "docm" if office.endswith("WINWORD.EXE") else "xlsm"
        return office, rf"C:\Users\{account}\Documents\{self.pick('documents')}-{self.stream.hex(6)}.{extension}"

    def wait(self, low_s: int, high_s: int) -> None:
        self.now += self.stream.between(low_s * SECOND, high_s * SECOND)

    def emit(self, host: str, event_id: int, *values: str) -> None:
        self.now += self.stream.between(5, 400)
        self.log.events.append(Event(self.now, host, event_id, values))

    def running(self, host: str, user: str, image: str) -> Process:
        return Process(host, user, image, self.log.standing_guids[host, user, image])

    def desktop(self, host: str, account: str | None = None) -> Process:
        return self.running(host, f"{self.world.domain}\\{account or self.stream.choice(self.world.staff)}", EXPLORER)

    def service_manager(self, host: str) -> Process:
        return self.running(host, SYSTEM, SERVICES)

    def spawn(self, parent: Process, image: str, arguments: str | None = None) -> Process:
        child = parent._replace(image=image, guid=self.log.new_guid())
        command = f'"{image}" {arguments or "/job:" + self.stream.hex(self.stream.between(4, 80))}'
        process_id = str(4 * self.stream.between(100, 4000))
        self.emit(child.host, 1, child.guid, process_id, image, command, child.user, parent.guid, parent.image)
        return child

    def descend(self, process: Process, category: str, depth: int) -> Process:
        """Starts a line of `depth` processes below this one, and returns the last."""
        for _ in range(depth):
            self.wait(0, 8)
            process = self.spawn(process, self.pick(category))
        return process

    def write_file(self, process: Process, path: str) -> None:
        self.emit(process.host, 11, process.guid, process.image, path)

    def open_process(self, source: Process, image: str, access: str) -> None:
        target = self.running(source.host, SYSTEM, image)
        self.emit(source.host, 10, source.guid, source.image, target.guid, image, access)

    def connect(self, process: Process, site: str) -> None:
        source, destination = self.world.addresses[process.host], f"203.0.113.{self.stream.between(1, 254)}"
        self.emit(process.host, 3, process.guid, process.image, source, destination, "443", site)

    def log_on(self, host: str, account: str, logon_type: str, source: str, logon_id: str | None = None) -> Session:
        """`source` is a host's name."""
        address = "127.0.0.1" if logon_type == CONSOLE else self.world.addresses[source]
        return self._open(Session(host, account, logon_type, logon_id or self._logon_id()), "0x0", address)

    def run_as(self, parent: Session) -> Session:
        return self._open(parent._replace(logon_type=RUN_AS, logon_id=self._logon_id()), parent.logon_id, "::1")

    def log_off(self, session: Session) -> None:
        self.emit(session.host, 4634, session.account, session.logon_id, session.logon_type)

    def fail_logon(self, host: str, account: str, address: str) -> None:
        self.emit(host, 4625, account, NETWORK, address, "0xc000006d", "0xc000006a")

    def request_ticket(self, account: str, service: str, source: str) -> None:
        principal, cipher = f"{account}@{self.world.realm}", self.stream.choice(("0x12", "0x17"))
        self.emit(self.world.controller, 4769, principal, service, cipher, self.world.addresses[source])

    def _logon_id(self) -> str:
        return hex(self.stream.between(1 << 20, 1 << 36))

    def _open(self, session: Session, parent_id: str, address: str) -> Session:
        host, account, logon_type, logon_id = session
        self.emit(host, 4624, parent_id, account, self.world.domain, logon_id, logon_type, address)
        return session
