"""Random histories of loads, uploads, drops, verdicts and edits, against a model.

CLEW_TEST_STEPS sets the number of steps, and CLEW_TEST_SEED chooses other histories.
"""

import io
import json
import os
import random
from collections import Counter

import clew
from clew.webapp import create_app
from tests.documents import write_folder

STEPS = int(os.environ.get("CLEW_TEST_STEPS", 150))
SEED = int(os.environ.get("CLEW_TEST_SEED", 0))
STEPS_PER_HISTORY = 50


class Model:
    """One source. A file holds things, each with a value."""

    def __init__(self):
        self.files = {}
        self.optional = {}
        """What a file held before it was added again. It may stay until the file is reloaded."""

    def load(self, files, mode):
        if mode == "replace":
            self.files, self.optional = {}, {}
        for name, things in files.items():
            earlier = self.optional.get(name, {}) | self.files.get(name, {})
            self.optional[name] = earlier if mode == "add" else {}
            self.files[name] = things

    def required(self):
        return {item for things in self.files.values() for item in things.items()}

    def allowed(self):
        return self.required() | {item for old in self.optional.values() for item in old.items()}


class Networks:
    """Two types share their ids, and so do the unrelated networks of two families."""

    kind, suffix = "network", "json"
    queries = (
        """MATCH (x:Vertex {source: $source}) RETURN elementId(x), [x.name], x.id, x:Concept""",
        """MATCH (a:Vertex {source: $source})-[x:paid]->(b)
        RETURN elementId(x), [a.name, b.name, x.month, x.weight], null, x._retired IS NULL""",
    )

    def row(self, rng, family, file):
        a, b = (f"{family} {rng.choice(['firm', 'person'])} {rng.choice('12')}" for _ in "ab")
        return {(a,): a[-1], (b,): b[-1], (a, b, rng.choice("MJ"), rng.choice([1, 2])): None}

    def text(self, things, extra):
        nodes, links = [], []
        for thing in things:
            _, type_, id_ = thing[0].split()
            if len(thing) == 1:
                nodes.append({"id": id_, "type": type_, "name": thing[0], **extra})
            else:
                ends = {"source_type": type_, "source": id_}
                ends |= dict(zip(("target_type", "target"), thing[1].split()[1:], strict=True))
                links.append({**ends, "type": "paid", "month": thing[2], "weight": thing[3]})
        return json.dumps({"nodes": nodes, "links": links})


class Triples:
    """Links, values and blank nodes, whose labels are their line numbers."""

    kind, suffix = "rdf", "nt"
    queries = (
        """MATCH (x:Resource {source: $source})
        RETURN elementId(x), [x.iri], null AS value, x:Concept""",
        """MATCH (a:Resource {source: $source})-[x:link]->(b)
        RETURN elementId(x), [a.iri, 'link', b.iri], null AS value, x._retired IS NULL""",
        """MATCH (a:Concept {source: $source}) UNWIND [] + coalesce(a.value, []) AS said
        RETURN null AS element, [a.iri, 'value', said], null AS value, true""",
        """MATCH (x:Blank {source: $source})
        RETURN elementId(x), ['urn:a', 'blank', x.says], null AS value, NOT x:Retired""",
    )

    def row(self, rng, family, file):
        a, b = (f"urn:{rng.choice('abcd')}" for _ in "ab")
        things = rng.choice(
            [
                [(a,), (b,), (a, "link", b)],
                [(a,), (a, "value", rng.choice("xyz"))],
                [("urn:a",), ("urn:a", "blank", f"{file} {rng.choice('xyz')}")],
            ]
        )
        return dict.fromkeys(things)

    def text(self, things, extra):
        objects = {"link": "<{1}>", "value": '"{1}"', "blank": '_:b{0} .\n_:b{0} <urn:says> "{1}"'}
        triples = [thing for thing in things if len(thing) == 3]
        return "".join(
            f"<{subject}> <urn:{predicate}> {objects[predicate].format(line, term)} .\n"
            for line, (subject, predicate, term) in enumerate(triples)
        )


