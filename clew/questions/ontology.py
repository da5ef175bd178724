"""Which classes, relations and triples of an ontology does this text speak of?"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict

from clew.analytics.matrices import top_k
from clew.analytics.ontology.reasons import axiom_text
from clew.analytics.ontology.search import SearchResult
from clew.analytics.text.words import language_code
from clew.errors import InputError, check_range
from clew.index.ontology import Ontology, ontology_of
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.index.triples import rdf_source
from clew.index.workspace import Workspace
from clew.results.ontology import OntologyMatches, RankedTerm, RankedTermTriple

MAX_QUERIES = 100
MAX_CHARACTERS = 50_000
LEAST_COVERAGE = 0.75
"""Texts that cover less of an ontology add about as many wrong matches as right ones.

`python -m benchmarks.ontology --grounding --tuning` shows it.
"""

Item = TypeVar("Item", RankedTerm, RankedTermTriple)


class _Lists(NamedTuple):
    """One ontology's part of an answer."""

    classes: list[RankedTerm]
    relations: list[RankedTerm]
    triples: list[RankedTermTriple]


def search(
    workspace: Workspace,
    queries: Sequence[str],
    k: int,
    method: str,
    treatment: str,
    ground: str | None,
    embeddings: bool,
    damping: float | None,
    sources: Sequence[str],
) -> OntologyMatches:
    queries, catalog = _checked(queries), workspace.catalog()
    names = [rdf_source(catalog, name).name for name in sources]
    names = names or [source.name for source in catalog.having("triples")]
    if not names:
        raise InputError("No ontology is loaded. Load one from an RDF, OWL or OBO file first.")
    snapshot = catalog.snapshot(names)
    answers, grounded_in = [], set()
    for ontology in map(ontology_of, snapshot.indexes):
        if ontology.schema.size:
            texts = _background(snapshot, ontology, ground)
            grounded_in |= {texts.name} if texts else set()
            embedded = ontology.embedded(queries) if embeddings else None
            found = ontology.searcher(texts).search(
                queries, k, method, treatment, damping, embedded
            )
            answers.append((ontology, found))
    # A small ontology's best match may be a poor one, so each is weighed by how well it fits.
    best_fit = max((found.fit for _, found in answers), default=0) or 1
    lists = [
        _listed(ontology, found, k, (found.fit / best_fit) ** 2) for ontology, found in answers
    ]
    classes = _merged([each.classes for each in lists], k)
    relations = _merged([each.relations for each in lists], k)
    searched = " or ".join(index.name for index in snapshot.indexes)
    reason = f"No term of {searched} matches. Instances are not searched: look one up by its name."
    reason = reason if answers else f"There are no classes in {searched}."
    return OntologyMatches(
        queries=queries,
        method=method,
        classes=classes,
        relations=relations,
        triples=_merged([each.triples for each in lists], k),
        grounded_in=tuple(sorted(grounded_in)),
        reason=None if classes or relations else reason,
        stale=snapshot.stale,
    )


def _checked(queries: Sequence[str]) -> tuple[str, ...]:
    queries = tuple(query.strip() for query in queries if query.strip())
    if not queries:
        raise InputError("Give a text to search for.")
    check_range("The number of queries in a set", len(queries), 1, MAX_QUERIES)
    check_range("The queries' length in characters", sum(map(len, queries)), 1, MAX_CHARACTERS)
    return queries


def _background(snapshot: Snapshot, ontology: Ontology, ground: str | None) -> SourceIndex | None:
    """The wiki or corpus to ground in, if any."""
    if ground == "none":
        return None
    wikis, corpora = snapshot.background("articles"), snapshot.background("documents")
    if ground is None:
        return _best_covering(ontology, wikis) or _best_covering(ontology, corpora)
    texts = wikis + corpora
    for index in texts:
        if index.name == ground:
            return index
    names = ", ".join([*(index.name for index in texts), "none"])
    raise InputError(f"There is no wiki or corpus {ground!r} to ground in. Choose from {names}.")


def _best_covering(ontology: Ontology, texts: Sequence[SourceIndex]) -> SourceIndex | None:
    """Of those in the ontology's language that cover enough of its terms."""
    language = language_code(ontology.index.language)
    readable = (index for index in texts if language_code(index.language) == language)
    best = max(readable, key=ontology.coverage_by, default=None)
    return best if best and ontology.coverage_by(best) >= LEAST_COVERAGE else None


def _listed(ontology: Ontology, found: SearchResult, k: int, weight: float) -> _Lists:
    schema, term = ontology.schema, ontology.term
    (scores, triples), reasons = found.ranking, found.reasons

    def terms(start: int, stop: int) -> list[RankedTerm]:
        return [
            RankedTerm(
                **asdict(term(entity)),
                score=weight * float(scores[entity]),
                why=reasons.of_entity(entity),
                definition=schema.texts[entity],
            )
            for entity in (start + top_k(scores[start:stop], k)).tolist()
        ]

    ranked = [
        RankedTermTriple(
            term(t.domain),
            term(t.relation),
            term(t.range),
            weight * float(t.score),
            reasons.of_triple(t),
            axiom_text(schema, t.axiom),
        )
        for t in triples
    ]
    return _Lists(terms(0, schema.class_count), terms(schema.width, schema.size), ranked)


def _merged(lists: Sequence[Sequence[Item]], k: int) -> tuple[Item, ...]:
    """Ontologies often import the same terms. Each is listed once, with its best score."""
    best: dict[object, Item] = {}
    for item in sorted((item for each in lists for item in each), key=lambda i: -i.score):
        best.setdefault(item.iri if isinstance(item, RankedTerm) else item.iris, item)
    return tuple(best.values())[:k]
