"""The object that `clew.open()` returns.

Its signatures and docstrings declare every option: see `options.py`. The examples run on the
demo's samples. Nothing that this module imports may import the driver, numpy or numba.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any, Self, TypeVar

import msgspec

from clew import ingest, questions
from clew.api import reports
from clew.api.options import COMMANDS, Names, Option, as_names, checked, command, question, reusable
from clew.errors import InputError, QueryError, TopicError, advice, check_choice
from clew.folders import Paths, StrPath, home_folder, uploads_folder
from clew.results.chains import MAX_HOPS, ChainAnswer, FailedPair
from clew.results.classification import Classification, Evaluation, MetaPathReport
from clew.results.clusters import Clustering, VertexMap
from clew.results.concepts import ConceptList, Profiles, RelatedConcepts, RelatednessScore
from clew.results.description import Description, MarkReport, WrongHop
from clew.results.discovery import Discoveries, Links
from clew.results.documents import CorrectionReport, DocumentText, Suggestions
from clew.results.ontology import (
    Annotation,
    Annotations,
    ClassTree,
    OntologyMatches,
    Term,
    TermTriple,
)
from clew.results.overview import MOST_LISTED, Overview
from clew.results.query import DEFAULT_SECONDS, QueryResult, SavedQueries, SavedQuery, Schema
from clew.results.report import Report
from clew.results.sources import KINDS, Alignment, AttachReport, DropReport, LoadReport, SourceList
from clew.results.text import counted
from clew.results.trails import Trail
from clew.results.verdicts import Verdict, VerdictList
from clew.triples import Triple

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import neo4j
    import rdflib

    from clew.analytics.classification.task import Task
    from clew.index.source import SourceIndex
    from clew.index.workspace import Workspace

Answer = TypeVar("Answer")
Pairs = StrPath | Iterable[Sequence[str]]

CHAIN_METHODS = {
    "best": "The likeliest walk of a reader who is heading for the other topic",
    "shortest": "The fewest hops",
    "graph": "A wiki's most closely related concepts, linked or not",
    "profile": "A wiki's articles that say most about both topics",
    "spc": "The terms of documents that occur beside both topics",
}
_LOADS = [f"load_{kind}" for kind in KINDS]
_STORED = ("best", "shortest")
_KERNELS = ("content", "category", "hybrid")
_MEASURES = ("best", "esa", "category", "links", "combined", "embeddings")
_CLEANED = ("esa", "category", "combined")
_WALKS = ("best", "concepts", "triples")
_CLASSIFIERS = (
    "best",
    "prncc",
    "centroid",
    "nearest-centroid",
    "knn",
    "svm",
    "bayes",
    "majority",
    "diffusion",
)
_TOP, _TOP_LIMITS = 10, (1, 50)
_DAMPING_LIMITS = (0.01, 0.99)

_Scheduler = Annotated[str | None, Option(is_local=True)]
_ConceptCount = Annotated[int, Option(limits=(1, 10_000))]
_LinkCount = Annotated[int, Option(limits=(1, 1_000), served_most=200)]
_Window = Annotated[str | None, Option(choices=("sentence", "document"))]
_Classifier = Annotated[str, Option(choices=_CLASSIFIERS)]
_ClusterCount = Annotated[int, Option(limits=(1, 500), served_most=100)]


class Graph:
    """One database and its indexes. Threads can share it."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self.home = workspace.home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The private server keeps running until it has been idle for a while.

        Example:
            >>> clew.open().close()
        """
        self._workspace.close()

    # Loading

    @command("load/auto", "reports/ --dry-run", passes_to=_LOADS)
    def load(
        self,
        *paths: Annotated[Paths, Option(type=str)],
        kind: Annotated[str | None, Option(choices=KINDS)] = None,
        **options: Any,
    ) -> LoadReport:
        """Load files of any kind, which clew tells from them. The word auto can be left out.

        Where they may be of several kinds, it raises `AmbiguousKindError`.

        Args:
            *paths: Folders or files, or a wiki to download.
            kind: What they are to be loaded as. Default: recognised.
            **options: Those of `load_text`, `load_network`, `load_rdf` or `load_wiki`.

        Example:
            >>> graph.load("people", dry_run=True).source.kind
            'network'
        """
        given = [keyword for keyword, value in options.items() if _is_given(value)]
        kind = kind or self.kind_of(*paths, name=options.get("name"), options=given)
        load = COMMANDS[f"load_{kind}"]
        if unknown := {*given} - load.options.keys():
            option = advice(f"{{{min(unknown)}}}", otherwise=min(unknown))
            raise InputError(
                f"These files are loaded as {KINDS[kind]}, and {option} is not for that."
            )
        own = {keyword: options[keyword] for keyword in options.keys() & load.options.keys()}
        report: LoadReport = getattr(self, f"load_{kind}")(*paths, **own)
        return report

    def kind_of(self, *paths: Paths, name: str | None = None, options: Iterable[str] = ()) -> str:
        """What `load` would take these files for: text, network, rdf or wiki.

        Args:
            *paths: As for `load`.
            name: The source that they are for.
            options: The keywords of the load's options, which not every kind may have.

        Example:
            >>> graph.kind_of("remedies.ttl")
            'rdf'
        """
        keywords = set(options)
        allowed = [kind for kind in KINDS if keywords <= COMMANDS[f"load_{kind}"].options.keys()]
        return ingest.kinds.kind_of(self._workspace, paths, name, allowed)

    @command("load/wiki", "simplewiki --category Physics")
    def load_wiki(
        self,
        *dumps: Annotated[Paths, Option(type=str)],
        name: str | None = None,
        limit: Annotated[int | None, Option(limits=(1, 1_000_000_000))] = None,
        categories: Annotated[Names, Option(name="category")] = None,
        depth: Annotated[int | None, Option(limits=(0, 100))] = None,
        namespaces: Names = None,
        executor: "Executor | None" = None,
        scheduler: _Scheduler = None,
        add: bool = False,
        replace: bool = False,
        yes: bool = False,
        align: bool = True,
        dry_run: bool = False,
    ) -> LoadReport:
        """Load a wiki's articles, links, redirects and categories.

        Args:
            *dumps: XML dumps (plain, bz2, gzip or xz), or a wiki to download, such as simplewiki.
            name: The source's name. Default: from the file name.
            limit: Only the first so many articles.
            categories: Only this category, with its subcategories.
            depth: How many levels of subcategories. Default: 2.
            namespaces: Also take the pages of this namespace for articles, by its name or number.
            executor: Run on this executor, not on local cores.
            scheduler: Run on the Dask cluster at this address, not on local cores.
            add: Add to the source, and keep what other files supplied.
            replace: Make the source hold these files alone, read afresh.
            yes: Agree to write to a server that holds other data.
            align: Join its concepts with those of other sources.
            dry_run: Only report what would be read, skipped and changed, and write nothing.

        Example:
            >>> graph.load_wiki("wiki.xml", name="sample").source.state
            'ready'
        """
        return self._run(ingest.wiki.load_wiki, locals())

    @command("load/text", "reports/ --terms people.csv")
    def load_text(
        self,
        *paths: Annotated[Any, Option(type=Path)],
        name: str | None = None,
        terms: Annotated[StrPath | None, Option(type=Path)] = None,
        text_column: str | None = None,
        language: str | None = None,
        model: Annotated[StrPath | None, Option(type=str, is_local=True)] = None,
        add: bool = False,
        replace: bool = False,
        yes: bool = False,
        align: bool = True,
        dry_run: bool = False,
    ) -> LoadReport:
        """Load documents: text, HTML, PDF, Office files, mail, tables or literature exports.

        An input can also be a data frame with a document in each row, or a list of texts or dicts.
        Data in memory updates a source only if you give its `name`.

        Args:
            *paths: Folders or files of documents.
            terms: A table of your own terms: name, type, aliases.
            text_column: The column that holds a table's text. Default: recognised.
            language: A code such as de. Default: recognised.
            model: The name or folder of a spaCy pipeline that finds the names instead of clew's
                rules. Later loads remember it.
            name, add, replace, yes, align, dry_run: As for `load_wiki`.

        Example:
            >>> graph.load_text("letters.jsonl").source.nodes["Document"]
            10
        """
        return self._run(ingest.text.load_text, locals())

    @command("load/rdf", "pizza.owl")
    def load_rdf(
        self,
        *inputs: Annotated["Paths | rdflib.Graph", Option(type=Path)],
        name: str | None = None,
        format: str | None = None,
        base: str | None = None,
        language: str | None = None,
        fetch_contexts: bool = False,
        add: bool = False,
        replace: bool = False,
        yes: bool = False,
        align: bool = True,
        dry_run: bool = False,
    ) -> LoadReport:
        """Load an ontology or other RDF, keeping every triple.

        An input can also be an rdflib graph.

        Args:
            *inputs: RDF or OBO files: plain, bz2, gzip or xz.
            format: turtle, trig, ntriples, nquads, rdfxml, jsonld or obo. Default: recognised.
            base: The base of relative IRIs.
            language: The language of names. Default: en.
            fetch_contexts: Fetch the JSON-LD contexts that a file names.
            name, add, replace, yes, align, dry_run: As for `load_wiki`.

        Example:
            >>> graph.load_rdf("remedies.ttl").source.name
            'remedies'
        """
        return self._run(ingest.rdf.load_rdf, locals())

    @command("load/network", "papers.csv citations.csv --column labels=field")
    def load_network(
        self,
        *inputs: Annotated[Any, Option(type=Path)],
        vertices: Any = None,
        edges: Any = None,
        columns: Annotated[Mapping[str, str | Sequence[str]] | None, Option(name="column")] = None,
        language: str | None = None,
        prefix: str | None = None,
        name: str | None = None,
        add: bool = False,
        replace: bool = False,
        yes: bool = False,
        align: bool = True,
        dry_run: bool = False,
    ) -> LoadReport:
        """Load vertices and edges, with their types, texts, labels and weights.

        An input can also be a networkx graph. Data in memory updates a source only if you give its
        `name`. Later loads remember `columns`, `language` and `prefix`.

        Args:
            *inputs: A folder, or tables, workbooks, JSON, GraphML, GEXF, GML or Pajek files.
            vertices: A data frame, or a dict from type to frame.
            edges: A data frame, or a dict from relation or (source type, relation, target type)
                to frame.
            columns: The column for a role: id, type, name, text, labels, aliases, source, target,
                source_type, target_type, edge_type, edge_id or weight.
            language: The texts' language. Default: en.
            prefix: Goes before every type, to keep them apart from those of your own data.
            name, add, replace, yes, align, dry_run: As for `load_wiki`.

        Example:
            >>> sum(graph.load_network("people").source.nodes.values())
            40
        """
        return self._run(ingest.network.load_network, locals())

    @command("attach", "--label Person --label Movie")
    def attach(
        self,
        *,
        name: str | None = None,
        uri: str | None = None,
        database: str | None = None,
        labels: Names = None,
        relations: Names = None,
        key_property: str | None = None,
        name_property: str | None = None,
        text_properties: Annotated[Names, Option(name="text_property")] = None,
        align: bool = True,
    ) -> AttachReport:
        """Make a source of your own nodes and relationships in Neo4j. It writes nothing there.

        Args:
            name: The source's name. Default: from the labels or the database.
            uri: The graph's server, if clew is to keep its own data elsewhere. The user name and
                password come from NEO4J_USERNAME and NEO4J_PASSWORD.
            database: The graph's database, if it is not the one that clew uses.
            labels: Only the nodes with this label.
            relations: Only the relationships of this type.
            key_property: What identifies a node in joins and verdicts. Default: a unique property.
            name_property: What a node is called by. Default: recognised for each label.
            text_properties: What describes a node. Default: recognised for each label.
            align: As for `load_wiki`.

        Example:
            >>> made = graph.query("CREATE (:Film {title: 'Low Tide'})", write=True)
            >>> print(*graph.attach(name="films").types)
            Film: name from title; key from title
            >>> report = graph.drop("films")
            >>> gone = graph.query("MATCH (film:Film) DELETE film", write=True)
        """
        return self._run(ingest.attaching.attach, locals())

    @question("sources")
    def sources(self) -> SourceList:
        """List what is loaded or attached.

        Example:
            >>> [source.name for source in graph.sources().sources]
            ['letters', 'people', 'remedies', 'sample']
        """
        return SourceList(tuple(s.summary() for s in self._workspace.catalog().sources.values()))

    @command("drop")
    def drop(self, name: str) -> DropReport:
        """Remove a source. What you attached to it in Cypher is kept, out of answers.

        An attached graph is only forgotten.

        Args:
            name: The source's name.

        Example:
            >>> report = graph.load_network("people", name="copy", align=False)
            >>> graph.drop("copy").removed
            40
        """
        return ingest.sources.drop(self._workspace, name)

    @command("refresh")
    def refresh(self, sources: Names = None) -> SourceList:
        """Extract terms and build the indexes again, so that text edited in Cypher counts too.

        Args:
            sources: Only this source.

        Example:
            >>> graph.refresh("people").sources[0].state
            'ready'
        """
        ingest.text.extract_again(self._workspace, as_names(sources))
        return self._run(ingest.sources.refresh, locals())

    @command("align", "--source targets --source effects --by name")
    def align(
        self,
        sources: Names = None,
        *,
        by: Names = None,
        pairs: Annotated[Pairs | None, Option(type=Path)] = None,
        types: Names = None,
        undo: bool = False,
        yes: bool = False,
    ) -> Alignment:
        """Join the same concept in different sources, so that chains can cross there.

        Args:
            sources: Only what this source shares with any other. A join of your own needs two.
            by: Join those with the same name, id or value in this column. Give two columns if the
                sources call it differently.
            pairs: Join the pairs of this table, whose first two columns are in the order of the
                sources.
            types: Join only concepts of this type.
            undo: Take back what the same options joined; without any, all your joins of the two.
            yes: As for `load_wiki`.

        Example:
            >>> graph.align("remedies").shared[-1].sources
            ('remedies', 'sample')
        """
        if by or pairs is not None or types or undo:
            return self._run(ingest.marks.join, locals())
        names = ingest.sources.named_or_all(self._workspace, as_names(sources))
        return ingest.sources.align_sources(self._workspace, names, after_load=False, yes=yes)

    # Chains

    @question("overview", "reports", queue="overview")
    def overview(
        self, source: str | None = None, *, k: Annotated[int, Option(limits=(1, MOST_LISTED))] = 8
    ) -> Overview:
        """Show what is here: main concepts, groups, the brokers between them, and questions to try.

        Args:
            source: Only this source. Default: each in turn.
            k: How many concepts of each type, and how many brokers.

        Example:
            >>> graph.overview("people").sources[0].main[0].type
            'Person'
        """
        return self._run(questions.overview.overview, locals())

    @question("find", "revolution")
    def find(self, text: str, *, k: _ConceptCount = 10, sources: Names = None) -> ConceptList:
        """Look up concepts whose name or alias is, starts with, holds or resembles a text.

        Args:
            text: A name, or part of one.
            k: How many concepts.
            sources: Answer from this source only.

        Example:
            >>> graph.find("tambora", k=1).concepts[0].key
            'sample:Mount Tambora'
        """
        return self._ask(questions.find.find, locals())

    @question("concept", "Quinine --source sample")
    def concept(
        self,
        topic: str,
        *,
        k: Annotated[int, Option(limits=(0, 1_000), served_most=200)] = 20,
        directed: bool = False,
        avoid: Names = None,
        relations: Names = None,
        skip_relations: Names = None,
        types: Names = None,
        before: str | None = None,
        after: str | None = None,
        sources: Names = None,
    ) -> Description:
        """Describe a concept, and list its strongest neighbours with their evidence.

        Args:
            topic: A name or key.
            k: How many neighbours.
            avoid: Leave this neighbour out.
            types: List only neighbours of this type.
            directed, relations, skip_relations, before, after, sources: As for `chains`.

        Example:
            >>> graph.concept("Coffee", sources="sample").concept.type
            'Article'
        """
        return self._ask(questions.concept.describe, locals())

    def name_of(self, key: str) -> str:
        """The name of the concept with this key. Any other text comes back as it is.

        Args:
            key: What may be a key.

        Example:
            >>> graph.name_of("sample:Tea"), graph.name_of("tea")
            ('Tea', 'tea')
        """
        return questions.find.name_of(self._workspace, key)

    @question("ask", '"Where was the director of Metropolis born?"')
    def ask(
        self,
        question: str,
        *,
        k: Annotated[int, Option(limits=(1, 100), served_most=50)] = 5,
        embeddings: bool = False,
        sources: Names = None,
    ) -> Trail:
        """Find the passages and facts that together bear on a question, in reading order.

        Args:
            question: In plain words.
            k: How many passages.
            embeddings: Also use a pretrained English sentence model.
            sources: Answer from this source only.

        Example:
            >>> trail = graph.ask("What does the planter who sold quinine grow?", sources="letters")
            >>> trail.passages[1].sentences
            ['Willem Roos grows coffee on Java and has begun to plant cinchona.']
        """
        return self._ask(questions.ask.ask, locals())

    def ask_each(self, listed: StrPath | Iterable[str], **options: Any) -> Iterator[Trail]:
        """`ask` for each question, in order.

        Args:
            listed: A list of questions, or a file with one on each line.
            **options: Those of `ask`.

        Example:
            >>> [len(trail) for trail in graph.ask_each(["Who was Ada Lovelace?", "Zxqv?"], k=1)]
            [1, 0]
        """
        texts, options = questions.ask.listed(listed), reusable(options)
        return (self.ask(text, **options) for text in texts)

    @question("chains", 'Coffee "French Revolution"')
    def chains(
        self,
        *topics: Annotated[str, Option(limits=(2, 10))],
        k: Annotated[int, Option(limits=(1, 1_000), served_most=100)] = 5,
        max_hops: Annotated[int | None, Option(limits=(1, MAX_HOPS))] = None,
        hops: Annotated[int | None, Option(limits=(1, MAX_HOPS))] = None,
        method: Annotated[str, Option(choices=CHAIN_METHODS)] = "best",
        directed: bool = False,
        avoid: Names = None,
        via: Annotated[Names, Option(limits=(0, 4))] = None,
        relations: Annotated[Names, Option(methods=_STORED)] = None,
        skip_relations: Annotated[Names, Option(methods=_STORED)] = None,
        types: Annotated[Names, Option(methods=(*_STORED, "spc"))] = None,
        meta_path: Annotated[str | None, Option(methods=_STORED)] = None,
        diverse: bool = False,
        specific: Annotated[bool, Option(methods=_STORED)] = False,
        threshold: Annotated[
            float | None, Option(limits=(0, 1), assumed=0.0, methods=("graph", "profile"))
        ] = None,
        top: Annotated[
            int | None, Option(limits=_TOP_LIMITS, assumed=_TOP, methods=("profile", "spc"))
        ] = None,
        kernel: Annotated[str | None, Option(choices=_KERNELS, methods=("spc",))] = None,
        before: Annotated[str | None, Option(methods=(*_STORED, "spc"))] = None,
        after: Annotated[str | None, Option(methods=(*_STORED, "spc"))] = None,
        sources: Names = None,
    ) -> ChainAnswer:
        """Show how topics are connected: the best chains, with the evidence for each hop.

        Args:
            *topics: Two names or keys. More are joined into a tree.
            k: How many chains. The methods graph, profile and spc give so many of each length.
            max_hops: The hop limit. Default: 5.
            hops: Exactly this many hops.
            method: How chains are found and ranked.
            directed: Follow facts only the way they point.
            avoid: Keep off this concept.
            via: Pass through this concept.
            relations: Use only this relation.
            skip_relations: Never use this relation.
            types: Pass only through this type.
            meta_path: Keep to these types and relations, such as Person-wrote-Book-wrote-Person.
            diverse: Chains that share no inner concept.
            specific: Keep off hubs.
            threshold: The least strength of a hop.
            top: The number of concepts in a profile.
            kernel: What enriches the profiles of documents.
            before: Use only documents from before this date, such as 1988 or 1988-03.
            after: Use only documents from after this date.
            sources: Answer from this source only.

        Example:
            >>> graph.chains("Coffee", "French Revolution", sources="sample").chains[0].names
            ['Coffee', 'Coffeehouse', 'Age of Enlightenment', 'French Revolution']
        """
        return self._ask(questions.chains.chains, locals())

    def chains_of_pairs(
        self,
        pairs: Pairs,
        *,
        executor: "Executor | None" = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[ChainAnswer | FailedPair]:
        """`chains` for each pair, in order. A long list is shared among local cores.

        Args:
            pairs: A list of pairs, or a CSV or TSV file whose first two columns hold them.
            executor, scheduler: As for `load_wiki`.
            **options: Those of `chains`.

        Example:
            >>> pairs = [("Coffee", "Silk"), ("Cofee", "Silk")]
            >>> [type(answer).__name__ for answer in graph.chains_of_pairs(pairs, k=1)]
            ['ChainAnswer', 'FailedPair']
        """
        options = reusable(options)
        snapshot = self._workspace.snapshot(as_names(options.get("sources")))
        listed = questions.batch.as_pairs(pairs, snapshot.knows)
        ask = partial(_chains_of_pair, **options)
        yield from questions.batch.answer_pairs(self._workspace, ask, listed, executor, scheduler)

    def report(self, *topics: str, **options: Any) -> Report:
        """A report on one question of `chains`. `.save(path)` writes it as HTML.

        Args:
            *topics, **options: Those of `chains`.

        Example:
            >>> graph.report("Coffee", "French Revolution", k=1).options
            {'k': 1, 'max_hops': 5, 'method': 'best'}
        """
        return self.report_on([topics], **options)

    def report_on(
        self, listed: Iterable[reports.Question], *, title: str | None = None, **options: Any
    ) -> Report:
        """A report on several questions, with numbered citations. `.save(path)` writes it as HTML.

        Args:
            listed: A text is a question for `ask`, and a tuple holds topics for `chains`. A dict
                has a `command` (chains, ask, between or discover) and that method's arguments.
            title: Default: the question, if there is only one.
            **options: For each of the questions that has them.

        Example:
            >>> report = graph.report_on([("Silk", "Tea"), "Who was Ada Lovelace?"], k=1)
            >>> [section.heading for section in report.sections]
            ['How are Silk and Tea connected?', 'Who was Ada Lovelace?']
        """
        asked = reports.parsed(listed, options)
        found = reports.sections(asked, lambda q: q.command.ask(self, q.values), self.name_of)
        chosen = [as_names(section.options.get("sources")) for section in found]
        used = (
            s for s in self.sources().sources if any(s.name in own or not own for own in chosen)
        )
        title = title or ("Connections and their evidence" if found[1:] else found[0].heading)
        return Report(title, found, tuple(used), datetime.now(UTC))

    @question("profiles", "insomnia zinc --kernel hybrid")
    def profiles(
        self,
        *topics: Annotated[str, Option(limits=(1, 1_000_000))],
        top: Annotated[int, Option(limits=_TOP_LIMITS)] = _TOP,
        kernel: Annotated[str | None, Option(choices=_KERNELS)] = None,
        executor: "Executor | None" = None,
        scheduler: _Scheduler = None,
        sources: Names = None,
    ) -> Profiles:
        """Show each topic's semantic profile: the concepts that occur beside it in documents.

        Args:
            *topics: Terms or phrases of the documents.
            top: How many concepts of each type.
            kernel: What enriches the profiles. It runs as one task for each semantic type.
            executor, scheduler: As for `load_wiki`.
            sources: Answer from this source only.

        Example:
            >>> graph.profiles("Tobias Quill").profiles[0].concepts[0].score
            1.0
        """
        return self._ask(questions.profiles.profiles, locals())

    # Discovery and relatedness

    @question("between", "topic=sleep topic=diet --before 2010")
    def between(
        self,
        a: str,
        b: str,
        *,
        k: _LinkCount = 50,
        method: Annotated[str, Option(choices=("best", "srinivasan"))] = "best",
        types: Names = None,
        before: str | None = None,
        after: str | None = None,
        window: _Window = None,
        sources: Names = None,
    ) -> Links:
        """Rank the concepts that link two topics in one step, with the evidence of both sides.

        Args:
            a: A name, a phrase, or a literature: COLUMN=VALUE, a source or a file.
            b: Another one.
            k: How many concepts.
            method: How concepts are ranked.
            types: List only this type and its subtypes.
            before: Use only documents from before this date, such as 1988 or 1988-03.
            after: Use only documents from after this date.
            window: What two concepts must share. Default: a sentence.
            sources: Answer from this source only.

        Example:
            >>> graph.between("Coffee", "French Revolution", sources="sample").concepts[0].name
            'Coffeehouse'
        """
        return self._ask(questions.discovery.between, locals())

    @question("discover", "insomnia --type Drug")
    def discover(
        self,
        topic: str,
        *,
        k: _LinkCount = 20,
        to: str | None = None,
        types: Names = None,
        before: str | None = None,
        after: str | None = None,
        window: _Window = None,
        sources: Names = None,
    ) -> Discoveries:
        """List what a topic rarely or never meets, but is strongly linked to through others.

        Args:
            topic: A name, a phrase, or a literature: COLUMN=VALUE, a source or a file.
            to: List only this concept, with all the links that lead to it.
            window: What two concepts must share. By default links are shared sentences, and a
                concept counts as met if it shares a document.
            k, types, before, after, sources: As for `between`.

        Example:
            >>> graph.discover("Malaria", k=1, sources="sample").concepts[0].direct
            0
        """
        return self._ask(questions.discovery.discover, locals())

    @question("related", "Jazz Piano --weight 2 --weight 1")
    def related(
        self,
        *topics: Annotated[str, Option(limits=(1, 10_000))],
        k: _ConceptCount = 10,
        weights: Annotated[
            Sequence[float] | Mapping[str, float] | None, Option(type=float, many=True)
        ] = None,
        types: Names = None,
        directed: bool = False,
        damping: Annotated[float, Option(limits=_DAMPING_LIMITS)] = 0.85,
        plain: bool = False,
        sources: Names = None,
    ) -> RelatedConcepts:
        """List the concepts nearest to some topics, by Personalized PageRank corrected for hubs.

        `weights` can also be a dict by topic.

        Args:
            *topics: One or more names or keys.
            k: How many concepts.
            weights: One for each topic, in their order.
            types: List only this type. The walk still crosses others.
            directed: Follow facts only the way they point.
            damping: A lower value stays closer to the topics.
            plain: Textbook PageRank: the links as they were loaded, and no correction.
            sources: Answer from this source only.

        Example:
            >>> len(graph.related("Coffee", "Tea", k=3, weights=[2, 1]).concepts)
            3
        """
        return self._ask(questions.related.related, locals())

    @question("relatedness", 'coffee "French Revolution"')
    def relatedness(
        self,
        a: str,
        b: str,
        *,
        method: Annotated[str, Option(choices=_MEASURES)] = "best",
        clean: Annotated[bool, Option(methods=_CLEANED)] = True,
        k: Annotated[int, Option(limits=(0, 10_000))] = 5,
        sources: Names = None,
    ) -> RelatednessScore:
        """Score how related two words, phrases or concepts are, from 0 to 1.

        The first source that knows both gives the score: wikis before others, larger ones first.
        If none does, the score is None.

        Args:
            a: A word, phrase, name or key.
            b: Another one.
            method: The measure.
            clean: Apply Yan's cleaning rules to the ESA vectors.
            k: How many concepts explain the score.
            sources: Answer from this source only.

        Example:
            >>> 0 < graph.relatedness("coffee", "tea").score < 1
            True
        """
        return self._ask(questions.relatedness.relatedness, locals())

    def relatedness_of_pairs(
        self,
        pairs: Pairs,
        *,
        executor: "Executor | None" = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[RelatednessScore]:
        """`relatedness` for each pair, in order. A long list is shared among local cores.

        Args:
            pairs, executor, scheduler: As for `chains_of_pairs`.
            **options: Those of `relatedness`.

        Example:
            >>> [answer.source for answer in graph.relatedness_of_pairs([("coffee", "tea")])]
            ['sample']
        """
        options = reusable(options)
        snapshot = self._workspace.snapshot(as_names(options.get("sources")))
        is_known = partial(questions.relatedness.is_known, snapshot, "esa")
        listed = questions.batch.as_pairs(pairs, is_known)
        ask = partial(_relatedness_of_pair, **options)
        yield from questions.batch.answer_pairs(self._workspace, ask, listed, executor, scheduler)

    # Classification

    @question("classify", "papers --csv > labels.csv", queue="labels")
    def classify(
        self,
        source: str,
        *,
        text: str | None = None,
        links: Names = None,
        k: Annotated[int, Option(limits=(1, 1_000), served_most=20)] = 3,
        method: _Classifier = "best",
        write: Annotated[bool | str, Option(name="property")] = False,
        labels_from: str | None = None,
        labels: Names = None,
        types: Names = None,
        meta_paths: Names = None,
        skip_relations: Names = None,
        yes: Annotated[bool, Option(is_local=True)] = False,
    ) -> Classification:
        """Label the unlabelled vertices, or a new one, and say why.

        Args:
            source: The source's name.
            text: Label a new vertex with this text.
            links: A new vertex's link: a vertex's name or id, or RELATION=NAME.
            k: How many labels to rank.
            method: The classifier.
            write: Store the labels in the graph, as `predicted_labels` or under the name given.
                It overwrites only earlier predictions.
            labels_from: The property or relation that holds the labels. Default: a network's
                labels, a wiki's categories.
            labels: Count only this label.
            types: Take the vertices of this type.
            meta_paths: Such as paper-author-paper.
            skip_relations: Leave this relation out.
            yes: Agree to store the labels on the nodes of an attached graph.

        Example:
            >>> graph.classify("people", text="Astronomer and physicist").predictions[0].labels
            ('science',)
        """
        arguments = {name: value for name, value in locals().items() if name != "yes"}
        if not arguments.pop("write"):
            return self._ask(questions.classify.classify, arguments)
        if text is not None or links:
            raise InputError("A new vertex is not in the graph, so its labels cannot be written.")
        name = ingest.predictions.checked_property(self._workspace, source, write, labels_from, yes)
        found = self._ask(questions.classify.classify, arguments)
        return ingest.predictions.store(self._workspace, source, found, name)

    @question("evaluate", "papers --method prncc", queue="labels")
    def evaluate(
        self,
        source: str,
        *,
        method: _Classifier = "best",
        folds: Annotated[int, Option(limits=(2, 100), served_most=10)] = 10,
        splits: Annotated[
            StrPath | Mapping[str, Iterable[object]] | None, Option(type=Path)
        ] = None,
        split: Annotated[str | None, Option(is_local=True)] = None,
        seed: Annotated[int, Option(limits=(0, 2**32))] = 0,
        labels_from: str | None = None,
        labels: Names = None,
        types: Names = None,
        meta_paths: Names = None,
        skip_relations: Names = None,
    ) -> Evaluation:
        """Measure how well the known labels can be predicted, by stratified cross-validation.

        `splits` can also be a dict from `train`, `val` and `test` to ids. `val` sets the contexts'
        weights and trains nothing.

        Args:
            folds: How many folds.
            splits: A table with the columns split, id and role, to use instead of folds.
            split: Which of its splits.
            seed: Draws the folds.
            source, method, labels_from, labels, types, meta_paths, skip_relations: As for
                `classify`.

        Example:
            >>> graph.evaluate("people", folds=3).micro_f1 > 0.5
            True
        """
        return self._ask(questions.classification.evaluate, locals())

    @question("cluster", "papers -k 7", queue="labels")
    def cluster(
        self,
        source: str,
        *,
        k: _ClusterCount = 10,
        method: Annotated[str, Option(choices=("kmeans", "agglomerative"))] = "kmeans",
        labels_from: str | None = None,
        labels: Names = None,
        types: Names = None,
        meta_paths: Names = None,
        skip_relations: Names = None,
    ) -> Clustering:
        """Group the vertices by their texts and links. Each cluster is named by its keywords.

        Args:
            k: The most clusters.
            method: How to cluster.
            source, labels_from, labels, types, meta_paths, skip_relations: As for `classify`.

        Example:
            >>> len(graph.cluster("people", k=3).clusters)
            3
        """
        return self._ask(questions.classification.cluster, locals())

    @question("map", "papers -o papers.svg", queue="labels")
    def map(
        self,
        source: str,
        *,
        colour: Annotated[str | None, Option(choices=("label", "cluster"))] = None,
        k: _ClusterCount = 10,
        limit: Annotated[int, Option(limits=(1, 20_000), served_most=5_000)] = 2_000,
        labels_from: str | None = None,
        labels: Names = None,
        types: Names = None,
        meta_paths: Names = None,
        skip_relations: Names = None,
    ) -> VertexMap:
        """Draw the vertices in a plane, similar ones together.

        Args:
            colour: What the groups are. Default: labels, if there are any.
            k: The most clusters.
            limit: The most points.
            source, labels_from, labels, types, meta_paths, skip_relations: As for `classify`.

        Example:
            >>> graph.map("people").to_svg().startswith("<svg")
            True
        """
        return self._ask(questions.classification.draw, locals())

    @question("meta-paths", "papers --type author", queue="labels")
    def meta_paths(
        self,
        source: str,
        *,
        labels_from: str | None = None,
        labels: Names = None,
        types: Names = None,
        meta_paths: Names = None,
        skip_relations: Names = None,
    ) -> MetaPathReport:
        """List the given or proposed meta-paths, with the connected components of each.

        Args:
            source, labels_from, labels, types, meta_paths, skip_relations: As for `classify`.

        Example:
            >>> graph.meta_paths("people").type
            'Person'
        """
        return self._ask(questions.classification.meta_paths, locals())

    def label_origins(self, source: str) -> list[str]:
        """What `labels_from` can be, the usual one first.

        Args:
            source: The source's name.

        Example:
            >>> graph.label_origins("sample")[0]
            'IN_CATEGORY'
        """
        return self._ask(questions.classification.origins, locals())

    @checked
    def classification_task(
        self,
        source: str,
        *,
        labels_from: str | None = None,
        labels: Names = None,
        types: Names = None,
        meta_paths: Names = None,
        skip_relations: Names = None,
    ) -> "Task":
        """The `contexts`, `examples` and `classes`, for use with scikit-learn.

        Args:
            source, labels_from, labels, types, meta_paths, skip_relations: As for `classify`.

        Example:
            >>> "science" in graph.classification_task("people").classes
            True
        """
        return self._ask(questions.classification.task, locals())

    # Ontologies

    @question("ontology/search", '"a hot pizza with peppers"')
    def search_ontology(
        self,
        *queries: Annotated[str, Option(name="text")],
        k: Annotated[int, Option(limits=(1, 1_000))] = 10,
        method: Annotated[
            str, Option(choices=("best", "baseline", "concepts", "triples"))
        ] = "best",
        treatment: Annotated[str, Option(choices=("direct", "documents", "centroid"))] = "direct",
        ground: str | None = None,
        embeddings: bool = False,
        damping: Annotated[float | None, Option(limits=_DAMPING_LIMITS, methods=_WALKS)] = None,
        sources: Names = None,
    ) -> OntologyMatches:
        """Rank an ontology's classes, relations and domain-relation-range triples for a text.

        Args:
            *queries: Keywords, a question or a paragraph. Several make one set.
            k: How many of each kind.
            method: How they are ranked.
            treatment: What stands for a query: its own words, the documents that it finds, or
                their mean.
            ground: The wiki or corpus whose text is used too, or none. Default: one in the
                ontology's language that has the words of three quarters of its terms, if any.
            embeddings: Also use a pretrained English sentence model.
            damping: A higher value follows the ontology's structure further.
            sources: Search this ontology only.

        Example:
            >>> graph.search_ontology("a drug against fever").classes[0].name
            'Drug'
        """
        return self._run(questions.ontology.search, locals())

    def search_ontology_for_each(
        self, queries: StrPath | Iterable[str], **options: Any
    ) -> Iterator[OntologyMatches]:
        """`search_ontology` for each text by itself.

        Args:
            queries: A list of texts, or a file with one on each line.
            **options: Those of `search_ontology`.

        Example:
            >>> answers = graph.search_ontology_for_each(["drug", "insect"], k=1)
            >>> [answer.classes[0].name for answer in answers]
            ['Drug', 'Insect']
        """
        listed, options = questions.batch.as_queries(queries), reusable(options)
        return (self.search_ontology(query, **options) for query in listed)

    @question("ontology/classes", "--below Pizza")
    def class_tree(self, below: str | None = None, *, source: str | None = None) -> ClassTree:
        """List an ontology's top classes, or those directly below one.

        Args:
            below: A class's IRI or name.
            source: The ontology. It can be left out if there is only one.

        Example:
            >>> [branch.name for branch in graph.class_tree("Remedy").classes]
            ['Drug', 'Nutrient']
        """
        return self._run(questions.class_tree.class_tree, locals())

    @checked
    def annotate(
        self,
        name: str,
        *,
        classes: Names = None,
        triples: Iterable[Sequence[str]] = (),
        description: str = "",
        iri: str | None = None,
        source: str | None = None,
        save: bool = True,
        replace: bool = False,
        edit: str | None = None,
    ) -> Annotation:
        """Describe a resource by an ontology's classes and triples.

        Args:
            name: The resource's name.
            classes: IRIs or names of classes.
            triples: For each, the IRIs of a domain, a relation and a range that go together.
            description: Free text.
            iri: The resource's IRI. Default: made from its name.
            source: The ontology. It can be left out if there is only one.
            save: Store the annotation. If the ontology already says something else of the
                resource, that raises `ConflictError`.
            replace: Overwrite that other annotation instead.
            edit: The IRI of a saved annotation to change. It keeps that IRI unless `iri` gives
                another, and may keep classes and triples that have left the ontology.

        Example:
            >>> graph.annotate("Willow bark", classes="Remedy").iri
            'urn:clew:resource:Willow%20bark'
        """
        return self._run(ingest.annotations.annotate, locals())

    @question("ontology/annotations")
    def annotations(self, source: str | None = None, iri: str | None = None) -> Annotations:
        """List the saved annotations.

        Args:
            source: Only those by this ontology.
            iri: Only those of this resource.

        Example:
            >>> [annotation.name for annotation in graph.annotations().annotations]
            ['Willow bark']
        """
        return ingest.annotations.listed(self._workspace, source, iri)

    def outdated_parts(self, annotation: Annotation) -> list[Term | TermTriple]:
        """Its classes and triples that the ontology no longer has: all, if that was dropped.

        Args:
            annotation: One from `annotate` or `annotations`.

        Example:
            >>> graph.outdated_parts(graph.annotations().annotations[0])
            []
        """
        return ingest.annotations.outdated_parts(self._workspace, annotation)

    def annotations_to_turtle(self, *annotations: Annotation) -> str:
        """Classes become `dcterms:subject`, and triples `rdf:Statement`s that it references.

        Args:
            *annotations: Some from `annotate` or `annotations`.

        Example:
            >>> "dcterms:subject" in graph.annotations_to_turtle(*graph.annotations().annotations)
            True
        """
        return ingest.annotations.to_turtle(annotations)

    def remove_annotation(self, source: str, iri: str) -> None:
        """Delete a saved annotation.

        Args:
            source: Its ontology.
            iri: Its resource.

        Example:
            >>> graph.remove_annotation("remedies", "urn:clew:resource:Willow%20bark")
        """
        ingest.annotations.remove(self._workspace, source, iri)

    # RDF

    def triples(self, source: str | None = None) -> Iterator[Triple]:
        """Stream an RDF source's triples as the graph holds them now.

        Args:
            source: It can be left out if there is only one.

        Example:
            >>> sum(triple.predicate.endswith("#inverseOf") for triple in graph.triples())
            4
        """
        return questions.export.triples(self._workspace, source)

    def to_rdflib(self, source: str | None = None) -> "rdflib.Graph":
        """An RDF source as an rdflib `Graph`, or a `Dataset` if it has named graphs.

        Args:
            source: It can be left out if there is only one.

        Example:
            >>> graph.to_rdflib().query("ASK { ?class a owl:Class }").askAnswer
            True
        """
        return self._run(questions.export.to_rdflib, locals())

    @command("export/rdf", "pizza -o pizza.ttl")
    def export_rdf(
        self, source: str | None, output: StrPath | IO[bytes], *, format: str | None = None
    ) -> str:
        """Write a source's triples as the graph holds them now.

        It returns the format's name.

        Args:
            source: An RDF source's name.
            output: A path or a binary file.
            format: turtle, trig, ntriples, nquads, rdfxml or jsonld. Default: from the file name,
                else Turtle, or TriG if the source has named graphs.

        Example:
            >>> graph.export_rdf("remedies", "remedies.nt")
            'ntriples'
        """
        return self._run(questions.export.export_rdf, locals())

    # Documents and verdicts

    @question("document", "pubmed:document/3075738")
    def document(self, key: str) -> DocumentText:
        """Show a stored document with all its sentences.

        Args:
            key: That of a document, or of one of its sentences as evidence carries it.

        Example:
            >>> hop = graph.chains("Edith Marlow", "Tobias Quill").chains[0].hops[0]
            >>> graph.document(hop.evidence[0].sentence).source
            'letters'
        """
        return questions.document.document(self._workspace.database, key)

    @command("correct", 'same "Mark Twain" "Samuel Clemens"')
    def correct(
        self,
        *,
        same: Names = None,
        different: Names = None,
        ignore: Names = None,
        wrong: Names = None,
        forget: Names = None,
        source: str | None = None,
        yes: bool = False,
    ) -> CorrectionReport:
        """Correct the terms of documents, mark a hop as wrong, or list the corrections.

        Corrections outlast every load.

        Args:
            same: Names that become one term, called by the first.
            different: Names that stay apart.
            ignore: Names that are no terms.
            wrong: The two ends of a hop, in any kind of source. See `mark_wrong`.
            forget: Drop the corrections and wrong hops that have these names. The two ends of a
                wrong hop mean that hop alone.
            source: Needed for terms if several hold documents.
            yes: As for `load_wiki`.

        Example:
            >>> graph.correct(ignore="warehouse").ignore
            ['warehouse']
        """
        return self._run(ingest.correcting.correct, locals())

    @question("suggestions", "-k 50")
    def suggestions(
        self,
        *,
        k: Annotated[int, Option(limits=(1, 10_000), served_most=200)] = 20,
        sources: Names = None,
    ) -> Suggestions:
        """List the terms of documents that may be one, the most consequential first.

        Give a suggestion's `names` to `correct`, as `same` or as `different`.

        Args:
            k: How many.
            sources: Those of this source only.

        Example:
            >>> graph.suggestions(sources="letters").total
            0
        """
        return self._ask(questions.suggestions.suggestions, locals())

    @question("verdicts", "--topic Malaria")
    def verdicts(self, topics: Names = None, *, sources: Names = None) -> VerdictList:
        """List what you have marked as the same, different, ignored or wrong.

        Args:
            topics: Only those on this concept. Your joins in bulk are listed only then.
            sources: Only those that bear on this source.

        Example:
            >>> print(*graph.verdicts().verdicts)
            warehouse is ignored in letters
        """
        return self._run(questions.verdicts.verdicts, locals())

    def take_back(self, verdict: Verdict) -> MarkReport:
        """Take back one verdict, and no other.

        Args:
            verdict: One from `verdicts`.

        Example:
            >>> report = graph.take_back(graph.verdicts("warehouse").verdicts[0])
            >>> graph.verdicts().verdicts
            ()
        """
        return self._run(ingest.verdicts.take_back, locals())

    def mark_same(self, a: str, b: str, *, yes: bool = False) -> MarkReport:
        """Join two concepts. Chains then pass from one to the other without spending a hop.

        It replaces a verdict on the same two. If others contradict it, it raises `ConflictError`.

        Args:
            a, b: Names or keys.
            yes: As for `load_wiki`.

        Example:
            >>> report = graph.mark_same("sample:Tea", "sample:Coffee")
            >>> graph.chains("sample:Tea", "sample:Coffee").chains[0].hops[0].crossing
            True
        """
        return ingest.marks.mark(self._workspace, a, b, is_same=True, yes=yes)

    def mark_different(self, a: str, b: str, *, yes: bool = False) -> MarkReport:
        """Part two concepts, and keep `align` from joining them again, even through a third.

        It replaces a verdict on the same two. If others contradict it, it raises `ConflictError`.

        Args:
            a, b: Names or keys.
            yes: As for `load_wiki`.

        Example:
            >>> report = graph.mark_different("sample:Tea", "sample:Coffee")
            >>> graph.concept("sample:Tea").different[0].name
            'Coffee'
        """
        return ingest.marks.mark(self._workspace, a, b, is_same=False, yes=yes)

    def mark_wrong(
        self, a: str, b: str, *, source: str | None = None, yes: bool = False
    ) -> list[WrongHop]:
        """Rule out the hop between two concepts, either way, and between those that are the same.

        Where the names are in several sources, the hop is marked in each that has it.

        Args:
            a, b: Names or keys.
            source: Look for the names in this source only.
            yes: As for `load_wiki`.

        Example:
            >>> print(*graph.mark_wrong("Coffee", "Coffeehouse"))
            Coffee – Coffeehouse
        """
        return self._run(ingest.wrong_hops.mark, locals())

    def wrong_hops(self, source: str | None = None) -> list[WrongHop]:
        """List the hops that are marked as wrong.

        Args:
            source: Only those that hold for a concept of this source.

        Example:
            >>> [hop.b.key for hop in graph.wrong_hops()]
            ['sample:Coffeehouse']
        """
        return self._run(ingest.wrong_hops.listed, locals())

    def ignore(self, concept: str, *, yes: bool = False) -> None:
        """Keep a concept, and what is the same, out of chains. It can still be a topic.

        Args:
            concept: A name or key.
            yes: As for `load_wiki`.

        Example:
            >>> graph.ignore("sample:Tea")
            >>> graph.concept("sample:Tea").ignored
            True
        """
        ingest.marks.ignore(self._workspace, concept, yes)

    def unmark(self, a: str, b: str | None = None) -> MarkReport:
        """Take back `ignore` for one concept and what is the same, or every verdict on two.

        Args:
            a, b: Names or keys. A concept that has left its source is named by its key.

        Example:
            >>> report = graph.unmark("sample:Tea")
            >>> graph.concept("sample:Tea").ignored
            False
        """
        return ingest.marks.unmark(self._workspace, a, b)

    def index(self, source: str) -> "SourceIndex":
        """A source's concepts and facts as arrays, for methods of your own.

        Args:
            source: The source's name.

        Example:
            >>> len(graph.index("people").structure.concepts)
            40
        """
        return self._workspace.snapshot([source]).indexes[0]

    # Cypher

    @question("cypher", '"MATCH (a:Article) RETURN count(a)"', queue="Cypher")
    def cypher(
        self,
        query: str,
        parameters: Annotated[Mapping[str, Any] | None, Option(type=dict)] = None,
        *,
        write: Annotated[bool, Option(is_local=True)] = False,
        max_rows: Annotated[int, Option(limits=(1, 100_000_000), served_most=10_000)] = 1_000,
        timeout: Annotated[
            float | None, Option(limits=(0.001, 1_000_000), served_most=DEFAULT_SECONDS)
        ] = None,
        source: str | None = None,
    ) -> QueryResult:
        """Run a Cypher query. By default it can only read the graph.

        Args:
            query: One statement.
            parameters: The query's parameters.
            write: Let the query write and call any procedure.
            max_rows: The most rows to return.
            timeout: Seconds. Default: 30, and no limit for a query that may write.
            source: Run it in this source's database. An attached graph can have its own.

        Example:
            >>> graph.cypher("MATCH (a:Article {name: $name}) RETURN a.key", {"name": "Tea"}).rows
            [['sample:Tea']]
        """
        return self._run(questions.console.cypher, locals())

    def query(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        frame: bool = False,
        max_rows: int = 1_000_000,
        **options: Any,
    ) -> Any:
        """All rows of `cypher`, as a list of dicts.

        Args:
            frame: Return a pandas data frame instead.
            max_rows: With more rows than this, it raises `QueryError`.
            query, parameters, **options: Those of `cypher`.

        Example:
            >>> graph.query("MATCH (d:Document) RETURN count(d) AS documents")
            [{'documents': 10}]
        """
        result = self.cypher(query, parameters, max_rows=max_rows, **options)
        if result.truncated:
            most = counted(max_rows, "row")
            raise QueryError(f"The query has over {most}. Narrow it, or raise max_rows.")
        if frame:
            return result.to_pandas()
        # As plain dicts, without what `GraphValue` adds for the pages.
        rows = msgspec.to_builtins(result.rows)
        return [dict(zip(result.columns, row, strict=True)) for row in rows]

    @question("cypher/saved")
    def saved_queries(self) -> SavedQueries:
        """List the example queries, with parameters that are taken from your data.

        Example:
            >>> all(saved.title for saved in graph.saved_queries().queries)
            True
        """
        return questions.console.saved_queries(self._workspace)

    def saved_query(self, name: str) -> SavedQuery:
        """One of `saved_queries`.

        Args:
            name: Its name.

        Example:
            >>> saved = graph.saved_query(graph.saved_queries().queries[0].name)
            >>> graph.cypher(saved.query, saved.parameters).truncated
            False
        """
        saved = {query.name: query for query in self.saved_queries().queries}
        check_choice("saved query", name, saved)
        return saved[name]

    def as_cypher(self, answer: ChainAnswer) -> tuple[str, dict[str, Any]]:
        """A query, and its parameters, for the relationships and sentences behind some chains.

        For the hops of a graph that is attached from another database, run it with that `source`.

        Args:
            answer: What `chains` returned.

        Example:
            >>> answer = graph.chains("Coffee", "French Revolution", k=1, sources="sample")
            >>> len(graph.query(*graph.as_cypher(answer)))
            2
        """
        return questions.console.as_cypher(self._workspace, answer)

    @question("cypher/schema")
    def schema(self, source: str | None = None) -> Schema:
        """List the commonest labels with their properties, and the commonest relationship types.

        Args:
            source: Those of this source's database. An attached graph can have its own.

        Example:
            >>> "LINKS_TO" in graph.schema().relationships
            True
        """
        return questions.console.schema(self._workspace, source)

    def holds_other_data(self) -> bool:
        """Whether the database has nodes without the label `Clew`, which `cypher` reads too.

        Example:
            >>> graph.holds_other_data()
            False
        """
        return questions.console.holds_other_data(self._workspace.database)

    def py2neo(self) -> Any:
        """A connected `py2neo.Graph`. Unlike `cypher`, it can write without being asked twice.

        Example:
            >>> graph.py2neo().evaluate("MATCH (d:Document) RETURN count(d)")
            10
        """
        return self._workspace.database.py2neo()

    def warm_up(self) -> None:
        """Ask a first question, so that the next finds the indexes and compiled code ready.

        Example:
            >>> graph.warm_up()
        """
        if keys := questions.console.any_link(self._workspace):
            self.find(keys[0])
            self.chains(*keys)

    @property
    def uploads_folder(self) -> Path:
        """Where the web app keeps uploaded files."""
        return uploads_folder(self.home)

    def _ask(self, answer: Callable[..., Answer], arguments: Mapping[str, Any]) -> Answer:
        """Pass on a method's arguments by name, with a snapshot instead of the sources."""
        options = {name: value for name, value in arguments.items() if name != "self"}
        sources = options.pop("sources") if "sources" in options else [options.pop("source")]
        return answer(self._workspace.snapshot(sources), **options)

    def _run(self, work: Callable[..., Answer], arguments: Mapping[str, Any]) -> Answer:
        """Pass on a method's arguments by name, after the workspace."""
        return work(self._workspace, **{n: value for n, value in arguments.items() if n != "self"})


