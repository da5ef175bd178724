"""The docs name every command and method, and their links and commands are real."""

import re
import shlex

import pytest
import typer

from clew.api.graph import Graph
from clew.cli.app import app
from tests.docs.examples import ROOT

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EVERYTHING = "\n".join(PAGES.values())


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


COMMANDS = dict(commands(typer.main.get_command(app)))


def options_of(command):
    return {name for p in command.params for name in (*p.opts, *p.secondary_opts) if name[0] == "-"}


def test_every_command_option_and_method_is_described():
    wanted = {f"clew {name}" for name in COMMANDS}
    wanted |= {option for command in COMMANDS.values() for option in options_of(command)} - {"-y"}
    wanted |= {name for name in dir(Graph) if not name.startswith("_")}
    assert sorted(name for name in wanted if name not in EVERYTHING) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_use_real_commands_and_options(page):
    blocks = "".join(re.findall(r"^```.*?^```", PAGES[page], re.MULTILINE | re.DOTALL))
    for line in re.findall(r"^clew (.+)$", blocks, re.MULTILINE):
        names = [name for name in COMMANDS if f"{line} ".startswith(f"{name} ")]
        name = max(names, key=len, default="load auto" if line.startswith("load ") else None)
        words = shlex.split(line.rstrip("\\"), comments=True)
        assert {word for word in words if word.startswith("--")} <= options_of(COMMANDS[name]), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)$", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_architecture_names_real_files():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", PAGES[ROOT / "docs" / "architecture.md"])
    missing = {name for name in named if not (ROOT / "clew" / name).exists()}
    assert (missing, len(named) > 40) == (set(), True)


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in PAGES if f"docs/{page.name}" not in readme] == ["README.md"]
