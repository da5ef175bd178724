"""Telling apart the terms of an ontology that have the same name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from clew.triples import PREFIXES, is_code, local_name, namespace_of

_SITE = re.compile(r"//(?:[\w-]+\.)*?([\w-]+)\.\w+[/#:]")
"""The word before a host's ending: gs1 in `https://ref.gs1.org/`."""
_WORD = re.compile(r"[^\W\d_][^\W_]+")


def distinct_names(iris: Sequence[str], names: Sequence[str]) -> Iterator[str]:
    """Terms that share a name get their local names too, where those say something else."""
    uses = Counter(names)
    for name, own in zip(names, map(local_name, iris), strict=True):
        is_plain = uses[name] == 1 or is_code(own) or own.casefold() == name.casefold()
        yield name if is_plain else f"{name} ({own})"


def prefixed_names(
    iris: Sequence[str], names: Sequence[str], prefixes: Mapping[str, str]
) -> list[str]:
    """Each name, with a prefix if another term has it too, as in `schema:Country`.

    Where no prefix tells them apart, the IRI follows the name.
    """
    prefix_of = {space: p for p, space in [*PREFIXES.items(), *sorted(prefixes.items())] if p}
    groups = defaultdict(list)
    for place, name in enumerate(names):
        groups[name.casefold()].append(place)
    found = list(names)
    for places in (group for group in groups.values() if len(group) > 1):
        options = {place: _possible_prefixes(iris[place], prefix_of) for place in places}
        uses = Counter(p for each in options.values() for p in {p.casefold() for p in each})
        for place, each in options.items():
            prefix = next((p for p in each if uses[p.casefold()] == 1), None)
            name = names[place]
            found[place] = f"{prefix}:{name}" if prefix else f"{name} ({iris[place]})"
    return found


def _possible_prefixes(iri: str, prefix_of: Mapping[str, str]) -> list[str]:
    """The declared one, the site's name, the namespace's last word, and the PATO of PATO_01."""
    space = namespace_of(iri)
    declared = [prefix_of[space]] if space in prefix_of else []
    of_code = re.findall(r"^([A-Za-z]+)_\d+$", local_name(iri))
    return [*declared, *_SITE.findall(space)[:1], *_WORD.findall(space)[-1:], *of_code]
