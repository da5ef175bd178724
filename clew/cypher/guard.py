"""Refusing a query that would do more than read the graph.

A read transaction stops writes, but still runs plug-ins, LOAD CSV and server commands. A plan hides
those inside an expression, so they are looked for in the text, and only known names pass.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import neo4j
from neo4j import exceptions

from clew.cypher.catalog import query
from clew.cypher.tokens import Token, tokens_of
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

Explain = Callable[[str], neo4j.ResultSummary]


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
        raise QueryError(_with_users_place(error.message or "")) from error
    _check_clauses(explain, text, tokens)


def _split_options(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """What stands before the statement, as in `CYPHER 5 runtime=slotted PROFILE`, and the rest."""
    place = 0
    while place < len(tokens):
        token = tokens[place]
        if _text_at(tokens, place + 1) == "=":
            place += 3
        elif token.keyword in ("CYPHER", "EXPLAIN", "PROFILE") or token.text.isdecimal():
            place += 1
        else:
            break
    return tokens[:place], tokens[place:]


def _version_in(options: Sequence[Token]) -> str:
    """Such as `CYPHER 5`, or nothing for the database's default."""
    numbers = (b.text for a, b in pairwise(options) if a.keyword == "CYPHER" and b.text.isdecimal())
    return next((f"CYPHER {number}" for number in numbers), "")


def _check_qualified_names(session: neo4j.Session, tokens: Sequence[Token], version: str) -> None:
    """Neo4j makes a plug-in put its functions in a namespace, so a bare name is Neo4j's own."""
    functions = []
    for place, name in _qualified_calls(tokens):
        if place and tokens[place - 1].keyword == "CALL":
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
    """Each name with a dot that a bracket follows, and the place of its first token."""
    place = 0
    while place < len(tokens):
        name, end = _name_at(tokens, place)
        is_name = tokens[place].kind in ("word", "quoted") or end > place + 1
        if is_name and "." in name and _text_at(tokens, end) == "(":
            yield place, name
        place = end


def _name_at(tokens: Sequence[Token], start: int) -> tuple[str, int]:
    """The tokens that dots join from this one on, and the place after them."""
    end = start + 1
    while _text_at(tokens, end) == ".":
        end += 1 if _text_at(tokens, end + 1) == "(" else 2
    return "".join(token.name for token in tokens[start:end]), end


def _check_plan(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or summary.plan is None or summary.database == "system":
        raise _refusal("This query would change or administer the database.")
    for name in _operators(summary.plan):
        if name.startswith(("Show", "Terminate", "Admin")) and name not in _SCHEMA_LISTINGS:
            raise _refusal(_ADMINISTERS)


def _operators(plan: Mapping[str, Any]) -> Iterator[str]:
    pending = [plan]
    while pending:
        operator = pending.pop()
        pending += operator.get("children", [])
        yield operator["operatorType"].partition("@")[0]


def _check_clauses(explain: Explain, text: str, tokens: Sequence[Token]) -> None:
    """A word such as `call` or `show` can start a clause, or be a variable or a label.

    Neo4j's parser tells which: only a name can be put in backticks.
    """
    places = [place for place in range(len(tokens)) if _may_start_refused_clause(tokens, place)]

    def has_clause_up_to(last: int) -> bool:
        words = [tokens[place] for place in places if place <= last]
        try:
            explain(_rewritten(text, words, lambda word: f"`{word}`"))
        except exceptions.CypherSyntaxError:
            return True
        return False

    if places and has_clause_up_to(places[-1]):
        first = places[bisect_left(places, True, key=has_clause_up_to)]
        if message := _REFUSED_CLAUSES.get(tokens[first].text.upper()):
            raise _refusal(message)
        raise _procedure_refused(_name_at(tokens, first + 1)[0])


def _may_start_refused_clause(tokens: Sequence[Token], place: int) -> bool:
    keyword = tokens[place].keyword
    if keyword == "CALL":
        return _name_at(tokens, place + 1)[0] not in ("{", "(", *SCHEMA_PROCEDURES)
    # The plan tells what a statement that starts with SHOW lists.
    return keyword in _REFUSED_CLAUSES and (place, keyword) != (0, "SHOW")


def _text_at(tokens: Sequence[Token], place: int) -> str | None:
    return tokens[place].text if place < len(tokens) else None


def _rewritten(text: str, tokens: Sequence[Token], rewrite: Callable[[str], str]) -> str:
    pieces, place = [], 0
    for token in tokens:
        pieces += [text[place : token.start], rewrite(text[token.start : token.end])]
        place = token.end
    return "".join([*pieces, text[place:]])


def _procedure_refused(name: str) -> QueryError:
    allowed = ", ".join(SCHEMA_PROCEDURES)
    return _refusal(f"The procedure {name} is none of those that only read: {allowed}.")


def _refusal(cause: str) -> QueryError:
    return QueryError(f"{cause} {advice('It needs {write}.', otherwise='It cannot run here.')}")


def _with_users_place(message: str) -> str:
    cause = re.split(r'\r?\n"', message)[0]
    return re.sub(
        r"\(line (\d+), column (\d+) \(offset: \d+\)\)",
        lambda place: f"(line {max(int(place[1]) - 1, 1)}, column {place[2]})",
        cause,
    )
