"""The manual shows every command and method, and its links and commands are real."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from clew.webapp.questions import questions
from tests.docs.examples import PAGES, ROOT
from tools.reference import anchor_of, flags_of, public_members, reference, terminal_commands

COMMANDS = terminal_commands()
REFERENCE = PAGES["reference"].text
EVERY_PAGE = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
# The others are about the code and its measurements, and teach no command.
GUIDES = "\n".join(
    page.text
    for name, page in PAGES.items()
    if name not in ("reference", "architecture", "benchmarks", "scaling")
)


def command_of(line):
    """For what follows `clew`."""
    names = [name for name in COMMANDS if re.match(rf"{name}(?![\w-])", line)]
    return max(names, key=len, default="load auto" if line.startswith("load ") else None)


def commands_not_shown(text):
    """A command counts at the start of a line of a shell example, or of code within a line."""
    examples = "".join(re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    lines = re.findall(r"^clew (.+)", examples, re.MULTILINE) + re.findall(r"`clew ([^`]+)`", text)
    return COMMANDS.keys() - set(map(command_of, lines))


def lacking_in_reference(text):
    wanted = {f"### `clew {name}`" for name in COMMANDS}
    wanted |= {f"`{flag}`" for command in COMMANDS.values() for flag in flags_of(command)}
    wanted |= {f"`GET /api/{path}`" for path in questions()}
    members = public_members().keys() - set(re.findall(r"`graph\.(\w+)[`(]", text))
    return {entry for entry in wanted if entry not in text} | members


def test_the_reference_is_up_to_date():
    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(reference).result() == REFERENCE, "Run python -m tools.reference"


def test_the_reference_has_every_command_flag_route_and_method():
    assert lacking_in_reference(REFERENCE) == set()


def test_a_guide_shows_every_command():
    assert commands_not_shown(GUIDES) == set()


@pytest.mark.parametrize("name", ["map", "find"])
def test_a_command_that_is_taken_out_is_missed(name):
    def without(text):
        prose = f"clew {name}s things, and a `clew {name}s` or a {name} is no command."
        return re.sub(rf"(clew |graph\.|/api/){name}\b", "", text) + prose

    assert name in commands_not_shown(without(GUIDES))
    lacking = {name, f"### `clew {name}`", f"`GET /api/{name}`"}
    assert lacking_in_reference(without(REFERENCE)) == lacking


@EVERY_PAGE
def test_examples_use_real_commands_and_flags(page):
    """Also those that are not run."""
    for fence in page.fences:
        for line in re.findall(r"^clew (\w.+)$", fence.text.replace("\\\n", ""), re.MULTILINE):
            assert fence.language == "sh", f"Only a fence marked sh is run: {line}"
            unquoted = re.sub(r"""(["']).*?(\1|$)""", "", line)
            flags = re.findall(r"(?<= )--[a-z][\w-]*", re.split(r" [|>&<#]", unquoted)[0])
            assert set(flags) <= {"--help", *flags_of(COMMANDS[command_of(line)])}, line


@EVERY_PAGE
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.text):
        target = (page.path.parent / file).resolve() if file else page.path
        text = target.read_text("utf-8") if anchor and target.exists() else ""
        anchors = map(anchor_of, re.findall(r"^#+ (.+)$", text, re.MULTILINE))
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_architecture_names_real_files():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", PAGES["architecture"].text)
    missing = {name for name in named if not (ROOT / "clew" / name).exists()}
    assert (missing, len(named) > 40) == (set(), True)


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if f"docs/{name}.md" not in PAGES["README"].text] == ["README"]
