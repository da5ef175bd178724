"""Rules of the code's layout that no linter holds."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import clew

PACKAGE = Path(clew.__file__).parent
TREES = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def test_no_two_classes_have_one_name():
    classes = (node for tree in TREES.values() for node in tree.body)
    counts = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_cypher_stands_in_its_own_folder():
    found = [
        f"{path.name}: {node.value}"
        for path, tree in TREES.items()
        if not path.is_relative_to(PACKAGE / "cypher")
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant)
        and re.match(
            r"(MATCH|MERGE|UNWIND|CASE|RETURN) [^.]*$|(coalesce|to\w+OrNull)\(", str(node.value)
        )
    ]
    assert found == []


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        ("--help", "neo4j numpy flask"),
        ("chains --help", "neo4j numpy flask"),
        ("sources", "scipy numba"),
        ("find tea", "scipy numba"),
        ("relatedness tea coffee", "numba sklearn"),
        ("chains Tea Coffee", "sklearn flask rdflib"),
    ],
)
def test_a_warm_command_imports_only_what_it_needs(load_pages, cli, arguments, unneeded):
    load_pages({"Tea": "Tea is like [[coffee]].", "Coffee": "Coffee is no tea."})
    cli(*arguments.split())
    command = [sys.executable, "-X", "importtime", "-m", "clew", *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert set(re.findall(r"\| +(\w+)$", log, re.MULTILINE)) & set(unneeded.split()) == set()
