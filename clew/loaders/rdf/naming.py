"""The relationship type or property name that stands for each predicate in Cypher."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import count

from clew.records import RESERVED_PROPERTIES, identifier
from clew.triples import PREFIXES, STANDARD, is_code, local_name, namespace_of

OWN_PROPERTIES = frozenset((*RESERVED_PROPERTIES, "iri", "name", "aliases", "text"))
"""What clew itself sets on a resource."""

_OWN_TYPES = (
    "SAME_AS",
    "DIFFERENT_FROM",
    "LINKS_TO",
    "IN_CATEGORY",
    "SUBCATEGORY_OF",
    "HAS_SENTENCE",
    "MENTIONS",
)
_LONGEST = 200


def cypher_names(
    predicates: Iterable[str],
    given: Mapping[str, str],
    prefixes: Mapping[str, str],
    label_of: Callable[[str], str],
    foreign: Collection[str] = (),
) -> dict[str, str]:
    """A different name for each predicate. Those `given` stay; standard terms choose first.

    The others avoid the `foreign` names, which a user's own data has.
    """
    names = dict(given)
    taken = {*OWN_PROPERTIES, *_OWN_TYPES, *names.values()}
    prefix_of = {space: p for p, space in [*sorted(prefixes.items()), *PREFIXES.items()] if p}
    for iri in sorted(set(predicates) - set(names), key=lambda p: (not p.startswith(STANDARD), p)):
        candidates = map(identifier, _candidates(iri, prefix_of, label_of))
        avoided = () if iri.startswith(STANDARD) else foreign
        names[iri] = next(n for n in candidates if not (n in taken or n in avoided or n[0] == "_"))
        taken.add(names[iri])
    return dict(sorted(names.items()))


def _candidates(
    iri: str, prefix_of: Mapping[str, str], label_of: Callable[[str], str]
) -> Iterator[str]:
    name = local_name(iri)
    if is_code(name) and (label := label_of(iri)) != name.replace("_", " ").strip():
        name = re.sub(r"\W+", "_", label)
    yield (name := name[:_LONGEST])
    prefix = prefix_of.get(namespace_of(iri)) or _generated_prefix(namespace_of(iri))
    yield f"{prefix}_{name}"
    yield from (f"{prefix}_{name}_{number}" for number in count(2))


def with_prefixes_for(predicates: Iterable[str], declared: Mapping[str, str]) -> dict[str, str]:
    """The declared prefixes, and one for each other namespace that has a predicate."""
    prefixes = dict(declared)
    usual = {space: prefix for prefix, space in PREFIXES.items()}
    for space in sorted(set(map(namespace_of, predicates)) - {"", *declared.values()}):
        prefixes.setdefault(usual.get(space) or _generated_prefix(space), space)
    return prefixes


def _generated_prefix(namespace: str) -> str:
    words = re.findall(r"[A-Za-z][A-Za-z0-9]+", namespace)
    distinctive = [word for word in words if word not in ("com", "org", "net", "owl", "rdf", "ttl")]
    return str(distinctive[-1][:_LONGEST]) if distinctive else "ns"
