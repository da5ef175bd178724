"""Wikis: a hop is a link, and its evidence is the sentence that holds it."""

from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.wiki import CONTEXTS, ROLES, LinkModel, link_weights
from clew.analytics.hierarchy import Hierarchy
from clew.analytics.passages.cutting import Location, PassageText
from clew.analytics.sentences import sentence_at
from clew.analytics.structure import Concepts, Relation, Structure
from clew.cypher.pulling import PulledConcepts
from clew.cypher.reader import LiveFact, Reader
from clew.index import articles
from clew.index.facts import facts_of, plain_relation
from clew.index.kinds.base import Fact, Kind, LivePassage, statement
from clew.index.words import text_space
from clew.loaders.wiki.scripts import scripts_of
from clew.results.hops import Evidence

_RELATIONS = {
    relation.type: relation
    for relation in (
        Relation("LINKS_TO", "links to", "is linked from"),
        Relation("IN_CATEGORY", "is in the category", "is a category of"),
        Relation("SUBCATEGORY_OF", "is a subcategory of", "has the subcategory"),
    )
}
_MOST_DRIFT = 200
"""Further from its offset, an anchor's sentence may be cut by the edge of the excerpt."""
_CATEGORY_LEVELS = 4
"""Further up, a large wiki's categories lead from anything to anything."""


class WikiKind(Kind):
    usual_labels = "IN_CATEGORY"

    @staticmethod
    def pull(reader: Reader) -> Structure:
        concepts, node_ids = _concepts(reader)
        links = reader.puller.facts(node_ids, ["rank", "count"], {"context": CONTEXTS})
        facts = facts_of(links, lambda name: _RELATIONS.get(name) or plain_relation(name))
        return Structure.of(reader.source.name, concepts, facts)

    def weights(self) -> Array:
        return link_weights(self.structure, text_space(self.index))

    def relevance(self, goals: Sequence[int]) -> Array:
        model = self.index.model(
            "links", LinkModel, lambda: LinkModel.of(self.structure, self.strengths())
        )
        return model.relevance(text_space(self.index), goals)

    def hierarchy(self) -> Hierarchy:
        structure = self.structure
        return Hierarchy(
            [structure.pairs("IN_CATEGORY")],
            structure.pairs("SUBCATEGORY_OF"),
            ~structure.concepts.is_excluded,
            structure.degrees,
            _CATEGORY_LEVELS,
        )

    def proper_names(self, keys: Sequence[str]) -> Mapping[str, bool]:
        return dict(self.reader.proper_names(keys))

    def iri(self, row: int) -> str | None:
        return self._url(self.structure.concepts.keys[row])

    def page_url(self, row: int) -> str | None:
        return None if self.structure.concepts.is_auxiliary[row] else self.iri(row)

    def passages(self) -> Iterator[PassageText]:
        return articles.passages_of(self.index)

    def read_passages(self, locations: Sequence[Location]) -> list[LivePassage | None]:
        found: list[LivePassage | None] = []
        live = articles.live_passages(self.index, locations)
        for location, (section, sentences) in zip(locations, live, strict=True):
            article = self.structure.concept(location.document)
            cited = Evidence("", article.name, self._url(article.key), section or None)
            passage = LivePassage(sentences, cited, article.id, article.key)
            found.append(passage if sentences else None)
        return found

    def cite(self, fact: Fact, live: LiveFact) -> Evidence:
        text = statement(fact)
        if live.excerpt and (offset := _anchor_offset(live.excerpt, live)) is not None:
            text = sentence_at(live.excerpt, offset, self.index.language) or text
        return Evidence(text, fact.tail.name, self._url(fact.tail.key), _location(live.properties))

    def _url(self, key: str) -> str | None:
        prefix = self.index.source.details.get("url_prefix")
        title = key.removeprefix(self.index.source.prefix).replace(" ", "_")
        return prefix and prefix + quote(title, safe="/:(),")


def _concepts(reader: Reader) -> tuple[Concepts, Array]:
    """With their nodes' ids."""
    pulled = reader.puller.concepts(["role", "hidden", "namespace"])
    codes = {role: code for code, role in enumerate(ROLES)}
    roles = np.array([codes.get(str(role), 0) for role in pulled.values["role"]], np.uint8)
    aliases = _aliases(pulled, reader.source.details.get("language", ""))
    rows = zip(pulled.names, pulled.keys, pulled.types, aliases, strict=True)
    return Concepts.of(rows, ["Category"], pulled.have("hidden"), {"role": roles}), pulled.node_ids


def _aliases(pulled: PulledConcepts, language: str) -> list[Sequence[str]]:
    """A page is also found without its namespace, and in the other script of its language."""
    pages = zip(pulled.names, pulled.aliases, pulled.values["namespace"], strict=True)
    aliases = [[*own, name.partition(":")[2]] if space else own for name, own, space in pages]
    if not (scripts := scripts_of(language)):
        return aliases
    pages = zip(pulled.names, aliases, pulled.types, strict=True)
    titles = [([name, *own], type_) for name, own, type_ in pages]
    # What the wiki itself calls one page must not come to name a second.
    taken = {(type_, title) for own, type_ in titles for title in own}
    return [
        own[1:] + [s for title in own for s in scripts.spellings(title) if (type_, s) not in taken]
        for own, type_ in titles
    ]


def _anchor_offset(excerpt: str, link: LiveFact) -> int | None:
    """During an update or after an edit, the anchor may have moved from its offset, or be gone."""
    anchor = str(link.properties.get("anchor", ""))
    stored = int(link.properties["offset"]) - link.excerpt_start
    before, after = excerpt.rfind(anchor, 0, stored + len(anchor)), excerpt.find(anchor, stored)
    near = [found for found in (before, after) if found >= 0 and abs(found - stored) <= _MOST_DRIFT]
    return min(near, key=lambda found: abs(found - stored), default=None)


def _location(link: dict[str, object]) -> str | None:
    context = link.get("context") if link.get("context") not in ("prose", "list") else None
    return ", ".join(str(part) for part in (link.get("section"), context) if part) or None


KIND = WikiKind
