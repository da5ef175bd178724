"""Tables and JSON with a document in each row, and exports of bibliographic databases."""

import gzip
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.errors import InputError
from clew.loaders.text.folder import list_files, read_documents
from clew.loaders.text.rows.dates import date_reader
from clew.reading import FileLog
from tests.documents import write_folder

LEASE = "The lease was signed by Tomas Verne for Halden Freight."
AUDIT = "The audit of Halden Freight is led by Rosa Quill."


@pytest.fixture
def read(tmp_path):
    """The documents of a file, and the report of each of its tables."""

    def read_(name, content=None):
        write_folder(tmp_path, {} if content is None else {name: content})
        logs = [FileLog(name)]
        documents = read_documents(list_files([tmp_path / name])[0], logs=logs)
        return documents, *(log.report() for log in logs)

    return read_


def texts(document):
    return [passage.text for passage in document.passages]


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("title", "article"),
        ("title", "description"),
        ("subject", "email_body"),
        ("Titel", "Bericht"),
    ],
)
def test_the_body_is_read_whatever_its_column_is_called(read, title, body):
    others = '"Marsh, Ida; van der Pike, Owen","shipping, port dues, labour law",local news,x.org/a'
    table = f"{title},{body},by,tags,desk,page\nLease,{LEASE},{others}\nAudit,{AUDIT},{others}\n"
    documents, report = read("news.csv", table)
    assert list(map(texts, documents)) == [["Lease", LEASE], ["Audit", AUDIT]]
    assert report.columns == {"title": (title,), "text": (body,)}
    assert documents[0].columns.keys() - {title} == {"by", "tags", "desk", "page"}


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        (f"Export of 3 March\n\nno,question,answer\n1,{LEASE},{AUDIT}\n", ("question", "answer")),
        (f"no,text,remark\n1,{LEASE},{AUDIT}\n", ("text",)),
        (f"no,text,remark\n1,,{AUDIT}\n", ("text", "remark")),
        (f"no,content,remark\n1,news,{AUDIT}\n", ("content", "remark")),
        (f"no,via,remark\n1,mail,{LEASE}\n2,text,{AUDIT}\n", ("remark",)),
        (f"no,Sachverhalt\n1,{LEASE.upper()}\n", ("Sachverhalt",)),
        (
            f"no,Tell us of your time with the firm\n1,{LEASE}\n",
            ("Tell us of your time with the firm",),
        ),
        ("编号,正文\n1,港口使用软件管理船只。\n", ("正文",)),
    ],
)
def test_prose_is_looked_for_unless_a_usual_column_has_text(read, table, columns):
    assert read("a.csv", table)[1].columns["text"] == columns


def test_a_first_row_of_prose_is_no_header(read):
    documents, _ = read("a.csv", f"{LEASE}\n{AUDIT}\n")
    assert list(map(texts, documents)) == [[LEASE], [AUDIT]]


FRAME = pd.DataFrame(
    {
        "title": ["Lease", "Audit"],
        "date": pd.to_datetime(["2021-03-04", "1968-12-25"]),
        "story": [LEASE, AUDIT],
    }
)
ORIENTS = ("columns", "index", "records", "split", "table")
WRITERS = {
    "index.csv": lambda path: FRAME.to_csv(path),
    "german.csv": lambda path: FRAME.to_csv(path, sep=";", date_format="%d.%m.%Y", index=False),
    "us.tsv": lambda path: FRAME.to_csv(path, sep="\t", date_format="%m/%d/%Y", encoding="utf-16"),
    "book.xlsx": lambda path: FRAME.to_excel(path),
    "lines.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "list.jsonl": lambda path: FRAME.to_json(path, orient="records", indent=2),
    "lines.json": lambda path: FRAME.to_json(path, orient="records", lines=True, date_unit="ns"),
    **{f"{own}.json": lambda path: FRAME.to_json(path, orient=path.stem) for own in ORIENTS},
}


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("name", WRITERS)
def test_what_pandas_writes(read, tmp_path, name):
    WRITERS[name](tmp_path / name)
    assert [(d.date, texts(d)) for d in read(name)[0]] == [
        ("2021-03-04", ["Lease", LEASE]),
        ("1968-12-25", ["Audit", AUDIT]),
    ]


@pytest.mark.parametrize(
    "content",
    [
        {"title": "Lease", "text": LEASE, "authors": [{"name": "Ida"}]},
        {"title": "Lease", "description": LEASE, "authors": [{"name": "Ida"}]},
        {"message": "ok", "data": [{"title": "Lease", "text": LEASE}]},
        {"status": "ok", "articles": [{"title": "Lease", "description": LEASE}]},
    ],
)
def test_one_object_or_a_list_within_one(read, content):
    (document,), _ = read("a.json", json.dumps(content, indent=2))
    assert texts(document) == ["Lease", LEASE]


