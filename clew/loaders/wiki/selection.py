"""A part of a wiki: its first articles, or those under some categories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import fuzz, process

from clew.errors import InputError
from clew.loaders.wiki.dump import DumpPage
from clew.loaders.wiki.links import LinkResolver
from clew.loaders.wiki.namespaces import CATEGORY
from clew.loaders.wiki.pages import ParsedPage, Spill, is_category
from clew.loaders.wiki.site import CATEGORY_PREFIX, Titles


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

    def pages_to_read(self, pages: Iterable[DumpPage]) -> Iterator[DumpPage]:
        articles = 0
        for page in pages:
            yield page
            articles += page.namespace != CATEGORY and page.redirect is None
            if articles == self.limit and self.stops_early:
                return

    def pages_in_categories(self, spill: Spill, titles: Titles, language: str) -> set[str]:
        """The ids of the categories' articles, and of every category that those are in."""
        resolver = LinkResolver(
            lambda: (header for header in spill.headers() if is_category(header.id)), language
        )
        tree = self._tree(spill, titles, resolver)

        def filed(entry: ParsedPage) -> set[str]:
            return set(map(resolver.end_of, entry.categories))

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

    def _tree(self, spill: Spill, titles: Titles, resolver: LinkResolver) -> set[str]:
        children: dict[str, list[str]] = defaultdict(list)
        for entry in spill.entries("Finding subcategories"):
            for parent in entry.categories:
                below = children[resolver.end_of(parent)]
                if is_category(entry.id):
                    below.append(entry.id)
        level = set()
        for name in self.categories:
            level.add(root := resolver.end_of(_category_id(name, titles)))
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
    known = (category.removeprefix(CATEGORY_PREFIX) for category in categories)
    near = process.extract(
        name, known, scorer=fuzz.ratio, processor=str.casefold, limit=5, score_cutoff=60
    )
    remedy = f" Did you mean: {'; '.join(found[0] for found in near)}?" if near else ""
    return InputError(f"No page of the wiki is in a category named {name!r}.{remedy}")
