"""What the pages and the API call the options and commands that a message can name."""

from clew.api.labels import label_of
from clew.api.options import Command, command_named
from clew.errors import OptionNamer

_PAGES = {
    "load": "the page Sources",
    "attach": "the page Sources",
    "drop": "“Remove” on its page",
}
"""By the first word of a command."""
_ONLY_LOWERED = "timeout"
"""A request can lower this limit but not raise it, so no message should suggest it."""


def page_words(command: Command | None = None) -> OptionNamer:
    """For the page of this question, or for any page."""

    def name(keyword: str, _: str) -> str | None:
        if meant := command_named(keyword):
            return _PAGES.get(meant.path.partition("/")[0])
        label = label_of(keyword, command)
        return f"“{label}”" if label else None

    return name


def api_words(command: Command) -> OptionNamer:
    def name(keyword: str, _: str) -> str | None:
        if meant := command_named(keyword):
            return f"/api/{meant.path}" if meant.is_question else None
        option = command.options.get(keyword)
        return option.name if option and option.is_served and keyword != _ONLY_LOWERED else None

    return name
