import pytest

from clew.analytics.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["J. K. Berg Jr. met Dahl in St. Louis.", "It was No. 5 in the U.S. Army, a.k.a. Bob."],
        ["It fell ca. 910 . . . or later.", "Nobody knows."],
        ['Memo, "Ships,"Aug. 1, 2001.', "Berg v. Dahl, 917 F. Supp. 2d at 5 (11th Cir. 1992)."],
        ["She wrote that ”Mr. Dahl left.”", "He did."],
        ["It is in Section IV.A.4, above.", "So is this."],
        ["Dahl joined Acme Inc.", "Berg left when Beta Corp. Chief Executive Ann Lee came."],
        ["Word Up! was a magazine.", "It closed."],
        ["Berg left.", "(Nobody saw the ship in the harbour.)", "Dahl stayed."],
        ['He wrote" Ships in the harbour.', 'Dahl wrote" Cargo".'],
        ['She said "The ship has sailed. We are late."', "He nodded."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert [each.strip() for each in split_sentences(" ".join(sentences), "en")] == sentences
