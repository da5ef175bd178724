"""The body of a message: what its sender wrote, what it quotes, and the furniture around both."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from clew.loaders.text.document import Layout, Passage
from clew.loaders.text.html.markup import document_of_html
from clew.loaders.text.layout.paragraphs import passages_of_text
from clew.reading import FileLog

_QUOTE_MARKS = re.compile(r"(?: {0,4}>){1,100} ?")
_BLOCKQUOTE = re.compile(r"(?i)<(/?)blockquote\b[^<>]*>")
_OPENS, _CLOSES = "\ufde0", "\ufde1"
"""They stand for the tags of a quotation. Unicode keeps them free for such uses."""
_ORIGINAL = re.compile(
    r"(?i)-{2,40} ?(?:(?:original|forwarded) (?:message|by)|(?:ursprüngliche|weitergeleitete) "
    r"nachricht|message (?:d'origine|transféré)|mensaje (?:original|reenviado))\b"
    r"|begin forwarded message:$"
)
_FROM = "From|Von|De|Da|Van|Från|Fra|Od|От|发件人|差出人"
_FIRST_FIELD = re.compile(rf"\*?(?:{_FROM}|To) ?[:：]")
_USUAL_FIELD = re.compile(rf"\*?(?:{_FROM}|To|[Cc]c|Subject|Sent|Date) ?[:：]")
_FIELD = re.compile(r"\*?(?:[^\W\d]|-){1,12}(?: el)? ?(?::\*?(?:\s|$)|：)")
_ATTRIBUTION = re.compile(
    r"(?:On|At|Am|Le|El|Op|Il) (?=.{0,40}\d).{0,200}"
    r"(?:wrote|schrieb.{0,100}|a écrit ?|escribió|schreef.{0,100}|ha scritto):$"
    r"|.{0,80}<\S{1,80}> (?:wrote|writes):$"
)
_TIME_OR_ADDRESS = re.compile(r"(?=.{0,200}$).*(?:\d:\d\d|<\S+@\S+>)")
_CLOSING = re.compile(
    r"(?i)(?:(?:(?:best|kind|warm|warmest) )?regards|best(?: wishes)?|cheers|(?:many )?thanks|"
    r"thank you|(?:yours )?(?:sincerely|faithfully)|yours(?: truly)?|all the best)[,.!]?"
)
_DEVICE = re.compile(r"Sent from my .{1,30}|Get Outlook for .{1,30}")
_STATEMENT = re.compile(
    r"(?:^| )(?!(?:of|and|for|the|at|van|von|de) )[a-z]+(?: .*)?(?<!Ltd|Inc)[.?!]$"
    r"| (?:is|are|was|were|has|have|had|will|[a-z]{3,}ed) |^P\.?S\b"
)
_DASHES = "-- "
_SIGNATURE_MARKS = (_DASHES, "-----BEGIN PGP SIGNATURE-----")
_DATED = re.compile(r"\d:\d\d|@|\d{4},|/\d\d,")
_OF_A_HEADER = re.compile(r"@|\d:\d\d|(?:Sent|Subject|Gesendet|Betreff|Envoyé|Enviado|Objet)\b")
_MOST_HEADER_LINES = 10
_LONGEST_SIGNATURE, _LONGEST_MARKED_SIGNATURE = 10, 25
_LONGEST_SIGNATURE_LINE = 72
_DEEPEST_QUOTE = 100


def passages_of_body(body: str) -> list[Passage]:
    """Whether a quoted one repeats another message shows only when all of them are read."""
    depths, lines = _without_marks(body)
    passages = []
    layouts = _layouts(depths, [line if line == _DASHES else line.strip() for line in lines])
    for (layout, _), numbers in groupby(range(len(lines)), lambda n: (layouts[n], depths[n])):
        for passage in passages_of_text("\n".join(lines[number] for number in numbers)):
            # A greeting has the shape of a heading.
            own = None if passage.layout == "heading" else passage.layout
            passages.append(Passage(passage.text, passage.page, layout or own))
    return passages


def body_of_html(html: str, log: FileLog) -> str:
    """As plain text, with `>` before quoted lines."""
    marked = _BLOCKQUOTE.sub(lambda tag: f"<p>{_CLOSES if tag[1] else _OPENS}</p>", html)
    blocks, depth = [], 0
    for passage in document_of_html(marked, log).passages:
        if passage.text in (_OPENS, _CLOSES):
            depth = max(depth + (1 if passage.text == _OPENS else -1), 0)
        else:
            marks = "> " * min(depth, _DEEPEST_QUOTE)
            blocks.append("\n".join(marks + line for line in passage.text.splitlines()))
    return "\n\n".join(blocks)


def unwrapped(flowed: str, *, drops_space: bool) -> str:
    """In `format=flowed`, a line that ends in a space goes on in the next."""
    parts, open_depth = [], None
    for depth, line in zip(*_without_marks(flowed), strict=True):
        if depth != open_depth:
            parts.append("\n" + "> " * depth)
        open_depth = depth if line.endswith(" ") and line != "-- " else None
        parts.append(line[:-1] if drops_space and open_depth is not None else line)
    return "".join(parts)


def _without_marks(body: str) -> tuple[list[int], list[str]]:
    """How often each line was quoted, and its text."""
    depths, lines = [], []
    for line in body.splitlines():
        marks = _QUOTE_MARKS.match(line)
        depths.append(marks[0].count(">") if marks else 0)
        lines.append(line[marks.end() :] if marks else line)
    return depths, lines


def _layouts(depths: list[int], lines: list[str]) -> list[Layout | None]:
    layouts: list[Layout | None] = []
    furniture: set[int] = set()
    by_writer: dict[tuple[int, int], list[int]] = defaultdict(list)
    last_marked = max((number for number, depth in enumerate(depths) if depth), default=-1)
    originals = 0  # How many earlier messages have begun whose lines have no marks.
    for number, (depth, line) in enumerate(zip(depths, lines, strict=True)):
        if line and number not in furniture:
            opening = _attribution(lines, depths, number)
            # Where the original is marked as quoted, the unmarked lines below it are the answer.
            is_unmarked = bool(opening) and last_marked < number
            if is_unmarked and not _DATED.search(" ".join(lines[n] for n in opening)):
                opening, is_unmarked = range(0), False
            if not opening and _starts_original(lines, number):
                opening, is_unmarked = range(number, number + 1), not depth
            originals += is_unmarked
            furniture.update(opening)
            if depth or originals:
                furniture.update(_header(lines, number))
            if number not in furniture:
                by_writer[originals, depth].append(number)
        layouts.append("quoted" if depth or originals else None)
    for own in by_writer.values():
        signature = own[_signature_start([lines[number] for number in own]) :]
        furniture.update(signature)
    return ["furniture" if n in furniture else layout for n, layout in enumerate(layouts)]


def _attribution(lines: list[str], depths: list[int], number: int) -> range:
    """The lines of "On … wrote:", if it starts here. It may be wrapped.

    In any language, it has a time or an address and stands above a quotation.
    """
    is_dated = lines[number][0].isdigit() or lines[number].startswith(("On ", "Am ", "Le ", "El "))
    for end in range(number + 1, min(number + 1 + is_dated, len(lines)) + 1):
        if lines[end - 1].endswith((":", "：")):
            text = " ".join(lines[number:end])
            is_above_quote = max(depths[end : end + 2], default=0) > depths[number]
            if _ATTRIBUTION.match(text) or (is_above_quote and _TIME_OR_ADDRESS.match(text)):
                return range(number, end)
    return range(0)


def _starts_original(lines: list[str], number: int) -> bool:
    if _FIRST_FIELD.match(lines[number]):
        following = lines[number : number + _MOST_HEADER_LINES]
        fields = list(filter(_FIELD.match, following))
        # An itinerary has From, To and Date too.
        return len(fields) > 3 or (len(fields) == 3 and any(map(_OF_A_HEADER.search, fields)))
    return bool(_ORIGINAL.match(lines[number]))


def _header(lines: list[str], number: int) -> Iterator[int]:
    """The lines of an earlier message's header, if it starts here. A field may be wrapped."""
    if not _USUAL_FIELD.match(lines[number]):
        return
    start = number
    for own in range(number, len(lines)):
        if not lines[own] or own - start > _MOST_HEADER_LINES:
            return
        if _FIELD.match(lines[own]):
            yield from range(start, own + 1)
            start = own + 1


def _signature_start(lines: list[str]) -> int:
    """It follows its mark, or a closing or two dashes with only short lines that state nothing."""
    last = range(max(len(lines) - _LONGEST_MARKED_SIGNATURE, 0), len(lines))
    start = next((number for number in last if lines[number] in _SIGNATURE_MARKS), len(lines))
    for number in reversed(range(max(start - _LONGEST_SIGNATURE, 0), start)):
        line = lines[number]
        if line == "--" or _DEVICE.fullmatch(line) or (number and _CLOSING.fullmatch(line)):
            start = number
        elif len(line) > _LONGEST_SIGNATURE_LINE or _STATEMENT.search(line):
            break
    return start
