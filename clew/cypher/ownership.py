"""Telling the labels and values that clew wrote from a user's, and losing neither."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from clew.identity import checksum, checksums_by_name
from clew.records import RESERVED_PROPERTIES, Edge, Properties

INPUT_VALUE = "_input_"
"""Starts the name under which the input's value is kept while a user's has its name."""

USER_VALUE = "_user_"
"""Starts the name under which a user's edit is kept once the input has changed that value."""

EDGE_PROPERTIES = ("_shape", "_written")
"""What clew sets on a relationship beside the input's values."""

LINK_PROPERTIES = ("reason", "_aligned", "_doubt", "_retired")
"""What clew sets on a link that an alignment found."""

ONLY_WHEN_RETIRED = ("_retired", "_own", "_own_labels", "_from", "_was")


class Shape(NamedTuple):
    """The labels and property names that clew wrote. A relationship's shape has no labels."""

    labels: tuple[str, ...]
    names: tuple[str, ...]


class Shapes:
    """A source's shapes. Each node and relationship has the index of its own as `_shape`."""

    def __init__(self, shapes: Iterable[Sequence[Sequence[str]]] = ()) -> None:
        distinct = dict.fromkeys(Shape(tuple(labels), tuple(names)) for labels, names in shapes)
        self._shapes = list(distinct)
        self._indices = {shape: index for index, shape in enumerate(self._shapes)}

    def __iter__(self) -> Iterator[Shape]:
        return iter(self._shapes)

    def index(self, labels: tuple[str, ...], names: Iterable[str]) -> int:
        return self._indices[labels, tuple(names)]  # type: ignore[index]

    def shape(self, index: int | None) -> Shape:
        return Shape((), ()) if index is None else self._shapes[index]

    def shape_of(self, stored: Properties) -> Shape:
        """What is retired lists its labels and names itself."""
        if "_shape" in stored:
            return self.shape(stored["_shape"])
        return Shape(tuple(stored.get("_own_labels", ())), tuple(stored.get("_own", ())))

    def labels(self) -> set[str]:
        return {label for shape in self for label in shape.labels}

    def node_properties(self) -> set[str]:
        return {name for shape in self if shape.labels for name in shape.names}

    def parameters(self) -> dict[str, Any]:
        """For the queries that tell what clew wrote from what a user attached."""
        return {
            "shapes": [list(shape) for shape in self],
            "own_names": [
                [*names, *(RESERVED_PROPERTIES if labels else EDGE_PROPERTIES)]
                for labels, names in self
            ],
            "link_properties": LINK_PROPERTIES,
        }


def own_properties(stored: Properties, names: Sequence[str]) -> Properties:
    """The input's values, with any edits that a user made to them."""
    return {
        name: _plain(value)
        for name in names
        if (value := stored.get(INPUT_VALUE + name, stored.get(name))) is not None
    }


def own_edge(type_: str, target: str, stored: Properties, shapes: Shapes) -> Edge:
    own = own_properties(stored, shapes.shape_of(stored).names)
    return Edge(type_, target, own, stored.get("_written", ""))


def edited_names(stored: Properties, own: Sequence[str]) -> set[str]:
    """The input's properties to which a user has given other values."""
    return {
        name
        for name, written in checksums_by_name(own, stored.get("_written", "")).items()
        if name in stored
        and INPUT_VALUE + name not in stored
        and checksum(name, stored[name]) != written
    }


def merge_properties(
    stored: Properties, own: Sequence[str], wanted: Properties
) -> tuple[Properties, dict[str, str]]:
    """What to set so that the stored properties hold `wanted`, and still all that a user set.

    A user's property keeps its name if the input gains one like it. An edit to a value of the
    input lasts until the input changes that value.

    Returns the updates, in which None removes a property, and for each name whose two values
    clash, the property that gets the second one.
    """
    written = checksums_by_name(own, stored.get("_written", ""))
    edited = edited_names(stored, own)
    updates: Properties = {name: None for name in ONLY_WHEN_RETIRED if name in stored}
    for name in own:
        if INPUT_VALUE + name in stored:
            updates[INPUT_VALUE + name] = None
        elif name not in wanted and name not in edited:
            updates[name] = None
    clashes = {}
    sums = {name: checksum(name, value) for name, value in wanted.items() if name[0] != "_"}
    for name, value in wanted.items():
        is_foreign = name not in own or INPUT_VALUE + name in stored
        if name[0] != "_" and name in stored and is_foreign:
            updates[INPUT_VALUE + name] = value
            if value not in (stored[name], stored.get(INPUT_VALUE + name)):
                clashes[name] = INPUT_VALUE + name
        elif name not in edited:
            updates[name] = value
        elif value == _plain(stored[name]):
            # A load of other inputs read the edit back. It is still no value of the input.
            sums[name] = written[name]
        elif sums[name] != written[name]:
            updates |= {name: value, USER_VALUE + name: stored[name]}
            clashes[name] = USER_VALUE + name
    updates["_written"] = "".join(sums[name] for name in sorted(sums)) or None
    return updates, clashes


def _plain(value: Any) -> Any:
    """A record cannot hold the dates and points that a user can set, so it has their text."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | bytes) else str(value)