def test_each_sheet_is_reported(read, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"a": [1], "b": [2]}).to_excel(book, sheet_name="Sums")
        FRAME.to_excel(book, sheet_name="News", startrow=2)
    documents, sums, news = read("book.xlsx")
    assert (len(documents), news.file, news.read_as) == (2, "book.xlsx, sheet News", "2 documents")
    assert (sums.read_as, "no column that holds text" in sums.skipped[0]) == ("left out", True)


@pytest.mark.parametrize(
    ("name", "content", "skipped"),
    [
        (
            "a.csv",
            "id,text\n1,Zinc.\n2,Tin, lead\n3,\n4,Iron.\n",
            ["line 3: 3 cells", "line 4: it has no"],
        ),
        (
            "a.jsonl",
            '{"text": "Zinc."}\n{"text": \n7\n{"text": "Iron."}',
            ["line 2: this", "line 3: exp"],
        ),
    ],
)
def test_a_bad_row_costs_only_itself(read, name, content, skipped):
    documents, report = read(name, content)
    assert list(map(texts, documents)) == [["Zinc."], ["Iron."]]
    assert all(map(str.startswith, report.skipped, skipped))
    assert report.skipped_count == 2


def test_the_text_of_a_row_of_mail_can_quote(read):
    table = f'from,to,body\na@x.org,b@x.org,"Agreed.\n\n-----Original Message-----\n{LEASE}"\n'
    assert read("a.csv", table)[0][0].passages[-1] == (LEASE, None, "quoted")


@pytest.mark.parametrize(
    "column",
    [
        {"1614816000000": "2021-03-04", "86400000": "1970-01-02", "-86400000": "1969-12-31"},
        {"1614816000": "2021-03-04", "1614816000.5": "2021-03-04", "1.614816e+09": "2021-03-04"},
        {"44259": "2021-03-04", "44259,75": "2021-03-04", "1987": "1987", "": None},
        {"20210304": "2021-03-04", "202103": "2021-03", "20210304120000": "2021-03-04"},
        {"25032024": None, "240325": None, "2019.583": "2019"},
        {"44259": "2021-03-04", "99999999": None},
        {"1614816000": "2021-03-04", "1614816000000": "2021-03-04", "5356800000": "1970-03-04"},
        {"01.02.2024": "2024-02-01"},
        {"01/02/2024": "2024-02-01", "25/03/2024": "2024-03-25"},
        {"01/02/2024": "2024-01-02", "03/25/2024 10:00": "2024-03-25"},
        {"01/02/2024": "2024", "25/03/2024": "2024-03-25", "03/25/2024": "2024-03-25"},
    ],
)
def test_a_column_has_one_way_of_writing_dates(column):
    read_date = date_reader(column)
    assert {written: read_date(written) for written in column} == column


def test_dates_that_can_be_read_two_ways_are_reported(read):
    (document,), report = read("a.csv", "date,text\n01/02/2024,Zinc.\n")
    assert (document.date, "such as 01/02/2024" in report.skipped[0]) == ("2024", True)


@given(st.lists(st.text("0123456789-.,/e+", max_size=22)))
def test_any_number_is_a_date_or_none(column):
    assert all(date is None or date[:4].isdecimal() for date in map(date_reader(column), column))


