"""Write docs/reference.md from the declarations: python -m tools.reference"""

import asyncio
import inspect
import re
from pathlib import Path

import typer

import clew
from clew.api.options import COMMANDS
from clew.cli.app import app
from clew.cli.mcp_tools import server_for
from clew.webapp.questions import parameters_of

FILE = Path(__file__).parents[1] / "docs" / "reference.md"

SECTIONS = {
    "Loading": {
        "loading.md": ["load auto", "sources", "refresh", "drop"],
        "wiki.md": ["load wiki"],
        "documents.md": ["load text"],
        "rdf.md": ["load rdf", "export rdf"],
        "networks.md": ["load network"],
        "attach.md": ["attach"],
    },
    "Exploring": {
        "exploring.md": ["overview", "find", "concept", "document"],
        "graph-model.md": ["cypher", "cypher saved", "cypher schema"],
    },
    "Asking": {
        "chains.md": ["chains"],
        "ask.md": ["ask"],
        "discovery.md": ["between", "discover"],
        "related.md": ["related", "relatedness"],
        "ranking.md": ["profiles"],
        "ontology-search.md": ["ontology search", "ontology classes", "ontology annotations"],
    },
    "Classifying": {"classification.md": ["classify", "evaluate", "cluster", "map", "meta-paths"]},
    "Joining and correcting": {
        "sources-together.md": ["align"],
        "corrections.md": ["correct", "suggestions", "verdicts"],
    },
    "Running": {
        "web.md": ["demo", "serve"],
        "walkthrough-agent.md": ["mcp"],
        "database.md": ["db start", "db stop", "db status", "db backup", "db restore"],
    },
}
"""The commands in the reference's order, by the page that explains them."""

INTRODUCTION = """\
<!-- Do not edit: `python -m tools.reference` writes this page. -->
# Reference

This page lists every command, method, HTTP route and MCP tool, with all of their options.
[Interfaces](interfaces.md) shows how to call them, and what they have in common. `graph` is the
object that `clew.open()` returns. An option followed by … can be repeated, and takes a list in
Python. An empty cell means that the interface lacks the option.
"""
SHARED_FLAGS = ("--json", "--csv", "--home", "--debug")


def terminal_commands(group=None, words=()):
    """By their words after `clew`."""
    found = {}
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            found |= terminal_commands(command, (*words, name))
        else:
            found[" ".join((*words, name))] = command
    return found


def flags_of(command):
    return [name for p in command.params for name in (*p.opts, *p.secondary_opts) if name[0] == "-"]


def public_members():
    return {name: member for name, member in vars(clew.Graph).items() if name[0] != "_"}


def reference():
    in_terminal = terminal_commands()
    declared = {command.path.replace("/", " "): command for command in COMMANDS.values()}
    listed = {name for pages in SECTIONS.values() for names in pages.values() for name in names}
    if differing := listed ^ {*in_terminal, *declared}:
        raise LookupError(f"SECTIONS in tools/reference.py is wrong about {sorted(differing)}.")
    contents, sections = [], []
    for title, pages in SECTIONS.items():
        sections.append(f"## {title}")
        links = []
        for page, names in pages.items():
            for name in names:
                heading = f"clew {name}" if name in in_terminal else _call(declared[name])
                links.append(f"[{name}](#{anchor_of(heading)})")
                sections.append(f"### `{heading}`")
                sections += _command(in_terminal.get(name), declared.get(name), page)
        contents.append(f"- **{title}:** {', '.join(links)}")
    contents.append("- [Only in Python](#only-in-python), and [MCP tools](#mcp-tools)")
    parts = [INTRODUCTION.strip(), "\n".join(contents), *_shared(in_terminal["find"]), *sections]
    return "\n\n".join([*parts, *_python_only(), *_tools()]) + "\n"


def _shared(example):
    helps = {p.opts[0]: p.help for p in example.params}
    yield "Every command takes `--home` and `--debug`. Those that take `--json` or `--csv` say so."
    yield _table(["Flag", "Meaning"], [[f"`{flag}`", helps[flag]] for flag in SHARED_FLAGS])


def _command(command, declaration, page):
    """Either of the terminal's command and the method's declaration may be missing."""
    summary = _description(declaration.method) if declaration else command.help.split("\n\n")[0]
    yield f"{' '.join(summary.split())} See [{page}]({page})."
    ways = []
    if declaration:
        ways.append(f"Python: `{_call(declaration)}`{_returns(declaration.signature)}.")
        ways += [f"HTTP: `GET /api/{declaration.path}`."] * declaration.is_question
    if formats := [f"`{f}`" for f in ("--json", "--csv") if command and f in flags_of(command)]:
        ways.append(f"Formats: {', '.join(formats)}.")
    if ways:
        yield " ".join(ways)
    # Arguments come before flags.
    if rows := sorted(_options(command, declaration), key=lambda row: not row[0].isupper()):
        yield _table(["Command line", "Python", "HTTP", "Default", "Meaning"], rows)
    if declaration and declaration.passes_to:
        others = (COMMANDS[other].path.replace("/", " ") for other in declaration.passes_to)
        yield f"It also takes the options of {', '.join(f'`clew {other}`' for other in others)}."


