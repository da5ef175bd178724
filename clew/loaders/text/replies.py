"""The body of a message: what its sender wrote, apart from signatures and earlier messages."""

import re
from itertools import groupby

from clew.loaders.text.document import Passage
from clew.loaders.text.layout import passages_of_text

_ORIGINAL = re.compile(
    r"(?i)-{2,40} ?(?:original|forwarded) (?:message|by)\b|begin forwarded message:$"
)
_FROM = re.compile(r"\*?(?:From|Von|De|Da|Van|Från|Fra|Od) ?:")
_FIELD = re.compile(r"\*?[^\W\d]{1,12}(?: el)? ?:\*? ")
_ATTRIBUTION = re.compile(
    r"(?:On|At|Am|Le|El|Op|Il) (?=.{0,40}\d).{0,200}"
    r"(?:wrote|schrieb.{0,100}|a écrit ?|escribió|schreef.{0,100}|ha scritto):$"
    r"|.{0,80}<\S{1,80}> (?:wrote|writes):$"
)
_CLOSING = re.compile(
    r"(?i)(?:(?:(?:best|kind|warm|warmest) )?regards|best(?: wishes)?|cheers|(?:many )?thanks|"
    r"thank you|(?:yours )?(?:sincerely|faithfully)|yours(?: truly)?|all the best)[,.!]?"
)
_DEVICE = re.compile(r"Sent from my .{1,30}|Get Outlook for .{1,30}")
_STATEMENT = re.compile(r"(?:^| )[a-z]+ \S+[.?!]$| [a-z]+[.?!]$|^P\.?S\b")
_MOST_FIELDS = 5
_LONGEST_SIGNATURE = 10
_LONGEST_SIGNATURE_LINE = 72


def passages_of_body(body: str, *, has_hidden_quote: bool = False) -> list[Passage]:
    """Quoted lines are left out, or a thread would count its first message many times.

    `has_hidden_quote` says that some are left out already.
    """
    lines = body.splitlines()
    furniture = _furniture([line.strip() for line in lines], has_hidden_quote)
    passages = []
    for is_furniture, group in groupby(enumerate(lines), lambda pair: pair[0] in furniture):
        text = "\n".join("" if line.startswith(">") else line for _, line in group)
        for passage in passages_of_text(text):
            # A greeting has the shape of a heading.
            layout = None if passage.layout == "heading" else passage.layout
            passages.append(passage._replace(layout="furniture" if is_furniture else layout))
    return passages


def _furniture(lines: list[str], has_hidden_quote: bool) -> set[int]:
    """The numbers of the lines that the sender did not write for this message."""
    last_quoted = max((i for i, line in enumerate(lines) if line.startswith(">")), default=-1)
    found: set[int] = set()
    end = len(lines)
    for number in range(len(lines)):
        attribution = _attribution(lines, number)
        # Where the original is marked as quoted, the unmarked lines below it are the answer.
        if attribution and (has_hidden_quote or last_quoted > number):
            found.update(attribution)
        elif attribution or _starts_original(lines, number):
            end = number
            break
    own = [n for n in range(end) if lines[n] and n not in found and lines[n][0] != ">"]
    signature = own[_signature_start([lines[number] for number in own]) :]
    return {*found, *signature, *range(end, len(lines))}


def _attribution(lines: list[str], number: int) -> range:
    """The lines of "On … wrote:", if it starts here. It may be wrapped."""
    for end in (number + 1, number + 2):
        is_own_line = end == number + 1 or lines[number][:3] in ("On ", "Am ", "Le ", "El ")
        if is_own_line and _ATTRIBUTION.match(" ".join(lines[number:end])):
            return range(number, end)
    return range(0)


def _starts_original(lines: list[str], number: int) -> bool:
    if _FROM.match(lines[number]):
        return sum(bool(_FIELD.match(line)) for line in lines[number:][: 2 * _MOST_FIELDS]) > 2
    return bool(_ORIGINAL.match(lines[number]))


def _signature_start(lines: list[str]) -> int:
    """It follows two dashes, or is a closing with only short lines below it that state nothing."""
    start = lines.index("--") if "--" in lines else len(lines)
    for number in reversed(range(max(start - _LONGEST_SIGNATURE, 0), start)):
        line = lines[number]
        if _DEVICE.fullmatch(line) or (number and _CLOSING.fullmatch(line)):
            start = number
        elif len(line) > _LONGEST_SIGNATURE_LINE or _STATEMENT.search(line):
            break
    return start
