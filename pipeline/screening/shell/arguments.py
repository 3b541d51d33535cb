"""Sorts a command's arguments into options and operands."""

from pipeline.screening.policy import OPERANDS, Usage

_MAX_LETTERS = 31  # of short options in one word


class Arguments:
    def __init__(self, words: list[str], takes_value: frozenset[str] | str = "", in_order: bool = False) -> None:
        """With `in_order`, the first operand ends the options, as it does for a command that runs another."""
        self.operands: list[str] = []
        self._options: dict[str, list[str]] = {}
        valued = takes_value.split() if isinstance(takes_value, str) else takes_value
        remaining = iter(words)
        for word in remaining:
            if word == "--":
                self.operands += remaining
            elif not word.startswith("-") or word == "-":
                self.operands += [word, *remaining] if in_order else [word]
            elif word in valued:
                self._options.setdefault(word, []).append(next(remaining, ""))
            elif word.startswith("--"):
                name, equals, value = word.partition("=")
                self._options.setdefault(name, []).extend([value] if equals else [])
            else:
                for end, letter in enumerate(word[1 : _MAX_LETTERS + 1], 2):
                    values = self._options.setdefault("-" + letter, [])
                    if "-" + letter in valued:
                        values.append(word[end:] or next(remaining, ""))
                        break

    def has(self, *names: str) -> bool:
        return any(name in self._options for name in names)

    def values(self, *names: str) -> list[str]:
        return [value for name in names for value in self._options.get(name, ())]

    def chosen(self, usage: Usage) -> list[str]:
        """The operands that the policy says to judge."""
        return self.operands[OPERANDS[usage.operands]] if not usage.when or self.has(*usage.when) else []
