"""A part of a wiki: its first articles, or those under some categories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from clew.errors import InputError
from clew.loaders.wiki.dump import Page
from clew.loaders.wiki.entries import Entry, is_category
from clew.loaders.wiki.graph import Graph
from clew.loaders.wiki.site import ARTICLE, CATEGORY_PREFIX, Site, Titles
from clew.loaders.wiki.spill import Spill


@dataclass(frozen=True)
class Selection:
    limit: int | None = None
    """The most articles."""
    categories: Sequence[str] = ()
    depth: int = 0
    """How many levels of subcategories count."""

    @property
    def stops_early(self) -> bool:
        """The last page of a dump may still be a subcategory, so categories need all of it."""
        return self.limit is not None and not self.categories

    def pages_to_read(self, pages: Iterable[tuple[Site, Page]]) -> Iterator[tuple[Site, Page]]:
        articles = 0
        for site, page in pages:
            yield site, page
            articles += page.namespace == ARTICLE and page.redirect is None
            if articles == self.limit and self.stops_early:
                return

    def pages_in_categories(self, spill: Spill, titles: Titles) -> set[str]:
        """The ids of the categories' articles, and of every category that those are in."""
        names = Graph(lambda: (heading for heading in spill.headings() if is_category(heading.id)))
        tree = self._tree(spill, titles, names)

        def filed(entry: Entry) -> set[str]:
            return set(map(names.end_of, entry.categories))

        entries = spill.entries("Choosing articles")
        members = (e for e in entries if not is_category(e.id) and not tree.isdisjoint(filed(e)))
        chosen = set()
        for article in islice(members, self.limit):
            chosen |= {article.id, *filed(article)}
        if not chosen:
            raise InputError(
                f"No article is in {' or '.join(map(repr, self.categories))}, or in "
                f"subcategories down to a depth of {self.depth}."
            )
        return chosen if self.limit else chosen | tree

    def _tree(self, spill: Spill, titles: Titles, names: Graph) -> set[str]:
        children: dict[str, list[str]] = defaultdict(list)
        for entry in spill.entries("Finding subcategories"):
            for parent in entry.categories:
                below = children[names.end_of(parent)]
                if is_category(entry.id):
                    below.append(entry.id)
        level = set()
        for name in self.categories:
            level.add(root := names.end_of(_category_id(name, titles)))
            if root not in children:
                raise _unknown(name, children)
        tree = set(level)
        for _ in range(self.depth):
            level = {child for parent in level for child in children.get(parent, ())} - tree
            tree |= level
        return tree


def _category_id(name: str, titles: Titles) -> str:
    written = titles.record_id(name)
    return written if is_category(written) else titles.record_id(CATEGORY_PREFIX + name)


def _unknown(name: str, categories: Iterable[str]) -> InputError:
    from rapidfuzz import fuzz, process

    known = (category.removeprefix(CATEGORY_PREFIX) for category in categories)
    near = process.extract(
        name, known, scorer=fuzz.ratio, processor=str.casefold, limit=5, score_cutoff=60
    )
    advice = f" Did you mean: {'; '.join(found[0] for found in near)}?" if near else ""
    return InputError(f"No page of the wiki is in a category named {name!r}.{advice}")
