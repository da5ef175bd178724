"""What all requests to one app share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flask import current_app

from clew.api.graph import Graph
from clew.index.kinds import features_of
from clew.index.source import Feature
from clew.webapp.jobs import Jobs
from clew.webapp.queues import Queue, queue_names

Examples = Mapping[str, Sequence[Sequence[str]]]
"""For a page's name, the topics of the questions that it offers to click."""


@dataclass(frozen=True)
class Site:
    graph: Graph
    read_only: bool
    token: str | None
    examples: Examples
    cypher: bool | None
    """The owner's choice, if there is one."""
    jobs: Jobs = field(default_factory=Jobs)
    queues: Mapping[str, Queue] = field(
        default_factory=lambda: {q: Queue(q) for q in queue_names()}
    )

    @property
    def is_shared(self) -> bool:
        """Either option says that others than the owner will visit."""
        return self.read_only or bool(self.token)

    def names_of_sources(self, feature: Feature | None = None) -> list[str]:
        """Those that can answer: all, or those whose kind has the feature."""
        ready = (s for s in self.graph.sources().sources if s.state in ("ready", "updating"))
        return [s.name for s in ready if feature is None or feature in features_of(s.kind)]

    def offers_cypher(self) -> bool:
        if self.cypher is not None:
            return self.cypher
        return not (self.is_shared and self._reaches_other_data())

    def _reaches_other_data(self) -> bool:
        sources = self.graph.sources().sources
        return any(source.is_elsewhere for source in sources) or self.graph.holds_other_data()


def site() -> Site:
    """The site of the request being answered."""
    current: Site = current_app.extensions["clew"]
    return current
