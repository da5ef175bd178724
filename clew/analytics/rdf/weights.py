"""How strong a triple is as a hop, and which way a reader of an ontology turns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.texts import fact_cosines, goal_cosines
from clew.analytics.structure import Structure
from clew.triples import OWL, RDF, RDFS, SKOS

if TYPE_CHECKING:
    from clew.analytics.text import TextSpace

_PRIORS = {
    RDF + "type": 0.03,
    RDFS + "domain": 0.15,
    RDFS + "range": 0.15,
    **dict.fromkeys((OWL + "sameAs", OWL + "equivalentClass", OWL + "equivalentProperty"), 2.0),
    SKOS + "exactMatch": 2.0,
}
_ONLY = 0.5
_RARITY, _DEGREE, _TEXT = 0.2, 0.4, 2.0


def prior(predicate: str, quantifier: str = "") -> float:
    """Sharing a class says little, and `only` does not say that there is any."""
    return _ONLY if quantifier == "only" else _PRIORS.get(predicate, 1.0)


def fact_weights(structure: Structure, words: "TextSpace") -> Array:
    facts, size = structure.facts, len(structure.concepts)
    heads = np.where(facts.heads < size, facts.heads, facts.tails)
    is_step = np.array([relation.is_step for relation in facts.relation_table], bool)
    steps = is_step[facts.relations] & ~structure.concepts.is_excluded[heads]
    degrees = 1.0 + np.bincount(np.append(facts.tails[steps], heads[steps]), minlength=size)
    share = np.bincount(facts.relations)[facts.relations] / max(len(facts), 1)
    weights: Array = (
        facts.columns["prior"]
        * share**-_RARITY
        * (degrees[facts.tails] * degrees[heads]) ** -_DEGREE
        * (1 + _TEXT * fact_cosines(words, facts.tails, heads))
    )
    return weights


def relevance(words: "TextSpace", goals: Sequence[int]) -> Array:
    """Up to three times as high for a concept whose text is like the goal's."""
    drawn: Array = 1 + _TEXT * np.minimum(goal_cosines(words, goals), 1)
    drawn[list(goals)] = 1 + _TEXT
    return drawn
