"""What forms, their messages and reports call each option."""

from clew.api.options import Command

_LABELS = {
    "add": "Add to it",
    "after": "Only documents after",
    "avoid": "Avoid",
    "before": "Only documents before",
    "directed": "Follow links only",
    "diverse": "Chains that share no concept",
    "embeddings": "Also use a pretrained model",
    "folds": "Folds",
    "hops": "Exactly this many hops",
    "k": "Number of concepts",
    "kernel": "Kernel",
    "labels": "The labels to use",
    "labels_from": "Labels come from",
    "max_hops": "At most this many hops",
    "meta_path": "Keep to this meta-path",
    "meta_paths": "Meta-paths",
    "method": "Method",
    "name": "Name of the source",
    "parameters": "Parameters, as JSON",
    "prefix": "Prefix for a network’s types",
    "relations": "Use only these relations",
    "replace": "Replace it",
    "skip_relations": "Never use these relations",
    "source": "Source",
    "sources": "Sources",
    "specific": "Specific concepts over hubs",
    "threshold": "Least strength of a hop",
    "to": "Only the links to",
    "top": "Concepts in a profile",
    "treatment": "Query treatment",
    "types": "Only these types",
    "via": "Pass through",
    "window": "Concepts meet in",
    "yes": "Write even if this Neo4j server holds other data",
}
_OWN_LABELS = {
    "ask": {"k": "Number of passages"},
    "attach": {"labels": "Labels"},
    "chains": {"k": "Number of chains", "types": "Pass only through these types"},
    "concept": {"k": "Number of neighbours"},
    "ontology/search": {"k": "Number of each kind"},
}


def label_of(keyword: str, command: Command | None = None) -> str | None:
    """None for an option that no form has."""
    own = _OWN_LABELS.get(command.path, {}) if command else {}
    return own.get(keyword) or _LABELS.get(keyword)