TITLE, ABSTRACT = "Fish oil and viscosity", "Müller saw it fall by 5% in men & women."
EXPORTS = {
    "a.ris": f"TY  - JOUR\nAU  - Marsh, Ida\nTI  - {TITLE}\nPY  - 2019\nAB  - {ABSTRACT}\n"
    "DO  - 10.5555/one\nER  - \n",
    "unended.txt": "Provider: A library\r\n\r\nTY  - JOUR\r\nT1  - Fish oil and\r\n  viscosity\r\n"
    f"A1  - Marsh, Ida\r\nY1  - 2019///\r\nDA  - MAR 5\r\nN2  - {ABSTRACT}\r\n"
    "UR  - https://doi.org/10.5555/one",
    "savedrecs.txt": f"FN Clarivate Analytics\nVR 1.0\nPT J\nAU Marsh, Ida\nTI {TITLE}\n"
    f"AB {ABSTRACT}\nPY 2019\nDI 10.5555/one\nER\n\nEF",
    "bib.txt": f"% Saved\n@misc{{m, title={{{TITLE}}}, author={{Marsh, Ida}}, date={{2019}},"
    f" abstract={{{ABSTRACT}}}, url={{https://doi.org/10.5555/one}}}}",
    "a.enw": f"%0 Journal Article\n%T {TITLE}\n%A Marsh, Ida\n%X {ABSTRACT}\n"
    "%D 2019\n%R 10.5555/one",
    "a.bib": "@Article{marsh, Title = {Fish {oil} and\n viscosity}, author = {Marsh, Ida},"
    " year = 2019,"
    r" abstract = {M{\"u}ller saw it fall by 5% in men \& women.}, doi = {10.5555/one}}",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", EXPORTS)
def test_exports_of_literature(read, name, encoding):
    (paper,), _ = read(name, EXPORTS[name].encode(encoding))
    assert (paper.title, paper.id, paper.date) == (TITLE, "10.5555/one", "2019")
    assert (texts(paper), paper.url) == ([TITLE, ABSTRACT], "https://doi.org/10.5555/one")
    assert paper.columns == {"authors": ["Marsh, Ida"], "doi": "10.5555/one"}


def test_a_bad_record_costs_only_itself(read):
    papers, report = read(
        "a.bib", "@book{a, title={One}}\n@book{b, title={Open\n@book{a, title={Two}}"
    )
    assert ([paper.title for paper in papers], report.skipped[0][:7]) == (["One", "Two"], "line 2:")
    papers, report = read("a.ris", "TY  - JOUR\nAU  - Pike\nER  -\n" + EXPORTS["a.ris"] * 2)
    assert (len(papers), report.skipped[0][:9]) == (2, "record 1:")


PUBMED_XML = """<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>17</PMID><Article>
<Journal><JournalIssue><PubDate><Year>1987</Year><Month>Jan</Month><Day>5</Day></PubDate>
</JournalIssue><Title>Sleep</Title></Journal><ArticleTitle>Zinc in <i>sleep</i>.</ArticleTitle>
<Abstract><AbstractText>It helps.</AbstractText></Abstract>
<AuthorList><Author><LastName>Marsh</LastName><Initials>I</Initials></Author></AuthorList></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>3</PMID></CommentsCorrections>
</CommentsCorrectionsList><MeshHeadingList><MeshHeading><DescriptorName>Zinc</DescriptorName>
<QualifierName>blood</QualifierName></MeshHeading></MeshHeadingList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/one</ArticleId></ArticleIdList>
</PubmedData></PubmedArticle></PubmedArticleSet>"""


def test_the_two_formats_of_pubmed_agree(read):
    (first, second), _ = read(
        "a.txt",
        "PMID- 17\r\nDP  - 1987 Jan 5\r\nTI  - Zinc in\r\n      sleep.\r\nAB  - It helps.\r\n"
        "AU  - Marsh I\r\nJT  - Sleep\r\nAID - S01 [pii]\r\nAID - 10.5555/one [doi]\r\n"
        "MH  - *Zinc/blood\r\n\r\nPMID- 18\r\nTI  - Other.\r\n",
    )
    assert (first.id, first.date, second.id) == ("17", "1987-01-05", "18")
    assert (texts(first), first.headings) == (["Zinc in sleep.", "It helps."], ["Zinc"])
    assert (first.url[-4:], first.columns["doi"]) == ("/17/", "10.5555/one")
    assert read("a.xml.gz", gzip.compress(PUBMED_XML.encode()))[0] == [first]
    with pytest.raises(InputError, match=r"cut\.xml is not well-formed.*line"):
        read("cut.xml", PUBMED_XML[:-40])


def test_no_list_and_no_sparse_column_goes_unseen(read):
    content = {"train": [{"text": LEASE}], "labels": [{"id": 1}], "test": [{"text": AUDIT}]}
    documents, report = read("a.json", json.dumps(content))
    assert (list(map(texts, documents)), report.skipped[0][:15]) == (
        [[LEASE], [AUDIT]],
        "the list labels",
    )
    documents, _ = read("a.csv", f"abstract,full_text\nShort.,{LEASE}\n{AUDIT},\n")
    assert list(map(texts, documents)) == [[LEASE], [AUDIT]]
    lines = [{"title": "Lease"}] * 400 + [{"title": "Audit", "story": AUDIT}]
    assert texts(read("a.jsonl", "\n".join(map(json.dumps, lines)))[0][-1]) == ["Audit", AUDIT]
    assert "`text_column`" in read("b.csv", "title,desk\nLease,port\n")[1].skipped[0]


def test_a_table_with_tabs_in_a_text_file(read):
    table = f"PT\tTI\tAB\tPY\tDI\nJ\t{TITLE}\t{ABSTRACT}\t2019\t10.5555/one\n"
    (paper,), _ = read("savedrecs.txt", table.encode("utf-16"))
    assert (texts(paper), paper.id, paper.date) == ([TITLE, ABSTRACT], "10.5555/one", "2019")


def test_the_signs_that_tex_would_drop(read):
    title = r"It cost US$ 5, then $6 in {Riga} ~ 20% and x_1 \textless{} $\alpha$"
    (paper,), _ = read("a.bib", f"@misc{{a, title={{{title}}}}}")
    assert paper.title == "It cost US$ 5, then $6 in Riga ~ 20% and x_1 < α"


def test_a_record_ends_at_its_end(read):
    first = "TY  - Journal Article\nTI  - One\nUR  - https://x.org/10.1007/s1.pdf\nER  -\n"
    papers, _ = read("a.ris", f"{first}TI  - Two\nER  -\n")
    assert [(paper.title, paper.id) for paper in papers] == [("One", None), ("Two", None)]
