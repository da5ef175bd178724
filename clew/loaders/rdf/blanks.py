"""Ids for blank nodes. They never come from a node's position in its file.

A label that someone chose, such as `_:alice`, is an id within its file. Other blank nodes are known
by what is said of them. Those that are linked to each other form a component, such as one OWL
expression, which is the same in two versions of a file only if all its statements are.

A scope keeps the blank nodes and relative IRIs of a source's files apart, from load to load.
"""

import re
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import msgspec
import numpy as np
import xxhash
from numpy.typing import NDArray

from clew.inputs import MEMORY, as_text
from clew.reading import Reading
from clew.triples import Statement

_SCOPES = "_scopes"
"""In a source's details: the scopes of its files, unless they follow from the sorted paths."""

_RANDOM_LABEL = re.compile(r"[0-9a-f]{20,32}")
_GENERATED_LABEL = re.compile(
    r"(b|bn|bnode|blank|genid|node|anon|autos?|c14n|riog|ub|n|g)?[-_.]?\d.*|.*[0-9a-f]{16}.*",
    re.IGNORECASE,
)
_SCOPE_LENGTH = len("_:b12345678")
_ROUNDS = 8
_STATEMENTS_PER_BATCH = 10_000

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Statement]).decode


class Scope(NamedTuple):
    name: str
    """That of the file when it was first loaded."""
    number: int
    """How many of the source's files had that name before."""


def scopes_of(reading: Reading, paths: Iterable[str]) -> dict[str, Scope]:
    """For the source's files, these `paths` and `MEMORY`.

    A file that replaces another takes its scope.
    """
    stored, inputs = reading.stored, reading.inputs
    known = {path: Scope(*scope) for path, scope in stored.details.get(_SCOPES, {}).items()}
    scopes = _extended(known, stored.origin)
    named = sorted(paths)
    if inputs.replacing:
        departed = {path: scopes.pop(path) for path in [*scopes] if path not in named}
        scopes |= _inherited(departed, [path for path in named if path not in scopes])
    scopes = _extended(scopes, [*named, *map(as_text, inputs.folders)])
    # A source's origin does not list the files of a folder.
    if inputs.folders or _SCOPES in reading.details or scopes != _extended({}, scopes):
        reading.details[_SCOPES] = {path: list[Any](scope) for path, scope in scopes.items()}
    return scopes | {MEMORY: Scope(MEMORY, 0)}


def _extended(scopes: Mapping[str, Scope], paths: Iterable[str]) -> dict[str, Scope]:
    scopes, taken = dict(scopes), set(scopes.values())
    for path in sorted({*paths} - scopes.keys()):
        choices = (Scope(PurePath(path).name, number) for number in count())
        scopes[path] = next(scope for scope in choices if scope not in taken)
        taken.add(scopes[path])
    return scopes


def _inherited(departed: Mapping[str, Scope], new_paths: Sequence[str]) -> dict[str, Scope]:
    """Files that have moved are known by their names, and one that was renamed by being alone."""
    left, inherited = dict(sorted(departed.items())), {}
    for path in new_paths:
        if same := [old for old in left if PurePath(old).name == PurePath(path).name]:
            inherited[path] = left.pop(same[0])
    others = [path for path in new_paths if path not in inherited]
    if len(left) == len(others) == 1:
        inherited[others[0]] = left.popitem()[1]
    return inherited


def component_of(id_: str) -> str:
    return id_.rpartition("n")[0]


def has_content_id(id_: str) -> bool:
    return id_[_SCOPE_LENGTH : _SCOPE_LENGTH + 1] == "c"


class Labels:
    """Ids for one input's blank nodes. They are provisional unless they are `chosen`."""

    def __init__(self, scope: Scope) -> None:
        self.prefix = f"_:b{xxhash.xxh32_hexdigest(ascii(tuple(scope)).encode())}"
        self.chosen: set[str] = set()
        self._numbers: dict[str, int] = {}

    def id_of(self, label: str) -> str:
        # The parser labels `[]` at random.
        if _RANDOM_LABEL.fullmatch(label):
            return f"{self.prefix}n{self._numbers.setdefault(label, len(self._numbers))}"
        id_ = f"{self.prefix}x{xxhash.xxh3_128_hexdigest(label.encode(errors='replace'))[:24]}"
        if not _GENERATED_LABEL.fullmatch(label):
            self.chosen.add(id_)
        return id_


