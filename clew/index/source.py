"""One source's structure, and the models that are built from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from clew.analytics.structure import Structure
from clew.cypher.reader import Reader
from clew.index.cache import Cache
from clew.progress import stage

Model = TypeVar("Model")

Feature = Literal["articles", "documents", "triples", "types", "labels", "prose", "vocabulary"]
"""What a method can need of a source. `kinds.FEATURES` says which kinds have what."""


@dataclass(frozen=True)
class Pull:
    """What was read from the database at one time."""

    structure: Structure
    kind: str
    revision: str
    """Changes with each load and refresh."""
    digest: str
    keys_digest: str
    """Of the concepts' keys alone."""
    seconds: float


class SourceIndex:
    """Row i of every array and model is concept i of `structure`."""

    def __init__(
        self, reader: Reader, features: frozenset[Feature], pull: Pull, folder: Path | None
    ) -> None:
        self.reader, self.features, self.pull = reader, features, pull
        self.source, self.structure = reader.source, pull.structure
        self.name, self.size = self.source.name, len(self.structure.concepts)
        self.language: str | None = self.source.details.get("language")
        self.stamp = f"{pull.revision} {pull.digest}"
        self.text_stamp = f"{pull.revision} {pull.keys_digest}"
        self.folder, self.cache = folder, Cache(64, folder)

    def model(self, name: str, type_: type[Model], build: Callable[[], Model]) -> Model:
        """It is built again whenever the structure changes."""
        return self.cache.stored(name, self.stamp, type_, build)

    def text_model(self, name: str, type_: type[Model], build: Callable[[], Model]) -> Model:
        """A costly model. It is built again after a load or refresh, or if concepts come or go."""
        return self.cache.stored(name, self.text_stamp, type_, build)

    def texts(self, title: str = "Reading texts") -> Iterator[str]:
        """Each concept's text, live from the database; empty where it has none."""
        with stage(title, self.size) as advance:
            for text in self.reader.texts(self.structure.concepts.keys):
                yield text
                advance(1)
