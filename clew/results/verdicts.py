"""What a user has said about concepts and hops."""

from collections.abc import Iterable
from typing import Literal

from clew.results.base import ListResult, Result, Table
from clew.results.text import joined_by_and

_WORDINGS = {
    "same": "{} are the same",
    "different": "{} are different",
    "ignored": "{} is ignored",
    "wrong": "The hop between {} is wrong",
}


class Verdict(Result, frozen=True):
    kind: Literal["same", "different", "ignored", "wrong"]
    names: tuple[str, ...]
    sources: tuple[str, ...]
    """One for each name."""
    keys: tuple[str, ...] = ()
    """Empty for a correction to the terms of documents, which goes by names."""

    def __str__(self) -> str:
        if len({*self.sources}) == 1:
            return f"{_WORDINGS[self.kind].format(joined_by_and(self.names))} in {self.sources[0]}"
        placed = [f"{name} ({s})" for name, s in zip(self.names, self.sources, strict=True)]
        return _WORDINGS[self.kind].format(joined_by_and(placed))

    def told_among(self, listed: Iterable["Verdict"]) -> str:
        """With the ids of its concepts, if another concept of the list has one of their names."""
        own = {(source, name) for source, name, _ in self._concepts()}
        keys = {key for v in listed for source, name, key in v._concepts() if (source, name) in own}
        if len(keys) <= len(own):
            return str(self)
        ids = (key.removeprefix(f"{source}:") for source, _, key in self._concepts())
        return f"{self} ({', '.join(ids)})"

    def _concepts(self) -> Iterable[tuple[str, str, str]]:
        return zip(self.sources, self.names, self.keys, strict=False)


class VerdictList(ListResult, frozen=True):
    verdicts: tuple[Verdict, ...]

    def table(self) -> Table:
        rows = [(v.kind, " | ".join(v.names), " | ".join(v.sources)) for v in self.verdicts]
        return ("verdict", "names", "sources"), rows
