"""Working out, from samples, what an attached graph's labels and properties stand for."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from clew.attachments import Attachment, NodeRule
from clew.attachments.keys import UNLABELLED, type_of
from clew.cypher.attached.graph import KnownNames, LabelSet, SampledValue, UserGraph
from clew.cypher.pulling import Ids
from clew.errors import InputError, advice
from clew.loaders.network.rows import usual_names
from clew.loaders.tables import name_key

_GIVEN_NAMES = ("firstname", "givenname", "forename", "name")
_FAMILY_NAMES = ("lastname", "familyname", "surname")
_NAMES = (*usual_names("name"), "fullname", "preflabel", "label", "caption")
_TEXTS = (*usual_names("text"), "tagline", "bio", "biography", "overview", "definition", "comment")
_WEIGHTS = (*usual_names("weight"), "score", "confidence", "similarity")
_IDS = ("id", "uuid", "guid", "uid", "key", "identifier", "iri", "uri")
_CODES = ("code", "sku", "isbn", "doi", "iban", "email", "slug", "url")
_ENDS_IN_ID = re.compile(r".*(_id|_ID|Id|ID)|\w{1,4}id")

_LEAST_SAMPLE = 1_000
_MOST_NAMES = 4
_LONGEST_NAME = 80
_WORDS_OF_TEXT = 8
_MOST_CATEGORIES = 50

Parts = list[str]
"""Properties that make one name or key together."""


class _Sample:
    """Some nodes of one type."""

    def __init__(self, type_: str, nodes: Sequence[Mapping[str, SampledValue]]) -> None:
        self.type, self._nodes = type_, nodes
        self._values: dict[str, list[SampledValue]] = defaultdict(list)
        for node in nodes:
            for name, value in node.items():
                self._values[name].append(value)
        self.properties = sorted(self._values)

    def called(self, *usual: str) -> list[str]:
        """In the order of the usual names."""
        return [name for wanted in usual for name in self.properties if _plain(name) == wanted]

    def are_of_type(self, name: str, *types: str) -> bool:
        return fmean(value.type.startswith(types) for value in self._values[name]) > 0.5

    def mean(self, name: str, measure: Callable[[str], float]) -> float:
        return fmean(measure(value.text or "") for value in self._values[name])

    def tally(self, parts: Parts) -> Counter[tuple[str | None, ...]]:
        """The values of the nodes that have all of the properties."""
        having = (node for node in self._nodes if all(name in node for name in parts))
        values = (tuple(node[name].text for name in parts) for node in having)
        return Counter(filter(all, values))

    def identified(self, parts: Parts) -> float:
        """The share of the nodes that these properties tell from all others."""
        return [*self.tally(parts).values()].count(1) / max(len(self._nodes), 1)

    def is_distinctive(self, parts: Parts) -> bool:
        """Whether most of the nodes that have these properties have a value of their own."""
        tally = self.tally(parts)
        return 2 * [*tally.values()].count(1) > tally.total()

    def is_category(self, parts: Parts) -> bool:
        """Whether many nodes share few values, as they do for a title such as Dr."""
        tally = self.tally(parts)
        return tally.total() >= 10 and 5 * len(tally) <= tally.total()


def with_node_rules(
    graph: UserGraph, attachment: Attachment, nodes: Mapping[LabelSet, Ids]
) -> Attachment:
    """With a type for every node, and a key and a rule for every type. Earlier ones stay."""
    attachment = replace(attachment, keys=_with_types(attachment, nodes))
    unruled = defaultdict(list)
    for labels in nodes:
        if (type_ := type_of(attachment, labels)) and type_ not in attachment.rules:
            unruled[type_].append(labels)
    keys, rules = dict(attachment.keys), dict(attachment.rules)
    constraints = graph.unique_properties() if unruled else []
    for type_, label_sets in unruled.items():
        ids = np.concatenate([nodes[labels] for labels in label_sets])
        sample = _Sample(type_, graph.sample(_some_of(ids)))
        names = _names(sample, attachment.name_property)
        unique = [parts for label, parts in constraints if any(label in own for own in label_sets)]
        others = {name_key(label) for labels in nodes for label in labels} - {name_key(type_)}
        candidates = [*unique, *_usual_keys(sample, others), *names]
        keys[type_] = _key(sample, attachment.key_property, keys[type_], candidates)
        aliases = sample.called(*usual_names("aliases"))
        taken = {*keys[type_], *aliases, *(name for parts in names for name in parts)}
        texts = attachment.text_properties or _texts(sample, taken)
        rules[type_] = NodeRule(names, aliases, list(texts), sample.properties, _categories(sample))
    return replace(attachment, keys=keys, rules=rules)


def with_weights(graph: UserGraph, attachment: Attachment, known: KnownNames) -> Attachment:
    """With the weight's property for each relationship type that may have one."""
    names = [name for usual in _WEIGHTS for name in known.properties if name_key(name) == usual]
    weights = dict(attachment.weights)
    for type_ in attachment.relations or known.types:
        if names and type_ not in weights:
            columns = zip(names, graph.sample_numbers(type_, names).T, strict=True)
            found = [name for name, own in columns if (own >= 0).sum() > 9 * (own < 0).sum()]
            # The sample may have missed the few that have a weight.
            if chosen := found or [name for name in names if name_key(name) == "weight"]:
                weights[type_] = chosen[0]
    return replace(attachment, weights=weights)


