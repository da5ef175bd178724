"""Which part of a sentence is prose, judged by its text alone.

Lines of contents, index entries, citations and labels name things without saying anything of them.
The rules are narrow, since to lose a statement is worse than to keep a citation.
"""

import re

_NOTHING = (0, 0)

_SECTION = (
    "abstract|aims?|answer|background|conclusions?|context|design|discussion|findings?|"
    "interpretation|interventions?|introduction|limitations|materials?|measurements|measures?|"
    "methodology|methods?|notes?|objectives?|outcomes?|participants|patients|purpose|question|"
    "recommendations?|results?|settings?|significance|subjects?|summary|fwd?|re"
)
_LABELS = re.compile(
    rf"""(?: \s* (?:
        [-*•–◦▪·]\s | \.\s
      | \d{{1,4}}(?:\.\d\d?){{0,3}}[.)] (?=\s[^\sa-z]|["“])
      | \d{{2,4}} (?=[A-Z][a-z]{{2}}|(?:On|In|At|As|He|We|It)\s)  # A note's number.
      | \((?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})\)\s | \[\d{{1,3}}\]\s | (?:[a-z]|[ivx]{{2,4}})\)\s
      | (?:[a-z]|[ivx]{{2,4}}|[IVX]{{2,4}})\.\s (?=[A-Z])
      | [QA]:\s
      | (?=[^:]{{2,40}}:) (?:[A-Z]{{2,15}}[ ,/&]{{1,3}}){{0,3}}
        (?i:(?:{_SECTION})(?:\sand\s\w{{3,15}})?):\s
    )){{0,4}} \s*""",
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")

_YEAR = r"(?:1[5-9]|20)\d\d"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DATE = rf"(?:{_MONTH}\s?\d\d?(?:-\d\d?)?,\s?|(?:\d\d?\s)?{_MONTH}\s?){_YEAR}"
_SEE = r"see(?!\s(?:you|if|what|how|whether|that|why|who|me|us|him|her|them|to)\b)[ ,]"

_CITATION_START = re.compile(
    rf"""\(? (?:
        (?i:ibid\b|id\.|op\.\s?cit\b|cf\.\s) | (?:But\s)?[Ss]ee(?:\salso|\sgenerally|,?\se\.g\.)
      | (?:On(?!\s(?:\d|{_MONTH}\s\d|\w{{3,6}}day))|For(?!\sexample|\sinstance)|Regarding)\s
        .{{1,400}}? [,"”)]\s?{_SEE}
      | [A-Z][\w'’-]{{1,30}},\s (?:[A-Z]\.[ -]?){{1,3}} (?:,?\s?(?:&|and|et\sal)|,\s[A-Z]|\s?\()
        [^()]{{0,300}}? (?<![\d-]){_YEAR}[a-z]?\)[.,:]
      | (?:https?://|www\.|doi:)\S+$
    )""",
    re.VERBOSE,
)
_CONTENTS = re.compile(r"\.(?: ?\.){4} ?(?:\d|[ivx]{1,5}\b)|\. ?\. ?\. ?\d{1,4}$")
_JOURNAL_PAGES = re.compile(r"(?:\(\d\d?\) ?[:,]|;\d{1,4}:) ?[A-Za-z]?\d{1,5}[-–]\d{1,5}\.?$")
_REFERENCE = re.compile(
    rf"""
        ,(?<!day,)["”]?\s? (?:
            {_DATE} (?=[.,;)]|\s?\(|$)
          | (?:at|pp?\.|nn?\.|vol\.|para\.|serials?|Doc\.)\s?[A-Z]?\d+ (?![:%\d]|\.\d|\s[a-z])
          | eds?\. | (?:supra|infra) (?=[.;)]|\sn|$)
          | \d{{1,3}}(?:[-–]\d{{1,3}})?n?$      # The pages of an index entry.
        )
      | \( (?: {_DATE}[),;] | [A-Z][^()]{{2,50}}(?:Press|Books|Cir\.),?\s{_YEAR}\) | online\sat )
      | /\d\d?/\d\d\s (?: (?:[A-Z][\w-]{{1,20}}\s?){{1,4}}[,(] | \d{{3}}\b )
      | ¶ | \.\s?§§?\s?\d | \.\dd\s\d
    """,
    re.VERBOSE,
)
"""A date, page or section, as only a citation gives it. It counts where there is no clause."""
_LAST_DATE = re.compile(rf"(?<!day)(?:,[\"”]?\s?|\(){_DATE}\)?\.?$")
_NUMBERED_ENTRY = re.compile(r"(?:\d\d?(?:\.\d\d?){1,3}|Chapter \d\d?[.:]?) [^.]{3,100} \d{1,3}$")
_POINTER = re.compile(r"\(?(?:But s|S)ee (?=.{0,300}\d)")
_ASIDE = re.compile(r""" ?(?:["“”][^"“”]*["“”]|\([^()]*(?:\)|$))""")
_CLAUSE = re.compile(
    r"""^(?:The|An?|This|These|In|It|He|She|They|We|I)\s[a-z]
      | (?:\s[a-z]{1,20}){6}\b
      | \s (?: is|are|was|were|has|have|had|does|do|did|will|would|can|could|may|might|must|shall
             | should|he|she|they|we|it|says?|said|told|met|wrote|sent|gave|took|made|went|came
             | left|paid|sold|bought|won|lost|led|held|saw|spoke|began|became|found|flew|ran|fell
             | (?<=\w\s)(?<!\sof\s)(?<!\sand\s)(?<!\sthe\s)(?<!\son\s) [a-z]{2,20}[a-df-z]ed | died
             | used|agreed|[a-z]{3,20}s(?=\s(?:that|the|an?)\s) ) \b
      | ^(?:[A-Z][\w.]{1,20}\s){1,4} [a-z]{2,20}s \s [A-Z][a-z]+\b(?!\.?\s\d)""",
    re.VERBOSE,
)

_CITED = re.compile(
    rf"""[\d\s,;–-]+(?=\]) | (?:see|See|cf\.|citing|quoting|ibid|Ibid|pp?\.\s?\d|online\sat)\b
      | .{{0,200}} (?:\bet\sal\b | \b{_YEAR}[a-z]?[,:]\s?(?:pp?\.\s?)?\d)
      | (?!{_MONTH}\s) [A-Z][a-z]+ (?:\s(?:and|&)\s[A-Z][a-z]+)?,?\s{_YEAR}[a-z]?[;)\]]""",
    re.VERBOSE,
)
_LAST_BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|\([^()]{0,40}\)){1,300}[)\]]\.?$")
_LONGEST_BRACKETS = 300
_LAST_POINTER = re.compile(rf"; {_SEE}")


