"""Which labels and properties of a node or relationship clew wrote. The rest are the user's."""

import json
from collections.abc import Iterable
from typing import NamedTuple, Self


class Shape(NamedTuple):
    labels: tuple[str, ...]
    names: tuple[str, ...]


NO_SHAPE = Shape((), ())


class Shapes:
    """A source's shapes, numbered for good. Each node and relationship holds one as `_shape`."""

    def __init__(self, shapes: Iterable[Shape] = ()) -> None:
        self._shapes = list(dict.fromkeys(shapes))
        self._numbers = {shape: number for number, shape in enumerate(self._shapes)}

    def extended(self, shapes: Iterable[Shape]) -> "Shapes":
        return Shapes([*self._shapes, *shapes])

    def number(self, labels: tuple[str, ...], names: Iterable[str]) -> int:
        return self._numbers[labels, tuple(names)]  # type: ignore[index]

    def shape(self, number: int | None) -> Shape:
        return NO_SHAPE if number is None else self._shapes[number]

    def node_properties(self) -> set[str]:
        return {name for labels, names in self._shapes if labels for name in names}

    def to_lists(self) -> list[list[list[str]]]:
        return [[list(labels), list(names)] for labels, names in self._shapes]

    def to_json(self) -> str:
        return json.dumps(self._shapes)

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(Shape(tuple(labels), tuple(names)) for labels, names in json.loads(text))
