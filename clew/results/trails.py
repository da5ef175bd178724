"""The answer to a question in plain words: passages, and the chains between them."""

from collections.abc import Iterator
from itertools import pairwise

from clew.results.base import ListResult, Result, Table
from clew.results.hops import Chain
from clew.results.text import counted, shortened


class CitedPassage(Result, frozen=True, kw_only=True):
    """Part of a document or an article, or some facts of a graph, one a line."""

    id: str
    """The document's own id or else its key, the article's title, or the concept's id."""
    title: str
    text: str
    source: str
    url: str | None = None
    place: str | None = None
    """Its pages or its section. For facts that are only some of their kind, how many there are."""
    marked: tuple[tuple[int, int], ...] = ()
    """Where each sentence that matters starts and ends in `text`."""
    score: float
    """From 0 to 1. For a text, the chance that it belongs to the right trail."""
    date: str | None = None
    key: str
    """That of its first sentence if it is a document's, and else of its concept."""
    is_document: bool = False
    follows: int | None = None
    """The index of the earlier passage that leads to it."""
    via: str | None = None
    """The concept by which that one does."""
    chain: int | None = None
    """The index of the chain from that passage to this one."""

    @property
    def citation(self) -> str:
        # A document without a title has its opening for one.
        is_opening = self.title.endswith(" …") and self.text.startswith(self.title[:-2])
        parts = self.id if is_opening else self.title, self.place, self.date
        return ", ".join(part for part in parts if part)

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in parts, each with whether it is marked."""
        bounds = [0, *(bound for span in self.marked for bound in span), len(self.text)]
        parts = (self.text[start:end] for start, end in pairwise(bounds))
        return [(part, number % 2 == 1) for number, part in enumerate(parts) if part]

    @property
    def marked_text(self) -> str:
        """The text with signs around each marked sentence, for where there are no styles."""
        return "".join(f"»{text}«" if is_marked else text for text, is_marked in self.pieces)

    @property
    def sentences(self) -> list[str]:
        """Those that are marked."""
        return [self.text[start:end] for start, end in self.marked]


class Trail(ListResult, frozen=True, kw_only=True):
    template = "trail.html"

    question: str
    passages: tuple[CitedPassage, ...] = ()
    """In reading order."""
    chains: tuple[Chain, ...] = ()
    reason: str | None = None
    """Why there is no passage, where there is none."""
    unmatched: tuple[str, ...] = ()
    """The words of the question that none of these passages has."""
    truncated: bool = False
    """Not all the facts of a large graph were followed."""
    stale: bool = False

    def __len__(self) -> int:
        return len(self.passages)

    def __iter__(self) -> Iterator[CitedPassage]:
        return iter(self.passages)

    def __repr__(self) -> str:
        return f"<Trail {shortened(self.question)!r}: {counted(len(self), 'passage')}>"

    @property
    def heading(self) -> str:
        return self.question

    @property
    def finding(self) -> str:
        return counted(len(self), "passage") if self.passages else "Nothing found"

    @property
    def lacking(self) -> str | None:
        """`unmatched` in words."""
        is_shown = self.passages and self.unmatched
        return f"Not in these passages: {', '.join(self.unmatched)}." if is_shown else None

    def chain_to(self, passage: CitedPassage) -> Chain | None:
        return None if passage.chain is None else self.chains[passage.chain]

    def way_to(self, passage: CitedPassage) -> str | None:
        """How an earlier passage leads to this one, in words."""
        if passage.follows is None:
            return None
        chain, start = self.chain_to(passage), f"From {passage.follows + 1}"
        if chain:
            return f"{start}: {_outline(chain)}"
        return start if passage.via == passage.title else f"{start}, on {passage.via}"

    @property
    def caveat(self) -> str | None:
        """`truncated` in words."""
        cut = "Only the strongest facts were followed, so there may be others."
        return cut if self.truncated else None

    def table(self) -> Table:
        """A question without passages has one row, with its reason."""
        columns = "question passage score id title place date source url follows via marked text"
        rows = [(self.question, number, *_cells(own), None) for number, own in enumerate(self, 1)]
        blanks = [None] * (len(columns.split()) - 1)
        return [*columns.split(), "reason"], rows or [(self.question, *blanks, self.reason)]


def _cells(passage: CitedPassage) -> tuple[object, ...]:
    cited = passage.id, passage.title, passage.place, passage.date, passage.source, passage.url
    follows = None if passage.follows is None else passage.follows + 1
    return passage.score, *cited, follows, passage.via, " ".join(passage.sentences), passage.text


def _outline(chain: Chain) -> str:
    """The names on its way, and which of them only may be one."""
    steps = (f", perhaps {h.end}" if h.inferred else f" – {h.end}" for h in chain.outlined_hops)
    return chain.concepts[0].name + "".join(steps)
