"""The document viewer. It opens at a sentence, which it highlights."""

from flask import Blueprint, render_template, request

from clew.webapp.site import site

blueprint = Blueprint("documents", __name__, url_prefix="/document")

_REACH = 1_500
"""How many sentences are shown on either side of that one."""
_MOST_MARKS = 20


@blueprint.get("")
def index() -> str:
    key = request.args.get("key", "")
    document = site().graph.document(key)
    sentences = document.sentences
    position = next((n for n, sentence in enumerate(sentences) if sentence.key == key), 0)
    start, end = max(position - _REACH, 0), position + _REACH
    return render_template(
        "document.html",
        document=document,
        sentences=sentences[start:end],
        earlier=sentences[start - 1] if start else None,
        later=sentences[end] if end < len(sentences) else None,
        marks=request.args.getlist("mark")[:_MOST_MARKS],
    )