def _is_given(value: object) -> bool:
    return value is not None and value is not False


def open_graph(
    home: StrPath | None = None,
    *,
    driver: "neo4j.Driver | None" = None,
    database: str | None = None,
    private: bool = False,
) -> Graph:
    """Open the store that NEO4J_URI names, or else the home's private one.

    Nothing connects or starts until the first call.

    Args:
        home: The folder for the private database and the indexes. Default: CLEW_HOME.
        driver: Use this connection of your own instead. It stays open.
        database: The database that the driver is to use.
        private: Ignore NEO4J_URI.

    Example:
        >>> with clew.open("investigation") as graph:
        ...     graph.home.name
        'investigation'
    """
    # It imports the driver, which `clew --help` does not need.
    from clew.index.workspace import Workspace

    return Graph(Workspace.open(home_folder(home), driver, database, private))


def _chains_of_pair(
    workspace: "Workspace", pair: tuple[str, str], **options: Any
) -> ChainAnswer | FailedPair:
    try:
        return Graph(workspace).chains(*pair, **options)
    except TopicError as error:
        return FailedPair(pair, error.to_dict()["error"])


def _relatedness_of_pair(
    workspace: "Workspace", pair: tuple[str, str], **options: Any
) -> RelatednessScore:
    return Graph(workspace).relatedness(*pair, **options)