def _options(command, declaration):
    parameters = [p for p in command.params if p.opts[0] not in SHARED_FLAGS] if command else []
    served = parameters_of(declaration) if declaration and declaration.is_question else {}
    for option in declaration.options.values() if declaration else ():
        same = [p for p in parameters if _sets(p, option, declaration)]
        parameters = [p for p in parameters if p not in same]
        keyword = "*" * option.is_variadic + option.keyword
        default = option.default if option.assumed is None else option.assumed
        yield [
            ", ".join(map(_usage, same)),
            f"`{keyword}`",
            f"`{option.name}`{'…' * option.many}" if option.name in served else "",
            _default(default),
            " ".join([option.help, *_limits(option, option.name in served)]),
        ]
    passed_on = declaration.all_options.values() if declaration else ()
    for parameter in parameters:
        if not any(_sets(parameter, option, declaration) for option in passed_on):
            meaning = parameter.help.removesuffix(" Repeatable.")
            yield [_usage(parameter), "", "", _default(parameter.default), meaning]


def _sets(parameter, option, declaration):
    """A command's own parameter can have another name than the option, but then has its help."""
    if parameter.name in declaration.all_options:
        return parameter.name == option.keyword
    return parameter.help.startswith(option.help)


def _usage(parameter):
    if parameter.opts[0][0] == "-":
        flags = ", ".join(f"`{flag}`" for flag in (*parameter.opts, *parameter.secondary_opts))
        return flags + "…" * parameter.multiple
    name = (parameter.metavar or parameter.name).strip("[]").upper()
    return f"`{name}`{'…' * (parameter.nargs == -1)}"


def _default(value):
    if isinstance(value, bool):
        return "on" if value else ""
    return f"`{value}`" if isinstance(value, str | int | float) and value != "" else ""


def _limits(option, is_served):
    if option.choices:
        yield f"One of {_codes(option.choices)}."
    if option.limits:
        least, most = option.limits
        yield f"{'Give' if option.many else 'From'} {least:,} to {most:,}."
    if option.served_most and is_served:
        yield f"Over HTTP, at most {option.served_most:,g}."
    if option.methods:
        yield f"Only with the method {_codes(option.methods)}."


def _python_only():
    yield "## Only in Python"
    yield "`help(graph.NAME)` has an example of each. `graph.home` is the path of the home."
    entries = [_function("clew.open", clew.open)]
    for name, member in public_members().items():
        if isinstance(member, property):
            entries.append(f"- `graph.{name}`: {_description(member)}")
        elif name not in COMMANDS:
            entries.append(_function(f"graph.{name}", member))
    yield "\n".join(entries)


def _function(name, function):
    signature = inspect.signature(function)
    parameters = [p for p in signature.parameters.values() if p.name != "self"]
    short = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    section = inspect.getdoc(function).partition("\nArgs:\n")[2].partition("\n\n")[0]
    lines = [f"- `{name}{short}`{_returns(signature)}. {_description(function)}"]
    for entry in filter(None, re.split(r"^    (?! )", section, flags=re.MULTILINE)):
        keywords, _, meaning = " ".join(entry.split()).partition(": ")
        lines.append(f"  - {_codes(keywords.split(', '), last=', ')}: {meaning}")
    return "\n".join(lines)


def _tools():
    yield "## MCP tools"
    yield "Each argument means what the Python keyword of that name means for the same question."
    rows = []
    for tool in asyncio.run(server_for(clew.open()).list_tools()):
        arguments, required = tool.input_schema["properties"], tool.input_schema.get("required", [])
        others = [name for name in arguments if name not in (*required, "k")]
        k = f"{arguments['k']['default']}, at most {arguments['k']['maximum']}"
        link = f"[`{tool.name}`](#clew-{tool.name})"
        rows.append([link, _codes(required, last=", "), k, _codes(others, last=", ")])
    yield _table(["Tool", "Required", "`k`", "Other arguments"], rows)


def _call(declaration):
    return f"graph.{declaration.method.__name__}"


def _description(member):
    return " ".join(re.split(r"\n\n(?:Args|Example):", inspect.getdoc(member))[0].split())


def _returns(signature):
    annotation = signature.return_annotation
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    name = re.sub(r"\b(?:clew|collections|typing)\.[a-z_.]*", "", text)
    return "" if name in ("None", "Any") else f" returns `{name}`"


def _codes(words, last=" or "):
    *others, final = [f"`{word}`" for word in words] or [""]
    return f"{', '.join(others)}{last}{final}" if others else final


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _table(columns, rows):
    """Without the columns that are empty."""
    kept = [column for column in zip(columns, *rows, strict=True) if any(column[1:])]
    head, *body = ([cell.replace("|", r"\|") for cell in row] for row in zip(*kept, strict=True))
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])


if __name__ == "__main__":
    FILE.write_text(reference(), "utf-8")
