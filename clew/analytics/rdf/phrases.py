"""How a predicate reads in a hop, along it and against it."""

import re

from clew.triples import OWL, RDF, RDFS, SKOS, split_identifier

_SCHEMA = {
    "domainIncludes": ("has in its domain", "is in the domain of"),
    "rangeIncludes": ("has in its range", "is in the range of"),
    "inverseOf": ("is the inverse of", "is the inverse of"),
}
STEPS = {
    RDF + "type": ("is a", "has the instance"),
    RDFS + "subClassOf": ("is a subclass of", "has the subclass"),
    RDFS + "subPropertyOf": ("is a subproperty of", "has the subproperty"),
    RDFS + "domain": ("has the domain", "is the domain of"),
    RDFS + "range": ("has the range", "is the range of"),
    RDFS + "member": ("has the member", "is a member of"),
    OWL + "equivalentClass": ("is equivalent to", "is equivalent to"),
    OWL + "equivalentProperty": ("is equivalent to", "is equivalent to"),
    OWL + "sameAs": ("is the same as", "is the same as"),
    OWL + "inverseOf": _SCHEMA["inverseOf"],
    OWL + "unionOf": ("has the subclass", "is a subclass of"),
    OWL + "oneOf": ("has the member", "is a member of"),
    SKOS + "broader": ("is narrower than", "is broader than"),
    SKOS + "narrower": ("is broader than", "is narrower than"),
    SKOS + "broaderTransitive": ("is narrower than", "is broader than"),
    SKOS + "narrowerTransitive": ("is broader than", "is narrower than"),
    SKOS + "related": ("is related to", "is related to"),
    SKOS + "semanticRelation": ("is related to", "is related to"),
    SKOS + "exactMatch": ("matches exactly", "matches exactly"),
    SKOS + "closeMatch": ("matches closely", "matches closely"),
    SKOS + "relatedMatch": ("has the related match", "has the related match"),
    SKOS + "broadMatch": ("has the broader match", "has the narrower match"),
    SKOS + "narrowMatch": ("has the narrower match", "has the broader match"),
    SKOS + "member": ("has the member", "is a member of"),
    **{f"http{s}://schema.org/{name}": pair for name, pair in _SCHEMA.items() for s in ("", "s")},
}
"""The standard predicates that say something about the subject matter."""

STANDARD_PHRASES = STEPS | {
    OWL + "disjointWith": ("is disjoint with", "is disjoint with"),
    OWL + "propertyDisjointWith": ("is disjoint with", "is disjoint with"),
    OWL + "complementOf": ("is the complement of", "is the complement of"),
    OWL + "differentFrom": ("is different from", "is different from"),
    RDFS + "seeAlso": ("see also", "is referred to by"),
}

_PARTICIPLES = {
    **{"eats": "eaten", "knows": "known", "makes": "made", "holds": "held", "shows": "shown"},
    **{"writes": "written", "wrote": "written", "feeds": "fed", "teaches": "taught"},
    **{"leads": "led", "drives": "driven", "sells": "sold", "buys": "bought"},
    **{verb + "s": verb + "d" for verb in ("use", "cause", "like", "love", "cite", "enable")},
    **{verb + "s": verb + "ed" for verb in ("own", "follow", "treat", "play", "employ", "inhibit")},
}
_REGULAR_VERB = re.compile(r"[a-z]+(ulate|erate|ivate|ize|duce|clude|cede|quire|olve|tain|fect)s")
_PREPOSITION = re.compile(r".* (in|on|at|to|for|from|with|by|into|as|than|after|before|during)")


def label_of(name: str) -> str:
    """`hasTopping` reads "has topping". A label of several words stays as it is."""
    if " " in name:
        return name
    words = split_identifier(name)
    return " ".join(word.lower() if word[1:].islower() else word for word in words) or name


def inverse_of(label: str) -> str:
    """A label read backwards. Where English grammar gives no safe way, it is quoted."""
    first, last = label.partition(" ")[0], label.rpartition(" ")[2]
    if _PREPOSITION.fullmatch(label):
        return _quoted(label)
    if found := re.fullmatch(r"has (?:an? |the )?(.+)(?<! of)", label):
        return f"is {found[1]} of"
    if found := re.fullmatch(r"(?:is (?:an? |the )?)?(\w+(?: \w+)?) of", label):
        is_noun = not re.search(r"(ed|[^s]s|able|made)$", found[1]) and first != "has"
        return f"has {found[1]}" if is_noun else _quoted(label)
    if label in _PARTICIPLES:
        return f"is {_PARTICIPLES[label]} by"
    if _REGULAR_VERB.fullmatch(label):
        return f"is {label.removesuffix('s').removesuffix('e')}ed by"
    words = label.split()
    is_verb = any(re.search(r"(ed|[^sui]s)$", word) for word in words) or last == "of"
    is_noun = not is_verb and first not in ("is", "in", "was", "can", "never", "not")
    article = "an" if label.startswith(tuple("aeio")) else "a"
    return f"is {article} {label} of" if is_noun and len(words) <= 3 else _quoted(label)


def restricted(label: str, quantifier: str) -> tuple[str, str]:
    """Every cell has some part X does not make every X part of a cell, so no inverse is used."""
    phrase = f"{label} {quantifier}"
    verb = "allowed" if quantifier == "only" else "required"
    return phrase, f"is {verb} by “{phrase}” on"


def _quoted(label: str) -> str:
    return f"is the target of “{label}” from"