def _with_types(attachment: Attachment, nodes: Mapping[LabelSet, Ids]) -> dict[str, Parts]:
    """A node's type is its commonest label, other than one like Entity that hardly stands alone."""
    total, alone = Counter[str](), Counter[str]()
    for labels, ids in nodes.items():
        total.update(dict.fromkeys(labels, len(ids)))
        alone.update(dict.fromkeys(labels, len(ids) * (len(labels) == 1)))
    general = {
        label
        for labels in nodes
        for label in labels
        if 10 * alone[label] < total[label] and total[label] > min(total[each] for each in labels)
    }

    def rank(label: str) -> tuple[bool, bool, int, str]:
        size = total[label] if label in general else -total[label]
        return label.startswith("_"), label in general, size, label

    untyped = (labels for labels in nodes if type_of(attachment, labels) is None)
    new = {min(labels, key=rank, default=UNLABELLED) for labels in untyped}
    return attachment.keys | {name: [] for name in sorted(new, key=rank)}


def _some_of(ids: Ids) -> Ids:
    """Enough to hold a repeat, if the values of a property mostly come twice."""
    size = min(len(ids), max(_LEAST_SAMPLE, 5 * math.isqrt(len(ids))))
    return np.sort(np.random.default_rng(0).choice(ids, size, replace=False))


def _names(sample: _Sample, chosen: str | None) -> list[Parts]:
    given, family = sample.called(*_GIVEN_NAMES)[:1], sample.called(*_FAMILY_NAMES)[:1]
    single = sample.called("name", f"{name_key(sample.type)}name")
    pair = [given + family] if given and family else []
    names = [[name] for name in single]
    # Beside a surname, `name` is often the given name alone.
    is_given_name = bool(single) and given == single[:1] and sample.mean(single[0], _words) < 1.5
    names = pair + names if is_given_name else names + pair
    names += [[name] for name in sample.called(*_NAMES)]
    # The `shipName` of an order names something else, and so it recurs.
    endings = ([name] for name in sample.properties if name_key(name).endswith(("name", "title")))
    names += filter(sample.is_distinctive, endings)
    names = sorted(names, key=sample.is_category) or _unusual_names(sample)
    names = [[chosen], *names] if chosen in sample.properties else names
    return [list(parts) for parts in dict.fromkeys(map(tuple, names))][:_MOST_NAMES]


def _unusual_names(sample: _Sample) -> list[Parts]:
    """An id that is made of words, or else the short text that tells most nodes apart."""
    short = [
        name
        for name in sample.properties
        if sample.are_of_type(name, "STRING")
        and sample.mean(name, len) <= _LONGEST_NAME
        and sample.mean(name, _share_of_digits) < 0.3
        and sample.identified([name]) >= 0.5
        and name not in sample.called(*_TEXTS)
    ]
    ids = sample.called(*_IDS)
    ranked = sorted(short, key=lambda name: (name not in ids, -sample.identified([name])))
    return [ranked[:1]] if ranked else []


def _usual_keys(sample: _Sample, other_labels: set[str]) -> list[Parts]:
    """Without the likes of `companyId` on a person."""
    ids = sample.called(*_IDS, f"{name_key(sample.type)}id") + [
        name
        for name in sample.properties
        if _ENDS_IN_ID.fullmatch(name) and name_key(name).removesuffix("id") not in other_labels
    ]
    numbers = (name for name in sample.properties if name_key(name).endswith("number"))
    names = [*ids, *sample.called(*_CODES), *(n for n in numbers if sample.is_distinctive([n]))]
    return [[name] for name in names if sample.are_of_type(name, "STRING", "INTEGER", "UUID")]


def _key(sample: _Sample, chosen: str | None, earlier: Parts, candidates: list[Parts]) -> Parts:
    """Empty if nothing identifies most nodes. An earlier key stays, since verdicts use it."""
    if chosen and (tally := sample.tally([chosen])):
        if 2 * [*tally.values()].count(1) < tally.total():
            (value,), count = tally.most_common(1)[0]
            raise InputError(
                f"{chosen} is not unique: {count:,} or more {sample.type} nodes have the value "
                f"{value!r:.80}. " + advice("Name another property with {key_property}.")
            )
        return [chosen]
    if earlier and sample.identified(earlier) > 0.5:
        return earlier
    best = max(candidates, key=sample.identified, default=[])
    return best if best and sample.identified(best) > 0 else []


def _texts(sample: _Sample, taken: set[str]) -> list[str]:
    long = (name for name in sample.properties if sample.mean(name, _words) >= _WORDS_OF_TEXT)
    names = dict.fromkeys([*sample.called(*_TEXTS), *long])
    return [n for n in names if n not in taken and sample.are_of_type(n, "STRING", "LIST<STRING")]


def _categories(sample: _Sample) -> list[str]:
    tallies = {name: sample.tally([name]) for name in sample.properties}
    return [
        name
        for name, tally in tallies.items()
        if 2 <= len(tally) <= min(tally.total() / 2, _MOST_CATEGORIES)
        and sample.are_of_type(name, "STRING", "LIST<STRING", "BOOLEAN")
    ]


def _plain(name: str) -> str:
    """Without a namespace, as neosemantics writes it in `skos__prefLabel`."""
    return name_key(name.rpartition("__")[2] or name)


def _words(text: str) -> int:
    return len(text.split())


def _share_of_digits(text: str) -> float:
    return sum(map(str.isdigit, text)) / max(len(text), 1)
