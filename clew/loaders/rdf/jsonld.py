"""JSON-LD: the statements that its parser would drop, and contexts in other documents."""

import json
import re
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from typing import IO, Any
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen

import pyoxigraph as ox

from clew.errors import InputError, advice
from clew.progress import notice

_MAX_CONTEXT_BYTES = 16 << 20
_MAX_CONTEXTS = 50
_MAX_DEPTH = 10
_SECONDS = 30
_REFERENCE = re.compile(r'"@(?:context|import)"\s*:\s*\[?\s*"([^"]{1,300})"')
_ALTERNATE = re.compile(r'<([^>]*)>(?=[^,]*rel="?alternate)(?=[^,]*application/ld\+json)')


def check_terms(path: Path, quads: Iterable[ox.Quad]) -> None:
    """Refuse the invalid terms of a lenient parse. A strict one drops their triples in silence."""
    for quad in quads:
        # A key that the context does not define is no predicate.
        if ":" not in quad.predicate.value:
            continue
        term: Any
        for term in (quad.subject, quad.predicate, quad.object, quad.graph_name):
            try:
                if isinstance(term, ox.NamedNode | ox.BlankNode):
                    type(term)(term.value)
                elif isinstance(term, ox.Literal) and term.language:
                    ox.Literal("", language=term.language)
            except ValueError as error:
                raise InputError(
                    f"{path}: {str(term)[-300:]} is not valid in RDF: {str(error).rstrip('.')}."
                ) from error


def needs_context(path: Path, head: str) -> InputError:
    named = f" ({found[1]})" if (found := _REFERENCE.search(head)) else ""
    return InputError(
        f"{path} needs a JSON-LD context from another document{named}, and clew fetches nothing "
        "unasked. " + advice("To allow it, use {fetch_contexts}.")
    )


def with_contexts(path: Path, file: IO[bytes]) -> bytes:
    """The document with every context that it refers to written into it."""
    try:
        document = _ContextInliner(path).inlined(json.load(file), path.resolve().as_uri(), 0)
        return json.dumps(document).encode()
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from error


class _ContextInliner:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._known: dict[str, list[Any]] = {}

    def inlined(self, value: Any, base: str, depth: int) -> Any:
        if isinstance(value, list):
            return [self.inlined(item, base, depth) for item in value]
        if not isinstance(value, dict) or "@value" in value:
            return value
        return {
            key: (self._context if key == "@context" else self.inlined)(item, base, depth)
            for key, item in value.items()
        }

    def _context(self, context: Any, base: str, depth: int) -> list[Any]:
        if isinstance(context, list):
            return [part for item in context for part in self._context(item, base, depth)]
        if isinstance(context, str):
            return self._referred(urljoin(base, context), base, depth + 1)
        context = self.inlined(context, base, depth)
        if isinstance(context, dict) and isinstance(context.get("@import"), str):
            for imported in self._context(context.pop("@import"), base, depth):
                context = {**(imported or {}), **context}
        return [context]

    def _referred(self, url: str, referrer: str, depth: int) -> list[Any]:
        # A document from the web may not point at this machine's files.
        schemes = ("http", "https", "file") if referrer.startswith("file:") else ("http", "https")
        if urlsplit(url).scheme not in schemes:
            raise InputError(f"{self._path}: {referrer} may not refer to the context {url}.")
        if url not in self._known:
            if depth > _MAX_DEPTH or len(self._known) >= _MAX_CONTEXTS:
                raise InputError(f"{self._path} has too many contexts, or a loop of them.")
            try:
                final_url, document = _fetch(url)
                context = document["@context"]
            except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
                raise InputError(f"{self._path}: {url} gave no context ({error}).") from error
            self._known[url] = self._context(context, final_url, depth)
        return self._known[url]


def _fetch(url: str, follow: bool = True) -> tuple[str, Any]:
    notice(f"Fetching the context {url}")
    request = Request(url, headers={"Accept": "application/ld+json, application/json"})
    with urlopen(request, timeout=_SECONDS) as response:
        link = _ALTERNATE.search(response.headers.get("Link", ""))
        if follow and link and "json" not in response.headers.get_content_type():
            target = urljoin(response.url, link[1])
            if urlsplit(target).scheme in ("http", "https"):
                return _fetch(target, follow=False)
        return response.url, json.loads(response.read(_MAX_CONTEXT_BYTES))