class Documents:
    """Every table uses the same ids, and a row's text gets edited."""

    kind, suffix = "text", "jsonl"
    queries = (
        """MATCH (x:Document {source: $source})
        RETURN elementId(x), [x.table, x.id],
               [(x)-[r:HAS_SENTENCE]->(s) WHERE r._retired IS NULL | s.text][0], NOT x:Retired""",
    )

    def row(self, rng, family, file):
        a, b = rng.sample(["Ada Berg", "Bo Dahl", "Cy Falk"], 2)
        return {(file, rng.choice("1234")): f"On day {rng.getrandbits(40)}, {a} met {b}."}

    def text(self, things, extra):
        rows = ({"table": t, "id": id_, "text": text, **extra} for (t, id_), text in things.items())
        return "\n".join(map(json.dumps, rows))


KINDS = {"money": Networks(), "facts": Triples(), "notes": Documents()}


class History:
    def __init__(self, graph, run, folder, rng, done):
        self.graph, self.run, self.folder, self.rng, self.done = graph, run, folder, rng, done
        self.client = create_app(graph).test_client()
        self.models, self.families = {}, {}
        self.rows, self.uploaded = {}, set()
        self.marks = {}
        """For each token, its source, its thing, and whether that has been there ever since."""

    def step(self):
        source = self.rng.choice(list(KINDS))
        actions = {self.load: 10, self.attach: 5, self.join: 2, self.drop: 1}
        (action,) = self.rng.choices(list(actions), list(actions.values()))
        (action if source in self.models else self.load)(source)
        self.check()

    def load(self, source):
        rng, kind, model = self.rng, KINDS[source], self.models.get(source)
        mode = rng.choice(["load", "load", "add", "add", "replace"]) if model else "new"
        if mode in ("new", "replace"):
            self.families[source] = rng.choice("fg")
        by_upload = rng.random() < 0.3
        names = self.choose_files(source, mode, by_upload)
        by_upload |= mode == "load" and not self.uploaded.isdisjoint(names)
        files = {name: self.edited(source, name) for name in names}
        extra = rng.choice([{}, {"status": "from the file"}])
        texts = {name: kind.text(things, extra) for name, things in files.items()}
        if not (names and (self.upload if by_upload else self.call)(source, texts, mode)):
            return
        self.done[f"{'upload' if by_upload else 'call'} {mode}"] += 1
        if mode == "replace" and (by_upload or not self.uploaded.isdisjoint(names)):
            # These files are at other paths, so what was edited may count as another thing.
            self.marks |= {t: (s, x, False) for t, (s, x, _) in self.marks.items() if s == source}
        if mode != "load":
            self.uploaded = self.uploaded | {*names} if by_upload else self.uploaded - {*names}
        self.models.setdefault(source, Model()).load(files, mode)

    def choose_files(self, source, mode, by_upload):
        pool = {f"{self.families[source]}{number}.{KINDS[source].suffix}" for number in range(4)}
        if mode in ("load", "add"):
            held = self.models[source].files.keys()
            # To add a file of a name that an upload has taken is to bring in another file.
            taken = held if by_upload else held & self.uploaded
            pool = held if mode == "load" else pool - taken
        return self.rng.sample(sorted(pool), min(len(pool), self.rng.randint(1, 3)))

    def edited(self, source, name):
        """The file's things after some rows have been deleted, inserted and moved."""
        rows = [row for row in self.rows.get(name, ()) if self.rng.random() < 0.8]
        for _ in range(self.rng.randint(0 if rows else 2, 3)):
            rows.append(KINDS[source].row(self.rng, self.families[source], name))
        self.rng.shuffle(rows)
        self.rows[name] = rows
        return {thing: value for row in rows for thing, value in row.items()}

    def call(self, source, texts, mode):
        write_folder(self.folder, texts)
        load = getattr(self.graph, f"load_{KINDS[source].kind}")
        options = {"add": mode == "add", "replace": mode == "replace", "name": source}
        try:
            load([self.folder / name for name in texts], align=self.rng.random() < 0.2, **options)
        except clew.ConflictError as error:
            assert mode == "load" and "would remove" in str(error)
            return False
        return True

    def upload(self, source, texts, mode):
        form = {"kind": KINDS[source].kind, "name": source, "mode": mode, "confirmed": "yes"}
        form["files"] = [(io.BytesIO(text.encode()), name) for name, text in texts.items()]
        address = self.client.post("/sources", data=form).location
        job = self.client.application.extensions["clew"].jobs.with_id(address.split("/")[-1])
        job.ended.wait()
        assert job.error is None or (mode == "load" and "would remove" in str(job.error))
        return job.error is None

    def drop(self, source):
        self.graph.drop(source)
        del self.models[source]
        self.done["drop"] += 1

    def attach(self, source):
        """A property, a label, or a value under the name of a column that files may gain."""
        element, thing = self.pick(source)
        token = f"t{len(self.marks)}"
        is_node = element.startswith("4:")
        pattern = "(x)" if is_node else "()-[x]->()"
        ways = [f"x.{token} = true", *([f"x:{token}"] if is_node else [])]
        if self.run(f"MATCH {pattern} WHERE elementId(x) = $e RETURN x.status", e=element) == [
            (None,)
        ]:
            ways.append(f"x.status = '{token}'")
        self.run(f"MATCH {pattern} WHERE elementId(x) = $e SET {self.rng.choice(ways)}", e=element)
        self.marks[token] = (source, thing, True)
        self.done["attach"] += 1

    def join(self, source):
        """A verdict or a relationship of the user's between a vertex and a resource."""
        if not {"money", "facts"} <= self.models.keys():
            return
        ends = {name: self.pick(name, lambda thing: len(thing) == 1) for name in ("money", "facts")}
        both = "MATCH (a), (b) WHERE [elementId(a), elementId(b)] = $ends"
        elements = [element for element, _ in ends.values()]
        ((a, b, is_joined),) = self.run(
            f"{both} RETURN a.key, b.key, EXISTS {{ (a)--(b) }}", ends=elements
        )
        if is_joined:
            return
        verdict = self.rng.choice([self.graph.mark_same, self.graph.mark_different, None])
        try:
            verdict(a, b) if verdict else self.run(f"{both} CREATE (a)-[:SEE]->(b)", ends=elements)
        except clew.InputError:
            return
        tokens = [f"t{len(self.marks) + number}" for number in range(2)]
        self.run(f"{both} MATCH (a)-[r]-(b) SET r.ends = $tokens", ends=elements, tokens=tokens)
        for token, (name, (_, thing)) in zip(tokens, ends.items(), strict=True):
            self.marks[token] = (name, thing, True)
        self.done["verdict" if verdict else "relationship"] += 1

    def pick(self, source, is_wanted=lambda thing: True):
        live = [
            (e, t) for e, t, _, is_live in self.things(source) if e and is_live and is_wanted(t)
        ]
        return self.rng.choice(sorted(live, key=lambda pair: str(pair[1])))

    def things(self, source):
        """The element id, the thing, its value and whether it is live, retired ones included."""
        rows = [row for query in KINDS[source].queries for row in self.run(query, source=source)]
        return [(element, tuple(thing), value, is_live) for element, thing, value, is_live in rows]

    def check(self):
        holders = self.run("""
            MATCH (x) UNWIND keys(x) + labels(x) + [x.status] AS token
            RETURN token, elementId(x) AS e
            UNION MATCH ()-[x]->() UNWIND keys(x) + [x.status] AS token
            RETURN token, elementId(x) AS e
            UNION MATCH (x)-[r]-() WHERE r.ends IS NOT NULL
            RETURN r.ends[CASE WHEN x:Vertex THEN 0 ELSE 1 END] AS token, elementId(x) AS e""")
        holders = {token: element for token, element in holders if token in self.marks}
        assert holders.keys() == self.marks.keys()
        for source in KINDS:
            model, stored = self.models.get(source, Model()), self.things(source)
            live = Counter((thing, value) for _, thing, value, is_live in stored if is_live)
            assert model.required() <= live.keys() <= model.allowed()
            assert max(live.values(), default=1) == 1
            by_element = {element: (thing, is_live) for element, thing, _, is_live in stored}
            for token, (name, thing, has_stayed) in self.marks.items():
                if name == source:
                    has_stayed &= thing in dict(model.required())
                    self.marks[token] = (name, thing, has_stayed)
                    holder, is_live = by_element[holders[token]]
                    assert holder == thing
                    assert is_live or not has_stayed


def test_nothing_is_lost_and_nothing_moves(graph, run, tmp_path):
    done = Counter()
    for number in range(STEPS // STEPS_PER_HISTORY):
        run("MATCH (n) DETACH DELETE n")
        history = History(
            graph, run, tmp_path / str(number), random.Random(f"{SEED} {number}"), done
        )
        for _ in range(STEPS_PER_HISTORY):
            history.step()
    print(dict(done))
    ways = [f"{way} {mode}" for way in ("call", "upload") for mode in ("load", "add", "replace")]
    assert done.keys() >= {*ways, "drop", "attach", "verdict"}
