import pytest

from clew.analytics.extraction.languages import language_of, main_language

TEXTS = {
    "en": "The members of the board were told that the old cranes would be sold.",
    "de": "Der Vertrag liegt bei Jonas Ebert und ist noch nicht unterschrieben worden.",
    "fr": "Le chat de Marie Dupont dort dans la maison et il ne mange pas de la journée.",
    "ru": "Договор лежит у капитана, и он до сих пор не подписан.",
    "ja": "契約書は船長のところにあり、まだ署名されていません。",
}


@pytest.mark.parametrize("usual", ["en", "de"])
@pytest.mark.parametrize("language", TEXTS)
def test_a_sentence_shows_its_language(language, usual):
    assert language_of([TEXTS[language]], usual) == language


@pytest.mark.parametrize(
    "text", ["", "12 345", "Guten Tag", "Giuseppe Verdi, La Traviata, Teatro La Fenice, Venezia"]
)
def test_names_and_a_few_words_show_none(text):
    assert language_of([text], "sv") == "sv"


def test_the_language_of_a_source():
    assert main_language([[TEXTS["de"]]] * 3 + [[TEXTS["en"]]]) == "de"
    assert main_language([[TEXTS["de"]], [TEXTS["en"]]]) == "en"
    assert main_language([["il ne mange pas"], ["dans la maison"], ["toute la journée"]]) == "fr"
    assert main_language([]) == "en"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Jonas Ebert is de directeur van Acme in Utrecht. Hij was in mei in Rotterdam.", "nl"),
        ("Jonas Ebert wohnt in Bremen. Er war in Berlin, was Nils Auer nicht wusste.", "de"),
        ("Jonas Ebert ist der Leiter der Firma Acme Stahl.", "de"),
        ("La casa di una madre is a 1952 Italian melodrama film.", "en"),
    ],
)
def test_words_that_two_languages_share_do_not_mislead(text, language):
    assert language_of([text]) == language
