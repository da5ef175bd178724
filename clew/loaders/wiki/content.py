"""Tells a dump's articles and categories from its other pages, and reports on both."""

from collections import Counter
from collections.abc import Generator, Sequence
from pathlib import Path

from clew.errors import advice
from clew.loaders.wiki.dump import WIKITEXT, DumpPage, DumpReader
from clew.loaders.wiki.namespaces import CATEGORY, is_talk
from clew.loaders.wiki.site import SiteInfo
from clew.reading import FileLog
from clew.results.text import counted


def read_pages(
    path: Path, log: FileLog | None = None, namespaces: Sequence[str | int] = ()
) -> Generator[DumpPage, None, None]:
    """The newest revision of each article, category and redirect of the two.

    The pages of `namespaces`, which are names or numbers, count as articles too.
    """
    log = log or FileLog(path.name)
    log.format = "MediaWiki XML"
    tally = _Tally()
    try:
        yield from filter(tally.admits, DumpReader(path, log, namespaces).pages())
    finally:
        # A load with a limit ends early.
        tally.write(log)
    log.require_most(path, tally.total)


class _Tally:
    def __init__(self) -> None:
        self._site = SiteInfo()
        self._loaded = Counter[tuple[int, bool]]()
        self._other_namespaces = Counter[int]()
        self._other_models = Counter[str]()
        self._names: dict[int, str] = {}
        self._wanted = {CATEGORY, *self._site.article_namespaces()}

    @property
    def total(self) -> int:
        return sum(c.total() for c in (self._loaded, self._other_namespaces, self._other_models))

    def admits(self, page: DumpPage) -> bool:
        if page.site is not self._site:
            self._site, self._wanted = page.site, {CATEGORY, *page.site.article_namespaces()}
        if page.namespace not in self._names:
            self._names[page.namespace] = page.title.partition(":")[0]
        if page.namespace not in self._wanted:
            self._other_namespaces[page.namespace] += 1
        elif page.model != WIKITEXT:
            self._other_models[page.model] += 1
        else:
            self._loaded[page.namespace, page.redirect is not None] += 1
            return True
        return False

    def write(self, log: FileLog) -> None:
        pages = {
            key: n for (key, is_redirect), n in sorted(self._loaded.items()) if not is_redirect
        }
        redirects = self._loaded.total() - sum(pages.values())
        categories = pages.pop(CATEGORY, 0)
        own = ", ".join(f"{n:,} in {self._names[key]}" for key, n in pages.items() if key)
        log.read_as = (
            counted(sum(pages.values()), "article")
            + (f" ({own})" if own else "")
            + f", {counted(redirects, 'redirect')} and {counted(categories, 'category page')}"
            + (f" of {self._site.name}" if self._site.name else "")
        )
        for key, number in sorted(self._other_namespaces.items()):
            how = "" if is_talk(key) else advice(f". To load it, use {{namespaces:{key}}}")
            what = f"{counted(number, 'page')} of the namespace {self._names[key]}"
            log.leave_out(what, f"that namespace is not taken for content{how}")
        for model, number in sorted(self._other_models.items()):
            log.leave_out(f"{counted(number, 'page')} in {model}", "only wikitext is read")
