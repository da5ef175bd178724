"""Whether a file is a wiki dump."""

from pathlib import Path

from clew.loaders.heads import read_head, xml_root


def is_dump(path: Path) -> bool:
    """By the start of its content, whatever its name."""
    return xml_root(read_head(path))[0] == "mediawiki"
