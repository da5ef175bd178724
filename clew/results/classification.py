"""Predicted labels, and how well a method predicts."""

from clew.results.base import ListResult, Result, Table


class Vertex(Result, frozen=True, gc=False):
    name: str
    key: str
    type: str
    source: str
    id: str | int | None
    """As the user gave it. A new vertex has none."""


class LabelledNeighbour(Vertex, frozen=True):
    via: str
    """The meta-path that leads to it."""


class RankedLabel(Result, frozen=True, gc=False):
    label: str
    score: float
    words: tuple[str, ...] = ()
    """Those of the vertex's words that are most typical of the label."""
    neighbours: tuple[LabelledNeighbour, ...] = ()
    """Its closest vertices that are known to have the label."""


class Prediction(Vertex, frozen=True):
    labels: tuple[str, ...]
    """One, unless the examples have several."""
    ranking: tuple[RankedLabel, ...]


class Classification(ListResult, frozen=True):
    predictions: tuple[Prediction, ...]
    method: str
    examples: int
    weights: dict[str, float]
    written: str | None = None
    """The property that now holds the labels."""
    stale: bool = False

    def table(self) -> Table:
        rows = [
            (
                p.id,
                p.name,
                p.type,
                "|".join(p.labels),
                p.ranking[0].score,
                "; ".join(p.ranking[0].words),
                "; ".join(neighbour.name for neighbour in p.ranking[0].neighbours),
                "; ".join(f"{other.label} ({other.score:g})" for other in p.ranking[1:]),
            )
            for p in self.predictions
        ]
        return ("id", "name", "type", "label", "score", "words", "neighbours", "next"), rows


class MetaPathSummary(Result, frozen=True):
    name: str
    components: int
    largest: int
    isolated: int
    unreached: int
    """Vertices whose component holds no labelled vertex but themselves."""


class MetaPathReport(ListResult, frozen=True):
    meta_paths: tuple[MetaPathSummary, ...]
    type: str
    vertices: int
    stale: bool = False

    def table(self) -> Table:
        rows = [(p.name, p.components, p.largest, p.isolated, p.unreached) for p in self.meta_paths]
        return ("meta_path", "components", "largest", "isolated", "unreached"), rows


class ContextScores(Result, frozen=True):
    macro_f1: float
    micro_f1: float
    top: dict[str, float]
    name: str
    weight: float


class Leak(Result, frozen=True):
    relation: str
    coverage: float
    """The share of the labelled vertices for which the relation alone names a label."""
    accuracy: float


class Evaluation(ListResult, frozen=True):
    macro_f1: float
    micro_f1: float
    top: dict[str, float]
    """How often a true label is among the best 1, 3, 5 and 10."""
    source: str
    method: str
    folds: int
    tested: int
    multilabel: bool
    contexts: tuple[ContextScores, ...]
    labels: tuple[str, ...]
    confusion: list[list[int]]
    """True labels by predicted ones, in the order of `labels`."""
    meta_paths: tuple[MetaPathSummary, ...]
    leaks: tuple[Leak, ...]
    left_out: tuple[str, ...] = ()
    """Relations that were no features."""
    stale: bool = False

    def table(self) -> Table:
        fused = ContextScores(self.macro_f1, self.micro_f1, self.top, "fused", 1.0)
        rows = [
            (c.name, c.weight, c.macro_f1, c.micro_f1, *c.top.values())
            for c in (fused, *self.contexts)
        ]
        return ("context", "weight", "macro_f1", "micro_f1", *(f"top_{k}" for k in self.top)), rows
