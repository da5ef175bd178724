"""What changes the graph: loading, extracting, aligning, correcting, annotating and dropping.

`ingest.NAME` imports a module on first use, so that no command waits for another's libraries.
"""

from typing import TYPE_CHECKING

from clew.lazy import submodules_of

if TYPE_CHECKING:
    from clew.ingest import annotations as annotations
    from clew.ingest import attaching as attaching
    from clew.ingest import correcting as correcting
    from clew.ingest import kinds as kinds
    from clew.ingest import marks as marks
    from clew.ingest import network as network
    from clew.ingest import predictions as predictions
    from clew.ingest import rdf as rdf
    from clew.ingest import sources as sources
    from clew.ingest import text as text
    from clew.ingest import verdicts as verdicts
    from clew.ingest import wiki as wiki
    from clew.ingest import wrong_hops as wrong_hops

__getattr__ = submodules_of(__name__)