class BlankNodes:
    """Takes in statements, and then gives each of their blank nodes its id."""

    def __init__(self, chosen: Collection[str]) -> None:
        """The `chosen` ids stay as they are."""
        self._chosen = chosen
        self._numbers: dict[str, int] = {}
        self._patterns = array("Q")
        self._nodes = array("q")

    def add(self, statement: Statement) -> bool:
        """Returns whether the statement has a blank node."""
        subject, predicate, term, graph = statement
        terms: tuple[Any, ...] = (subject, term, graph)
        are_blank = (subject[:2] == "_:", type(term) is str and term[:2] == "_:", graph[:2] == "_:")
        if True not in are_blank:
            return False
        pattern, numbers = [predicate], self._numbers
        for each, has_no_iri in zip(terms, are_blank, strict=True):
            is_blank = has_no_iri and each not in self._chosen
            self._nodes.append(numbers.setdefault(each, len(numbers)) if is_blank else -1)
            pattern.append("_" if is_blank else each)
        self._patterns.append(xxhash.xxh3_64_intdigest(_encode(pattern)) >> 1)
        return True

    def ids(self) -> dict[str, str]:
        """For each provisional id, one made of its scope, its component and its rank in that."""
        if not self._numbers:
            return {}
        provisional = list(self._numbers)
        rows = np.column_stack(
            [np.array(self._patterns, np.int64), np.reshape(self._nodes, (-1, 3))]
        )
        colours, components = _refined(np.unique(rows, axis=0), len(provisional))
        signatures = np.zeros(components.max() + 1, np.uint64)
        np.add.at(signatures, components, _mixed(colours))
        # Nodes that nothing tells apart go by their provisional ids.
        order = sorted(range(len(provisional)), key=lambda n: (len(provisional[n]), provisional[n]))
        by_colour = np.array(order)[np.argsort(colours[order], kind="stable")]
        names: dict[int, str] = {}
        repeats: dict[str, int] = {}
        for node, component in zip(order, components[order].tolist(), strict=True):
            if component not in names:
                name = f"{provisional[node][:_SCOPE_LENGTH]}c{signatures[component]:016x}"
                repeats[name] = repeats.get(name, -1) + 1
                names[component] = f"{name}r{repeats[name]}"
        ids, sizes = {}, [0] * len(names)
        for node, component in zip(by_colour.tolist(), components[by_colour].tolist(), strict=True):
            ids[provisional[node]] = f"{names[component]}n{sizes[component]}"
            sizes[component] += 1
        return ids


def stored_ids(statements: Iterable[Statement], labels: Labels) -> dict[str, str]:
    """The ids that format 1 gave one file's blank nodes by their positions, under today's ids."""
    blanks = BlankNodes(labels.chosen)
    for statement in statements:
        blanks.add(statement)
    return {
        new: old
        for old, new in blanks.ids().items()
        if old.startswith(labels.prefix) and not has_content_id(old)
    }


def with_final_ids(
    statements: Iterable[Statement],
    labels: Labels,
    scratch: Path,
    final: Callable[[Labels, dict[str, str]], dict[str, str]],
) -> Iterator[Statement]:
    """The statements with blank nodes wait on disk, and come last.

    `final` may change the ids before they are used.
    """
    blanks, sizes, batch = BlankNodes(labels.chosen), [], []
    with (scratch / "blank-statements").open("w+b") as file:
        for statement in statements:
            if not blanks.add(statement):
                yield statement
                continue
            batch.append(statement)
            if len(batch) == _STATEMENTS_PER_BATCH:
                sizes.append(file.write(_encode(batch)))
                batch = []
        sizes.append(file.write(_encode(batch)))
        ids: dict[Any, Any] = final(labels, blanks.ids())
        file.seek(0)
        for size in sizes:
            for subject, predicate, term, graph in _decode(file.read(size)):
                yield (
                    ids.get(subject, subject),
                    predicate,
                    ids.get(term, term),
                    ids.get(graph, graph),
                )


def _refined(rows: NDArray[np.int64], size: int) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
    """Each node's colour by Weisfeiler-Leman refinement, and the number of its component.

    A row holds a statement's hash without its blank nodes, and then their numbers or -1.
    """
    # scipy is slow to import, and many files have no blank nodes.
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    patterns, nodes = rows[:, 0].astype(np.uint64), rows[:, 1:]
    colours, parts = np.zeros(size, np.uint64), []
    for own in range(3):
        has = nodes[:, own] >= 0
        np.add.at(colours, nodes[has, own], _mixed(patterns[has] + np.uint64(own)))
        for other in {0, 1, 2} - {own}:
            both = has & (nodes[:, other] >= 0)
            label = _mixed(patterns[both] + np.uint64(3 * own + other + 3))
            parts.append((nodes[both, own], nodes[both, other], label))
    heads, tails, labels = map(np.concatenate, zip(*parts, strict=True))
    for _ in range(_ROUNDS):
        messages = _mixed(colours[tails] ^ labels)
        colours = _mixed(colours)
        np.add.at(colours, heads, messages)
    links = sparse.coo_array((np.ones(len(heads), bool), (heads, tails)), shape=(size, size))
    return colours, connected_components(links, directed=False)[1]


def _mixed(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The last step of SplitMix64, so that a sum of hashes tells multisets apart."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
