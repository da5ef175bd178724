"""An RDF source's search models. Each model is built when a question first needs it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import compress

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.ontology.lexicon import Grounding, Lexicon, coverage, spaced
from clew.analytics.ontology.outline import Outline
from clew.analytics.ontology.schema import OntologySchema, Wording
from clew.analytics.ontology.search import GroundingSource, Searcher
from clew.analytics.text import TextSpace
from clew.analytics.text.pretrained import embed
from clew.errors import InputError
from clew.index import measures
from clew.index.cache import Cache, folder_name
from clew.index.documents.corpus import sentence_space
from clew.index.source import SourceIndex
from clew.index.triples import triples_of
from clew.index.words import text_space
from clew.loaders.rdf.stored import prefixes_of
from clew.loaders.rdf.wording import LABEL_LINKS, PredicateObject, rank_of, ranked_literals, wording
from clew.progress import stage
from clew.records import key_of
from clew.results.ontology import Term
from clew.triples import Triple, is_blank, local_name

_TRIPLES_IN_MEMORY = 1_000_000
"""A larger source is streamed again for each pass."""

_MOST_CHOICES = 5

Triples = Callable[[], Iterable[Triple]]


def ontology_of(index: SourceIndex) -> "Ontology":
    def build() -> tuple[OntologySchema, Lexicon]:
        triples: Triples = partial(triples_of, index.reader)
        with stage(f"Reading the classes and relations of {index.name}"):
            if index.source.details.get("triples", 0) <= _TRIPLES_IN_MEMORY:
                triples = list(triples()).__iter__
            return read_ontology(triples, index.language or "en", prefixes_of(index.source.details))

    def open_() -> Ontology:
        schema, lexicon = index.model("ontology-terms", tuple[OntologySchema, Lexicon], build)
        return Ontology(index, schema, lexicon)

    return index.cache.get("open ontology", open_)


class Ontology:
    def __init__(self, index: SourceIndex, schema: OntologySchema, lexicon: Lexicon) -> None:
        self.index, self.name, self.schema, self.lexicon = index, index.name, schema, lexicon
        self.term = cache(self._term)
        self._searchers = Cache(3)

    def _term(self, entity: int) -> Term:
        iri, concepts = self.schema.iris[entity], self.index.structure.concepts
        row = concepts.with_key(key := key_of(self.name, iri))
        type_ = "Class" if entity < self.schema.width else "Property"
        type_ = type_ if row is None else concepts.type_names[concepts.types[row]]
        name, label = self.schema.names[entity], self.schema.display_names[entity]
        return Term(name, key, type_, self.name, iri, label)

    def has_class(self, iri: str) -> bool:
        count = self.schema.class_count
        return self.schema.index_of.get(iri, count) < count

    def find_class(self, text: str) -> int:
        """By IRI, in full or with a prefix, by key, or by a name that only one class has."""
        schema, (prefix, _, rest) = self.schema, text.partition(":")
        expanded = prefixes_of(self.index.source.details).get(prefix, f"{prefix}:") + rest
        for iri in (text, text.removeprefix(f"{self.name}:"), expanded):
            if self.has_class(iri):
                return schema.index_of[iri]
        found = [
            entity
            for entity in range(schema.class_count)
            if text.casefold()
            in (n[entity].casefold() for n in (schema.names, schema.display_names))
        ]
        if not found:
            raise InputError(f"{self.name} has no class {text[:200]!r}.")
        if len(found) > 1:
            found.sort(key=lambda entity: -schema.described[entity])
            choices = ", ".join(schema.display_names[entity] for entity in found[:_MOST_CHOICES])
            raise InputError(f"Several classes are named {text!r}. Choose one, such as {choices}.")
        return found[0]

    def searcher(self, texts: SourceIndex | None) -> Searcher:
        """One that is grounded in a wiki or corpus too, if given."""
        if texts is None:
            return self._searchers.get(None, partial(Searcher, self.schema, self.lexicon))
        vectors = (lambda: measures.best(texts).words) if "articles" in texts.features else None
        background = GroundingSource(texts.name, partial(self._grounding, texts), vectors)
        return self._searchers.get(
            _stamp(texts), partial(Searcher, self.schema, self.lexicon, background)
        )

    def coverage_by(self, texts: SourceIndex) -> float:
        """The share of its own terms that a wiki or corpus has the words of."""
        names = compress(self.schema.names, self.schema.is_own)
        key = "ontology coverage", _stamp(texts)
        return self.index.cache.get(key, lambda: coverage(_documents_of(texts), names))

    def embedded(self, queries: Sequence[str]) -> Array:
        def build() -> Array:
            with stage(f"Embedding the terms of {self.name}"):
                return embed([spaced(name) for name in self.schema.names])

        asked = embed(queries)
        terms = self.index.model("ontology-embeddings", np.ndarray, build)
        return np.asarray(asked @ terms.T, np.float64)

    def _grounding(self, texts: SourceIndex) -> Grounding:
        space = _documents_of(texts)

        def build() -> sparse.csr_array:
            with stage(f"Grounding {self.name} in {texts.name}"):
                return Grounding.of(space, list(self.schema.names)).postings

        name = f"ontology-grounding-{folder_name(_stamp(texts))}"
        return Grounding(space, self.index.model(name, sparse.csr_array, build))


def _stamp(texts: SourceIndex) -> str:
    return f"{texts.name} {texts.text_stamp}"


def _documents_of(texts: SourceIndex) -> TextSpace:
    """A wiki's articles, or a corpus's sentences in the role of a search engine's snippets."""
    return sentence_space(texts) if "documents" in texts.features else text_space(texts)


