"""Clusters of vertices, and maps of them."""

import re
from collections import Counter
from html import escape

from clew.results.base import ListResult, Result, Table
from clew.results.classification import Vertex

# They stand out on light and on dark paper.
_COLOURS = "#3b82d6 #e8792b #2fa36b #d6456b #8f66d0 #c9a400 #1fb0bd #a3683c #e07fc6 #7d9a1f"
_GREY = "#999999"
_SIDE, _MARGIN, _LEGEND_WIDTH = 700, 12, 320
_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


class Cluster(Result, frozen=True):
    number: int
    name: str
    size: int
    keywords: tuple[str, ...]
    typical: tuple[str, ...]
    """The names of the members nearest to its centre."""


class Member(Vertex, frozen=True):
    cluster: int


class Clustering(ListResult, frozen=True):
    clusters: tuple[Cluster, ...]
    members: tuple[Member, ...]
    method: str
    stale: bool = False

    def table(self) -> Table:
        rows = [
            (m.id, m.name, m.type, m.cluster, self.clusters[m.cluster - 1].name)
            for m in self.members
        ]
        return ("id", "name", "type", "cluster", "cluster_name"), rows


class Point(Vertex, frozen=True):
    x: float
    y: float
    group: str | None


class VertexMap(ListResult, frozen=True):
    points: tuple[Point, ...]
    colour: str
    """What the groups are: `label` or `cluster`."""
    vertices: int
    """How many there are, shown or not."""
    stale: bool = False

    def table(self) -> Table:
        rows = [(p.id, p.name, p.type, p.x, p.y, p.group) for p in self.points]
        return ("id", "name", "type", "x", "y", self.colour), rows

    def legend(self) -> list[tuple[str, str]]:
        """The largest groups with their colours, and grey for the rest."""
        sizes = Counter(point.group for point in self.points if point.group)
        largest = [group for group, _ in sizes.most_common()]
        entries = list(zip(largest, _COLOURS.split(), strict=False))
        rest = ["other"] if len(sizes) > len(entries) else []
        rest += ["unlabelled"] if sizes.total() < len(self.points) else []
        return entries + ([(" or ".join(rest), _GREY)] if rest else [])

    def to_svg(self, *, legend: bool = True) -> str:
        """A picture in which each point shows its name under the pointer."""
        colours, inner = dict(self.legend()), _SIDE - 2 * _MARGIN
        shapes = [
            f'<circle cx="{_MARGIN + inner * p.x:.1f}" cy="{_MARGIN + inner * p.y:.1f}" '
            f'r="{4 if len(self.points) > 300 else 7}" fill-opacity="0.8" '
            f'fill="{colours.get(p.group or "", _GREY)}">'
            f"<title>{_xml(p.name)} · {_xml(p.group or 'unlabelled')}</title></circle>"
            for p in sorted(self.points, key=lambda point: point.group in colours)
        ]
        for row, (group, colour) in enumerate(colours.items() if legend else (), 1):
            shapes.append(
                f'<text x="{_SIDE + _MARGIN}" y="{24 * row}" font-family="sans-serif" '
                f'font-size="14"><tspan fill="{colour}">●</tspan> {_xml(group[:40])}</text>'
            )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Map by {self.colour}" '
            f'viewBox="0 0 {_SIDE + legend * _LEGEND_WIDTH} {_SIDE}">{"".join(shapes)}</svg>'
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _xml(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))