def prose_span(sentence: str) -> tuple[int, int]:
    """The start and end of the sentence's prose, or (0, 0) if it has none.

    A label before it and a citation after it are left out.
    """
    labels = _LABELS.match(sentence)
    start = labels.end() if labels else 0
    text = sentence[start:].rstrip()
    if not _LETTER.search(text) or _is_furniture(text):
        return _NOTHING
    end = _end_of_prose(text)
    return (start, start + end) if end else _NOTHING


def _is_furniture(text: str) -> bool:
    if _CITATION_START.match(text) or _CONTENTS.search(text):
        return True
    if " | " in text:  # A row of a table.
        return False
    if _JOURNAL_PAGES.search(text[-30:]) or _NUMBERED_ENTRY.match(text):
        return True
    if _POINTER.match(text) and _REFERENCE.findall(text)[1:]:
        return True
    if "; " in text and all(_LAST_DATE.search(part) for part in text.split("; ")):
        return True
    is_reference = _REFERENCE.search(text) or _POINTER.match(text)
    return bool(is_reference) and not _CLAUSE.search(_ASIDE.sub("", text.removeprefix("(")))


def _end_of_prose(text: str) -> int:
    if pointer := _LAST_POINTER.search(text):
        return pointer.start()
    end = len(text)
    while text.endswith((")", "]", ").", "]."), 0, end):
        brackets = _LAST_BRACKETS.search(text, max(end - _LONGEST_BRACKETS, 0), end)
        if not (brackets and _CITED.match(brackets[0], 1)):
            break
        end = brackets.start()
        while end and text[end - 1] in " ,":
            end -= 1
    return end