def read_ontology(
    triples: Triples, language: str, prefixes: Mapping[str, str]
) -> tuple[OntologySchema, Lexicon]:
    outline = Outline.read(triples)
    said = _said_of(triples, outline.classes | outline.values | outline.relations)
    wording_of = cache(partial(_wording, said, language))
    equivalents = defaultdict(list)
    for a, b in outline.equivalents:
        if not (is_blank(a) or is_blank(b)):
            equivalents[a].append(local_name(b))
            equivalents[b].append(local_name(a))
    schema = OntologySchema.of(outline, wording_of, prefixes)
    others = [equivalents[iri] for iri in schema.iris]
    return schema, Lexicon.of([wording_of(iri) for iri in schema.iris], others, language)


def _said_of(triples: Triples, terms: set[str]) -> dict[str, list[PredicateObject]]:
    """The labels and definitions of the terms."""
    said: dict[str, list[PredicateObject]] = defaultdict(list)
    seen: set[str] = set()
    # A further round reads the nodes that hold their labels, as in SKOS-XL.
    while wanted := terms - seen:
        seen, terms = seen | wanted, set()
        for subject, predicate, term, graph in triples():
            if subject in wanted and (predicate in LABEL_LINKS or rank_of(predicate) is not None):
                said[subject].append((predicate, term, graph))
                if predicate in LABEL_LINKS and isinstance(term, str):
                    terms.add(term)
    return said


def _wording(said: dict[str, list[PredicateObject]], language: str, iri: str) -> Wording:
    """A term's names and definition, chosen as the loader chooses them."""
    literals = list(ranked_literals(said[iri], said.__getitem__))
    near = {"", language.partition("-")[0]}
    own = [pair for pair in literals if pair[1].language.lower().partition("-")[0] in near]
    of_all, native = wording(iri, literals, language), wording(iri, own, language)
    aliases = sorted({native["name"], *native["aliases"]} - {of_all["name"]})
    translations = [alias for alias in of_all["aliases"] if alias not in aliases]
    return Wording(of_all["name"], aliases, translations, of_all.get("text", ""))
