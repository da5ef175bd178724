"""Who may ask, and what a browser may do with the answer."""

import hashlib
import hmac
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from flask import Flask, abort, redirect, request
from werkzeug import Response

from clew.webapp.site import site

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
"""A report holds its own style, and has no script."""
_READING_METHODS = ("GET", "HEAD", "OPTIONS")
_OPEN_ENDPOINTS = ("static", "api.health")
_COOKIE_SECONDS = 30 * 24 * 3600


def install(app: Flask) -> None:
    for check in (_check_host, _check_origin, _check_token, _check_writable):
        app.before_request(check)
    app.after_request(_add_headers)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _check_host() -> None:
    """Another site can point its own name at 127.0.0.1, but it cannot know the token."""
    name = request.host.rpartition("]")[0].lstrip("[") or request.host.partition(":")[0]
    if not (site().token or is_loopback(name)):
        abort(403, "This server answers only to localhost. To use another name, set CLEW_TOKEN.")


def _check_origin() -> None:
    """Other sites may link to a page, and do nothing else."""
    if relation := request.headers.get("Sec-Fetch-Site"):
        is_foreign = relation not in ("same-origin", "none")
    else:
        origin = request.origin
        is_foreign = origin is not None and origin.partition("://")[2] != request.host
    is_visit = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    if is_foreign and not (is_visit and request.method in _READING_METHODS):
        abort(403, "Requests from other sites are refused.")


def _check_token() -> Response | None:
    token = site().token
    if not token or request.endpoint in _OPEN_ENDPOINTS:
        return None
    if _equal(request.args.get("token"), token) and request.blueprint != "api":
        return _remember(token)
    bearer = request.authorization.token if request.authorization else None
    name, value = _cookie(token)
    if not (_equal(bearer, token) or _equal(request.cookies.get(name), value)):
        is_wrong = bearer or (request.args.get("token") and request.blueprint != "api")
        cause = "That token is wrong." if is_wrong else "This server needs its token."
        abort(401, f"{cause} Whoever started the server has the right one.")
    return None


def _remember(token: str) -> Response:
    """Move the token from the address, which people copy, into a cookie."""
    rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
    path = urlsplit(request.base_url).path if request.endpoint else "/"
    response = redirect(f"/{path.lstrip('/')}?{rest}".removesuffix("?"), 303)
    response.set_cookie(
        *_cookie(token), _COOKIE_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure
    )
    return response


def _cookie(token: str) -> tuple[str, str]:
    """A name and a value. Ports share cookies, so each token has a name of its own."""
    digest = hashlib.sha512(token.encode()).hexdigest()
    return f"clew-{digest[:8]}", digest[64:]


def _equal(given: str | None, secret: str) -> bool:
    return given is not None and hmac.compare_digest(given.encode(), secret.encode())


def _check_writable() -> None:
    if request.method not in _READING_METHODS:
        require_writable()


def require_writable() -> None:
    if site().read_only:
        abort(403, "This server is read-only.")


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
