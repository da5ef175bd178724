"""Refusing a query that would do more than read the graph.

A read transaction stops writes, but still runs plug-ins, LOAD CSV and server commands. A plan hides
those inside an expression, so they are looked for in the text, and only known names pass.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import neo4j
from neo4j import exceptions

from clew.cypher.catalog import query
from clew.errors import QueryError, advice

SCHEMA_PROCEDURES = (
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
)
_SCHEMA_LISTINGS = ("ShowIndexes", "ShowConstraints")
_ADMINISTERS = "This query administers the server."
_REFUSED_CLAUSES = {
    "LOAD": "LOAD CSV reads files or the network.",
    "SHOW": _ADMINISTERS,
    "TERMINATE": _ADMINISTERS,
    "USE": "USE can reach another database.",
}
_ESCAPE = re.compile(r"\\\\|\\u([0-9a-fA-F]{4})")
_ESCAPE_LENGTH = len(r"\u0000")
_TOKEN = re.compile(
    r"""(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))
      |(?P<string>'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)
      |(?P<interpolation>[sS]['"])
      |(?P<quoted>`(?:[^`]|``)*+`?)
      |(?P<word>[\w$]+)
      |(?P<symbol>\.\.|[!-~])""",
    re.DOTALL | re.VERBOSE,
)
_INTERPOLATED_TEXT = {
    quote: re.compile(rf"(?:[^{quote}{{\\]|\\.)*+(?P<end>.?)", re.DOTALL) for quote in "'\""
}


class Token(NamedTuple):
    kind: str
    """A group of `_TOKEN`."""
    text: str
    start: int
    end: int
    """Offsets in the query as it was written."""

    @property
    def keyword(self) -> str | None:
        """A name in backticks is never a keyword."""
        return self.text.upper() if self.kind == "word" else None

    @property
    def name(self) -> str:
        return self.text.strip("`")


def require_harmless(
    session: neo4j.Session, text: str, parameters: Mapping[str, Any], seconds: float | None
) -> None:
    def explain(statement: str) -> neo4j.ResultSummary:
        # On a line of its own, so that the columns in an error are those of the user's text.
        explained = neo4j.Query(f"EXPLAIN\n{statement}", timeout=seconds)
        return session.run(explained, dict(parameters)).consume()

    options, tokens = _split_options(tokens_of(text))
    # First, because planning `USE graph.byName(…)` evaluates its argument.
    _check_qualified_names(session, tokens, _version_in(options))
    profile = [token for token in options if token.keyword == "PROFILE"]
    text = _rewritten(text, profile, lambda word: " " * len(word))
    try:
        _check_plan(explain(text))
    except exceptions.CypherSyntaxError as error:
        raise QueryError(_with_users_position(error.message or "")) from error
    _check_clauses(explain, text, tokens)


def tokens_of(query: str) -> list[Token]:
    """All but spaces and comments, split where Neo4j's own lexer splits them."""
    # Neo4j replaces \uXXXX before it parses, even outside strings.
    code = _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else match[0], query)
    saved = _ESCAPE_LENGTH - 1
    starts = (match.start() for match in _ESCAPE.finditer(query) if match[1])
    escapes = [start - saved * number for number, start in enumerate(starts)]

    def as_written(offset: int) -> int:
        return offset + saved * bisect_left(escapes, offset)

    return [
        Token(str(match.lastgroup), match[0], as_written(match.start()), as_written(match.end()))
        for match in _matches(code)
        if match.lastgroup != "comment"
    ]


def _matches(code: str) -> Iterator[re.Match[str]]:
    """In Cypher 25, the braces of a string such as s'Hello {name}' hold code."""
    # For each open brace, the quotation mark of the string that goes on after it, if any.
    braces: list[str | None] = []
    offset = 0
    while match := _TOKEN.search(code, offset):
        yield match
        offset, quote = match.end(), None
        if match.lastgroup == "interpolation":
            quote = match[0][-1]
        elif match[0] == "{":
            braces.append(None)
        elif match[0] == "}" and braces:
            quote = braces.pop()
        if quote and (text := _INTERPOLATED_TEXT[quote].match(code, offset)):
            offset = text.end()
            if text["end"] == "{":
                braces.append(quote)


def _split_options(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """What comes before the statement, as in `CYPHER 5 runtime=slotted PROFILE`, and the rest."""
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if _text_at(tokens, index + 1) == "=":
            index += 3
        elif token.keyword in ("CYPHER", "EXPLAIN", "PROFILE") or token.text.isdecimal():
            index += 1
        else:
            break
    return tokens[:index], tokens[index:]


def _version_in(options: Sequence[Token]) -> str:
    """Such as `CYPHER 5`, or nothing for the database's default."""
    numbers = (b.text for a, b in pairwise(options) if a.keyword == "CYPHER" and b.text.isdecimal())
    return next((f"CYPHER {number}" for number in numbers), "")


def _check_qualified_names(session: neo4j.Session, tokens: Sequence[Token], version: str) -> None:
    """Neo4j makes a plug-in put its functions in a namespace, so a bare name is Neo4j's own."""
    functions = []
    for index, name in _qualified_calls(tokens):
        if index and tokens[index - 1].keyword == "CALL":
            if name not in SCHEMA_PROCEDURES:
                raise _procedure_refused(name)
        else:
            functions.append(name)
    if not functions:
        return
    is_built_in = dict(session.run(query("console.functions", version=version)).values())
    for name in functions:
        if not is_built_in.get(name.lower()):
            raise _refusal(f"The function {name} is not built in.")


def _qualified_calls(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """Each name with a dot that a bracket follows, and the index of its first token."""
    index = 0
    while index < len(tokens):
        name, end = _name_at(tokens, index)
        is_name = tokens[index].kind in ("word", "quoted") or end > index + 1
        if is_name and "." in name and _text_at(tokens, end) == "(":
            yield index, name
        index = end


def _name_at(tokens: Sequence[Token], start: int) -> tuple[str, int]:
    """The tokens that dots join from this one on, and the index after them."""
    end = start + 1
    while _text_at(tokens, end) == ".":
        end += 1 if _text_at(tokens, end + 1) == "(" else 2
    return "".join(token.name for token in tokens[start:end]), end


def _check_plan(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or summary.plan is None or summary.database == "system":
        raise _refusal("This query would change or administer the database.")
    operators = [summary.plan]
    while operators:
        operator = operators.pop()
        operators += operator.get("children", [])
        name = operator["operatorType"].partition("@")[0]
        if name.startswith(("Show", "Terminate", "Admin")) and name not in _SCHEMA_LISTINGS:
            raise _refusal(_ADMINISTERS)


def _check_clauses(explain: Callable[[str], object], text: str, tokens: Sequence[Token]) -> None:
    """A word such as `call` or `show` can start a clause, or be a variable or a label.

    Neo4j's parser tells which: only a name can be put in backticks.
    """
    indices = [index for index in range(len(tokens)) if _may_start_refused_clause(tokens, index)]

    def has_clause_up_to(last: int) -> bool:
        words = [tokens[index] for index in indices if index <= last]
        try:
            explain(_rewritten(text, words, lambda word: f"`{word}`"))
        except exceptions.CypherSyntaxError:
            return True
        return False

    if indices and has_clause_up_to(indices[-1]):
        first = indices[bisect_left(indices, True, key=has_clause_up_to)]
        if message := _REFUSED_CLAUSES.get(tokens[first].text.upper()):
            raise _refusal(message)
        raise _procedure_refused(_name_at(tokens, first + 1)[0])


def _may_start_refused_clause(tokens: Sequence[Token], index: int) -> bool:
    keyword = tokens[index].keyword
    if keyword == "CALL":
        return _name_at(tokens, index + 1)[0] not in ("{", "(", *SCHEMA_PROCEDURES)
    # The plan tells what a statement that starts with SHOW lists.
    return keyword in _REFUSED_CLAUSES and (index, keyword) != (0, "SHOW")


def _text_at(tokens: Sequence[Token], index: int) -> str | None:
    return tokens[index].text if index < len(tokens) else None


def _rewritten(text: str, tokens: Sequence[Token], rewrite: Callable[[str], str]) -> str:
    pieces, offset = [], 0
    for token in tokens:
        pieces += [text[offset : token.start], rewrite(text[token.start : token.end])]
        offset = token.end
    return "".join([*pieces, text[offset:]])


def _procedure_refused(name: str) -> QueryError:
    allowed = ", ".join(SCHEMA_PROCEDURES)
    return _refusal(f"The procedure {name} is none of those that only read: {allowed}.")


def _refusal(cause: str) -> QueryError:
    return QueryError(f"{cause} {advice('It needs {write}.', otherwise='It cannot run here.')}")


def _with_users_position(message: str) -> str:
    cause = re.split(r'\r?\n"', message)[0]
    return re.sub(
        r"\(line (\d+), column (\d+) \(offset: \d+\)\)",
        lambda match: f"(line {max(int(match[1]) - 1, 1)}, column {match[2]})",
        cause,
    )
