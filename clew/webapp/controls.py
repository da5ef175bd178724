"""What the pages call the options that a message can name."""

_LABELS = {
    "add": "Add to it",
    "replace": "Replace it",
    "yes": "Write even if…",
    "name": "Name of the source",
    "prefix": "Prefix for a network’s types",
    "labels": "The labels to use",
    "labels_from": "Labels come from",
}


def control_for(keyword: str, example: str) -> str | None:
    return f"“{_LABELS[keyword]}”" if keyword in _LABELS else None
