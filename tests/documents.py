"""Small documents for tests."""

import io
import zipfile

from clew.reading import FileLog

REPORTS = {
    "harbour.txt": (
        "Anna Berg rented a warehouse in Riga. The police searched the warehouse twice.\n"
        "Later, Berg paid Carl Dahl in cash.\n"
    ),
    "bank.txt": "The Baltic Trade Bank (BTB) hired Carl Dahl last spring. Dahl lives in Oslo.\n",
    "audit.txt": "An audit tied the BTB to Edith Falk. The forged invoices named Edith Falk.\n",
}


def write_folder(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read_with(reader, folder, name, content):
    """The one document of a file, and the log of reading it."""
    log = FileLog(name)
    (document,) = reader(write_folder(folder, {name: content}) / name, log)
    return document, log


def texts_of(document):
    return [" ".join(passage.text.split()) for passage in document.passages]


def counted(log):
    """What was left out, without the reasons."""
    return sorted(line.partition(":")[0] for line in log.omissions)


def package(parts):
    """The bytes of a zip archive."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def typeset(*lines):
    """A page for `pdf`. Each line has a size and an indent, and ^12^ is raised."""
    operators = []
    for number, (size, indent, text) in enumerate(lines):
        operators.append(f"1 0 0 1 {50 + indent} {750 - 14 * number} Tm")
        for place, part in enumerate(text.split("^")):
            style = f"{0.7 * size} Tf 4 Ts" if place % 2 else f"{size} Tf 0 Ts"
            operators.append(f"/F1 {style} ({part}) Tj")
    return [f") Tj {' '.join(operators)} ("]


def pdf(pages, title=None):
    """The bytes of a PDF with these lines on each page."""
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        f"<< /Title ({title}) /CreationDate (D:20210304120000Z) >>" if title else "<< >>",
    ]
    for lines in pages:
        text = "BT /F1 11 Tf 14 TL 50 750 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects.append(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] "
            f"/Resources << /Font << /F1 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(text)} >>\nstream\n{text}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 4 0 R >>\n"
    return f"{body}{table}{trailer}startxref\n{len(body)}\n%%EOF\n".encode()
