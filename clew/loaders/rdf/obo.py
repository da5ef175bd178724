"""OBO, turned into RDF/XML by fastobo's implementation of the standard mapping to OWL."""

import re
from pathlib import Path
from typing import IO

from clew.errors import InputError, missing_extra
from clew.loaders.files import unpacked_name


def convert(path: Path, file: IO[bytes], target: Path) -> None:
    try:
        import fastobo
    except ImportError as error:
        raise missing_extra(f"{path} is OBO, which", "obo", "fastobo") from error
    try:
        document = fastobo.load(file, threads=1)
        # The mapping needs these two clauses, which small files often leave out.
        tags = {clause.raw_tag() for clause in document.header}
        name = re.sub(r"\W", "_", Path(unpacked_name(path)).stem, flags=re.ASCII)
        if "ontology" not in tags:
            document.header.append(fastobo.header.OntologyClause(name))
        if "default-namespace" not in tags:
            document.header.append(fastobo.header.DefaultNamespaceClause(name))
        fastobo.dump_owl(document, str(target), format="rdf")
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid OBO ({error.msg}).") from error
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{path} cannot be read as OBO: {error}.") from error
