"""Variables whose changes can be merged after a branch, or undone after a subshell."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.screening.values import Value, either


class Variables:
    def __init__(self, initial: dict[str, Value]) -> None:
        self._layers: list[dict[str, Value | None]] = [{**initial}]  # the innermost first

    def get(self, name: str) -> Value | None:
        for layer in self._layers:
            if name in layer:
                return layer[name]
        return None

    def set(self, name: str, value: Value | None) -> None:
        self._layers[0][name] = value

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Code that may not run: afterwards a variable may hold its old value or its new one."""
        with self.isolated() as changes:
            yield
        for name, new in changes.items():
            self.set(name, either([*(self.get(name) or ()), *(new or ())]))

    @contextmanager
    def isolated(self) -> Iterator[dict[str, Value | None]]:
        """Code whose changes end with it."""
        self._layers.insert(0, {})
        try:
            yield self._layers[0]
        finally:
            del self._layers[0]
