"""The web app: pages and a JSON API over one open graph."""

import mimetypes

from flask import Flask

from clew.api.graph import Graph
from clew.webapp import api, pages, rendering, security
from clew.webapp.site import Examples, Site
from clew.webapp.uploads import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES


def create_app(
    graph: Graph,
    *,
    read_only: bool = False,
    token: str | None = None,
    cypher: bool | None = None,
    examples: Examples | None = None,
    max_upload_bytes: int = MAX_UPLOAD_BYTES,
) -> Flask:
    """A WSGI app. Without a `token` it answers only requests addressed to loopback.

    With a `token` or `read_only` it is shared: it hides the server's folders, and offers Cypher
    only while the database holds no other data. `cypher` turns that on or off for good.
    """
    # The Windows registry can call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = max_upload_bytes
    app.config["MAX_FORM_PARTS"] = MAX_UPLOAD_FILES + 50
    app.extensions["clew"] = Site(graph, read_only, token, examples or {}, cypher)
    security.install(app)
    rendering.install(app)
    api.add_routes(app)
    pages.add_routes(app)
    return app
