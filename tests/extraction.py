"""Extraction from sentences that a test spells out."""

from typing import NamedTuple

from clew.analytics.extraction.mentions.document import InputDocument, InputSentence
from clew.analytics.extraction.terms import extract


class Extracted(NamedTuple):
    terms: dict
    """By name."""
    found: list
    """The names of each sentence's terms."""
    sentences: list

    def meant(self, sentence):
        """Whom the pronouns and roles of a sentence are taken for."""
        mentions = self.sentences[sentence].mentions
        return {term.name for term, mention in mentions.items() if mention.by}

    @property
    def names(self):
        """Like `found`, without common nouns and names that fit many."""
        return [
            {n for n in own if n[0].isupper() and not self.terms[n].is_generic}
            for own in self.found
        ]


def titled(title, *sentences):
    return InputDocument([InputSentence(text) for text in sentences], title, title)


def run(*documents, **options):
    """A document is a list of sentences, or what `titled` returns."""
    given = [
        d
        if isinstance(d, InputDocument)
        else InputDocument([InputSentence(text) for text in d], f"d{number}")
        for number, d in enumerate(documents)
    ]
    given = [d._replace(language=options.get("language", d.language)) for d in given]
    terms, sentences = extract(given, **options)
    found = [{term.name for term in sentence.mentions} for sentence in sentences]
    return Extracted({term.name: term for term in terms}, found, sentences)
