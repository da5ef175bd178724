"""Marking a hop as wrong and taking that back, from any page that shows it.

Both return to that page. Its address then names the hop in `marked`, and the layout offers to take
the mark back.
"""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from clew.webapp.site import site

blueprint = Blueprint("wrong_hops", __name__, url_prefix="/wrong-hop")

_PAGES = ("chains.index", "concepts.index", "concepts.corrections")


@blueprint.post("")
def mark() -> ResponseReturnValue:
    form = request.form
    hop, *_ = site().graph.mark_wrong(form.get("a", ""), form.get("b", ""), yes="yes" in form)
    return _back(hop.a.key, hop.b.key)


@blueprint.post("/take-back")
def take_back() -> ResponseReturnValue:
    site().graph.unmark(request.form.get("a", ""), request.form.get("b", ""))
    return _back()


def _back(*marked: str) -> ResponseReturnValue:
    """To one of the pages that have these buttons, whatever the form says."""
    path, _, query = request.form.get("back", "").partition("?")
    if path not in map(url_for, _PAGES):
        path, query = url_for("concepts.corrections"), ""
    pairs = [*parse_qsl(query), *(("marked", key) for key in marked)]
    return redirect(f"{path}?{urlencode(pairs)}".removesuffix("?"), 303)


@blueprint.before_app_request
def _note_marked() -> None:
    """`marked` is no option of the page's question, so it is taken out before that is read."""
    if request.endpoint in _PAGES and "marked" in request.args:
        args = request.args.copy()
        keys = args.poplist("marked")
        request.args = ImmutableMultiDict(args)
        g.marked = [hop for hop in site().graph.wrong_hops() if {hop.a.key, hop.b.key} == {*keys}]
