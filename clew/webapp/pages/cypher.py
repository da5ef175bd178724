"""The Cypher page. Its queries can only read."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from clew.errors import QueryError
from clew.questions.console import browsing_query
from clew.results.query import GraphValue, QueryResult
from clew.webapp.addresses import chosen_among
from clew.webapp.forms import Form
from clew.webapp.questions import require_cypher
from clew.webapp.rendering import render_answer
from clew.webapp.site import site

blueprint = Blueprint("cypher", __name__, url_prefix="/cypher")

MOST_ROWS_DOWNLOADED = 200_000
_MOST_DRAWN = 60


@blueprint.get("")
def index() -> ResponseReturnValue:
    require_cypher()
    graph = site().graph
    elsewhere = [source.name for source in graph.sources().sources if source.is_elsewhere]
    form = Form.of("cypher", source=chosen_among(elsewhere)[:1])
    ask = partial(_all_rows, form) if request.args.get("download") else form.answer
    return render_answer(
        "cypher.html",
        form,
        ask if form.is_filled else None,
        saved=[saved for saved in graph.saved_queries().queries if saved.fits],
        schema=graph.schema(form.value("source") or None),
        elsewhere=elsewhere,
        browse=browsing_query,
    )


def _all_rows(form: Form) -> QueryResult:
    result: QueryResult = form.answer(max_rows=MOST_ROWS_DOWNLOADED)
    if result.truncated:
        raise QueryError(f"A download can have {MOST_ROWS_DOWNLOADED:,} rows. Narrow the query.")
    return result


@blueprint.app_template_filter()
def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


@blueprint.app_template_filter()
def shape(value: Any) -> str | None:
    return value.kind if isinstance(value, GraphValue) else None


@blueprint.app_template_filter()
def caption(node: GraphValue) -> str:
    return node.caption or ":".join(map(str, node["labels"])) or "node"


@blueprint.app_template_filter()
def as_graph(result: QueryResult) -> dict[str, Any] | None:
    """The first nodes and the relationships among them, for picture.js."""
    entities = list(_entities(result.rows))
    by_id = {entity.node_ids[0]: entity for entity in entities if entity.kind == "node"}
    nodes = {
        id_: {"id": id_, "label": caption(node), "concept": node.concept_key}
        for id_, node in list(by_id.items())[:_MOST_DRAWN]
    }
    facts = [(e.node_ids[0], e.node_ids[1], e["type"]) for e in entities if "type" in e]
    facts = [fact for fact in facts if fact[0] in nodes and fact[1] in nodes]
    if not facts:
        return None
    # One type on most arrows would be noise, so the caption names it.
    [(usual, _)] = Counter(type_ for *_, type_ in facts).most_common(1)
    edges = _edges(facts, usual)
    return {"nodes": [*nodes.values()], "edges": edges, "total": len(by_id), "usual": usual}


def _edges(facts: list[tuple[str, str, str]], unlabelled: str) -> list[dict[str, Any]]:
    """Relationships of one type that run both ways share an edge."""
    edges: dict[str, dict[str, Any]] = {}
    for source, target, type_ in facts:
        name = as_json([*sorted((source, target)), type_])
        ends = {"id": name, "source": source, "target": target, "label": type_}
        edge = edges.setdefault(name, {**ends, "labelled": type_ != unlabelled})
        edge["forward" if edge["source"] == source else "backward"] = True
    return list(edges.values())


def _entities(value: Any) -> Iterator[GraphValue]:
    if shape(value) in ("node", "relationship"):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _entities(item)


@blueprint.app_template_filter()
def split_at_error(query: str, error: Exception) -> tuple[str, str, str] | None:
    """The line that an error names: before the column, the word there, and the rest."""
    found, lines = re.search(r"\(line (\d+), column (\d+)", str(error)), query.split("\n")
    if not found or int(found[1]) > len(lines):
        return None
    line, column = lines[int(found[1]) - 1].rstrip("\r"), int(found[2]) - 1
    word = re.match(r"\w+|.", line[column:])
    marked = word[0] if word else " "
    return line[:column], marked, line[column + len(marked) :]
