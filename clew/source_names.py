"""What a source can be called."""

import re

from clew.errors import InputError

LONGEST_NAME = 64
NAME_RULE = f"Use up to {LONGEST_NAME} letters, digits, spaces and ._+-"
_PATTERN = r"[\w][\w .+\-]*"
BROWSER_PATTERN = _PATTERN.replace(r"\w", r"\p{L}\p{N}_")
r"""In a browser, \w has the letters of ASCII alone."""


class BadNameError(InputError):
    """A text cannot name a source."""


def check_name(name: str | None) -> None:
    if name is None:
        return
    if not re.fullmatch(_PATTERN, name) or name.endswith(" ") or len(name) > LONGEST_NAME:
        raise BadNameError(f"{name!r} cannot name a source. {NAME_RULE}")


def usable_name(text: str, longest: int = LONGEST_NAME) -> str:
    """It may be empty."""
    return re.sub(r"[^\w .+-]", "_", text).lstrip(" .+-")[:longest].strip()
