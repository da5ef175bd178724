"""Sources of several files each, with attachments, as a store of format 1 held them.

`format-1-parts.jsonl` is what `save` wrote with a clew of that format. It is never written again.
"""

import json
import os

from tests.documents import write_folder
from tests.dumps import write_dump
from tests.turtle import PREFIXES

FOLDER = "<folder>"
FILES = {
    "lib/papers.csv": "id,title,fee\n1,Kelp,0.50\n2,Otters,2\n3,Urchins,\n",
    "lib/authors.csv": "id,name\n1,Ada\n8,Bo\n",
    "lib/wrote.csv": "author_id,paper_id,edge_id,year\n1,1,w1,1999\n8,2,w2,2001\n8,2,w3,2002\n",
    "pay/jan.csv": "from,to,weight\nA,B,100\nA,B,200\nB,C,1\n",
    "pay/feb.csv": "from,to,weight\nA,B,100\nC,A,7\n",
    "one.ttl": PREFIXES + ':Otter rdfs:label "Otter" ; :den [ :depth 2 ], [ :depth 3 ] .'
    " :Otter :eats _:x . _:x :in ( 1 1 1 ) ."
    " :Otter rdfs:comment 'A furry swimmer that eats urchins in kelp.' .",
    "two.ttl": PREFIXES + ":Vole :den [ :depth 2 ] .",
    "notes/a.txt": "Ida Lund met Nils Holm. Nils Holm saw an Otter, a furry swimmer, in the kelp.",
    "notes/copy.txt": "Eva Dahl met Ida Lund.",
    "notes/b.txt": "Eva Dahl met Ida Lund.",
    "notes/rows.csv": "pmid,story\n1,Per Berg met Eva Dahl.\n2,Ulf Falk met Per Berg.\n",
}
PAGES = (
    {"Kelp": "It hides a [[Lutra|beast]]. [[Category:Weeds]]", "Lutra": "#REDIRECT [[Otter]]"},
    {"Otter": "A furry swimmer that eats urchins in [[kelp]].", "Seal": "Sleek."},
)
ADDITIONS = """
MATCH (paper {key: 'lib:3'}), (den:Blank {depth: 3}), (row {key: 'notes:document/2'}),
      ({key: 'pay:A'})-[payment {weight: 200}]->(), ({key: 'lib:8'})-[wrote {edge_id: 'w2'}]->()
SET paper.note = 1, den.note = 1, row.note = 1, payment.note = 1, wrote.note = 1
"""


def write_files(folder):
    write_folder(folder, FILES)
    for number, pages in enumerate(PAGES):
        write_dump(folder / f"sea{number}.xml", pages)
    for path in folder.rglob("*"):
        os.utime(path, (0, 0))


def load_structured_parts(graph, folder, **options):
    return [
        graph.load_wiki(folder / "sea0.xml", folder / "sea1.xml", **options),
        graph.load_rdf(folder / "one.ttl", folder / "two.ttl", **options),
        graph.load_network(folder / "lib", **options),
        graph.load_network(folder / "pay", **options),
    ]


def load_parts(graph, folder):
    structured = load_structured_parts(graph, folder)
    return [*structured, graph.load_text(folder / "notes", text_column="story")]


def save(driver, folder, file):
    def plain(value):
        return {"bytes": value.hex()} if isinstance(value, bytes) else {"time": value.iso_format()}

    nodes = "MATCH (n) RETURN labels(n), properties(n) ORDER BY n.key"
    edges = "MATCH (a)-[r]->(b) RETURN a.key, type(r), b.key, properties(r) ORDER BY a.key, b.key"
    rows = [row for query in (nodes, edges) for row in driver.execute_query(query).records]
    text = "\n".join(json.dumps(list(row), default=plain) for row in rows)
    file.write_text(text.replace(str(folder), FOLDER) + "\n", encoding="utf-8")


def restore(run, folder, file):
    def typed(value):
        return bytes.fromhex(value["bytes"]) if "bytes" in value else value.get("time", value)

    text = file.read_text(encoding="utf-8").replace(FOLDER, str(folder))
    rows = [json.loads(line, object_hook=typed) for line in text.splitlines()]
    run(
        """UNWIND $rows AS row CREATE (n:$(row[0])) SET n = row[1]
        SET n.loaded = CASE WHEN n:Source THEN datetime(n.loaded) END""",
        rows=[row for row in rows if len(row) == 2],
    )
    run(
        """UNWIND $rows AS row MATCH (a {key: row[0]}), (b {key: row[2]})
        CREATE (a)-[r:$(row[1])]->(b) SET r = row[3]""",
        rows=[row for row in rows if len(row) == 4],
    )
