"""The text of a message's parts and headers, as a mail program shows it."""

import re
from email.errors import HeaderParseError
from email.header import decode_header

import chardet
import webencodings

ENCODED_WORD = r"=\?[^?\s]{1,40}\?[bBqQ]\?[^?]{0,2000}\?="

_ENCODED_WORDS = re.compile(rf"{ENCODED_WORD}(?:\s*{ENCODED_WORD})*")
_SAYS_NOTHING = ("us-ascii", "ascii", "ansi_x3.4-1968", "iso-2022-kr", "hz-gb-2312")
"""Mail programs write the first three whatever the text holds, and browsers refuse the others."""


def decoded(data: bytes, charset: str | None) -> str:
    """A charset means what it does to browsers: `gb2312` is GBK, and `iso-8859-1` is cp1252."""
    if charset and charset not in _SAYS_NOTHING and (declared := webencodings.lookup(charset)):
        return str(webencodings.decode(data, declared)[0])
    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    return data.decode(found or "utf-8", "replace")


def with_words_decoded(header: str) -> str:
    """Decodes the likes of `=?utf-8?Q?Ren=C3=A9e?=`."""

    def replacement(words: re.Match[str]) -> str:
        try:
            # It joins the words of one charset, since a letter may be split between two.
            parts = decode_header(words[0])
        except HeaderParseError:
            return words[0]
        return "".join(decoded(data, (charset or "").partition("*")[0]) for data, charset in parts)

    return _ENCODED_WORDS.sub(replacement, header)
