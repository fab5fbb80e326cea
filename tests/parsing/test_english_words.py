"""English words are counted as a reader would count them."""

import random
from pathlib import Path

import pytest
from ingest_support import ingest, sql, triples, triples_of, words

from semdb.corpus.cleaning import clean_paragraph
from semdb.parsing.english.lemmas import repair_english
from semdb.parsing.models import choose_model
from semdb.parsing.parser import Parser
from semdb.parsing.words import Form

FAULTS = Path(__file__).parent.parent / "faults"


def words_of(parser, text):
    parses, _ = parser.parse([text])
    return {parses.form_at(i).text: parses.form_at(i).word() for i in range(len(parses))}


@pytest.mark.parametrize(
    ("file", "expected", "absent"),
    [
        ("taxes.txt", {"tax": 3}, "taxis"),
        (
            "lemmas.txt",
            dict.fromkeys(["whitelist", "pending", "install", "unavailing", "means", "leaf"], 1),
            "whiteliste pende instal unavaile mean leave",
        ),
        ("us.txt", {"we": 3}, "us"),
        (
            "hyphens.txt",
            dict.fromkeys(["co-operate", "co-operation", "well-being", "e-mail", "re-elect"], 1),
            "co being operation re e well know",
        ),
        ("caps.txt", dict.fromkeys(["farmer", "horse", "buy", "tractor"], 3), "Horses HORSES"),
        ("gutenberg.txt", {"river": 4, "miller": 1}, "licence donation ebook Gutenberg _"),
        ("tweets.csv", {"@delighted": 2, "@acmejet": 1, "#happy": 1}, "amp @delighte"),
        ("linebreak.txt", {"RiverWatch": 3}, "River Watch River-Watch"),
        ("accent.txt", {"naïve": 2}, "na¨ıve"),
    ],
)
def test_counts(file, expected, absent):
    ingest(FAULTS / file)
    counts = words()
    assert {word: counts.get(word) for word in expected} == expected
    assert not counts.keys() & absent.split()


def test_emphasis_does_not_change_the_parse():
    ingest(FAULTS / "gutenberg.txt")
    assert triples()["obj(hate, river)"] >= 1
    assert not sql("SELECT text FROM forms WHERE text GLOB '*[_*]*'")


@pytest.mark.parametrize(
    ("token", "word"),
    [
        # The dictionary has several lemmas.
        ("taxes/NOUN/NNS", "tax noun"),
        ("taxis/NOUN/NNS", "taxi noun"),
        ("leaves/NOUN/NNS", "leaf noun"),
        ("leaves/VERB/VBZ", "leave verb"),
        ("found/VERB/VBD", "find verb"),
        ("found/VERB/VB", "found verb"),
        ("lay/VERB/VBD", "lie verb"),
        ("lenses/NOUN/NNS", "lens noun"),
        ("routed/VERB/VBN", "route verb"),
        ("bathed/VERB/VBN", "bathe verb"),
        ("fulfilled/VERB/VBN", "fulfill verb"),
        ("troops/NOUN/NNS", "troops noun"),
        # It has none.
        ("acts/NOUN/NNS", "act noun"),
        ("cytokines/NOUN/NNS", "cytokine noun"),
        ("floes/NOUN/NNS", "floe noun"),
        ("comorbidities/NOUN/NNS", "comorbidity noun"),
        ("glorbs/NOUN/NNS", "glorb noun"),
        ("acidosis/NOUN/NNS", "acidosis noun"),
        ("combinatorics/NOUN/NNS", "combinatorics noun"),
        ("quasispecies/NOUN/NNS", "quasispecies noun"),
        ("lumen/NOUN/NNS", "lumen noun"),
        ("1960s/NOUN/NNS", "1960s noun"),
        ("CIOs/NOUN/NNS", "cio noun"),
        ("fracking/VERB/VBG", "frack verb"),
        ("retweeted/VERB/VBD", "retweet verb"),
        ("blogging/VERB/VBG", "blog verb"),
        ("striped/VERB/VBN", "stripe verb"),
        ("glorbinated/VERB/VBN", "glorbinate verb"),
        ("hardworking/VERB/VBG", "hardworking adj"),
        ("talented/VERB/VBN", "talented adj"),
        ("unimpaired/VERB/VBN", "unimpaired adj"),
        ("glacier/ADJ/JJR", "glacier adj"),
        # Hyphens and names.
        ("sons-in-law/NOUN/NNS", "son-in-law noun"),
        ("passers-by/NOUN/NNS", "passer-by noun"),
        ("half-lives/NOUN/NNS", "half-life noun"),
        ("co-founded/VERB/VBN", "co-found verb"),
        ("well-known/VERB/VBN", "well-known adj"),
        ("built-in/NOUN/NN", "built-in adj"),
        ("best-known/ADJ/JJS", "best-known adj"),
        ("two-thirds/NOUN/NNS", "two-thirds noun"),
        ("Indians/PROPN/NNP", "Indian propn"),
        ("Americans/PROPN/NNPS", "American propn"),
        ("Irish-Americans/PROPN/NNPS", "Irish-American propn"),
        ("Orleans/PROPN/NNPS", "Orleans propn"),
        ("france/NOUN/NN", "France propn"),
        ("NATO/PROPN/NNP", "NATO propn"),
    ],
)
def test_lemma(token, word):
    text, upos, xpos = token.split("/")
    assert " ".join(repair_english(Form(text, text, upos, xpos)).word()) == word


@pytest.mark.parametrize(
    ("sentence", "text", "word"),
    [
        ("They made a long-term plan.", "long-term", "long-term adj"),
        ("They got hands-on training.", "hands-on", "hands-on adj"),
        ("The lawyer cross-examined the witness.", "cross-examined", "cross-examine verb"),
        ("We met in the dining-room.", "dining-room", "dining-room noun"),
        ("They won self-government.", "self-government", "self-government noun"),
        ("It rests with the people-and they know it.", "people", "people noun"),
        ("It covers three areas.5 They are large.", "areas", "area noun"),
        ("The court heard the defendant(s) today.", "defendant", "defendant noun"),
        ("Barges use the river² in summer.", "river", "river noun"),
        ("They sequenced the DNA[4] last year.", "DNA", "dna noun"),
        ("Dogs like <b>bones</b> a lot.", "bones", "bone noun"),
        ("They are dupes- and they know it.", "dupes", "dupe noun"),
        ('He asked a question-"Do you drink?"', "question", "question noun"),
        ("We face problems-particularly in towns.", "problems", "problem noun"),
        ("It went to the cities-to their mayors.", "cities", "city noun"),
        ("They meet semi-annually in Paris.", "semi-annually", "semi-annually adv"),
        ("She would not talk to Soames.", "Soames", "Soames propn"),
        ("Why did she go?", "Why", "why adv"),
        ("The AIDS epidemic spread.", "AIDS", "AIDS propn"),
        ("THE ARMY LEFT WASHINGTON IN HASTE.", "WASHINGTON", "Washington propn"),
        ("THE ARMY WILL JOIN NATO NEXT YEAR.", "NATO", "NATO propn"),
        ("WE WON'T END THE CO-OPERATION.", "CO-OPERATION", "co-operation noun"),
        ("He shouted CLOSE THE DOORS at them.", "DOORS", "door noun"),
        ("THE US ARMY LEFT IN HASTE.", "US", "US propn"),
        ("THEY GAVE US THE LAND.", "US", "we pron"),
        ("They had the know-how.", "know-how", "know-how noun"),
        ("It moved with cat-like grace.", "cat-like", "cat-like adj"),
        ("Our well-being and safety are at stake.", "well-being", "well-being noun"),
        ("It is a sought-after prize.", "sought-after", "sought-after adj"),
        ("He is a has-been.", "has-been", "has-been noun"),
        ("We can't wait!!!Going now.", "wait", "wait verb"),
        ("George Herbert Walker Bush", "Bush", "Bush propn"),
    ],
)
def test_word_in_a_sentence(parser, sentence, text, word):
    assert " ".join(words_of(parser, sentence)[text]) == word


def test_ranges_and_addresses_are_cut_as_before(parser):
    tokens = words_of(parser, "In 1914-18, see http://a-b.org/x-y or jo-ann@b.org")
    assert {"1914", "18", "http://a-b.org/x-y", "jo-ann@b.org"} <= tokens.keys()


def test_capitals_keep_the_triples(parser):
    text = "The farmers don't want higher taxes, and they sold their horses to a well-known dealer."
    expected = triples_of(parser.parse([text])[0])
    assert len(expected) >= 8
    assert triples_of(parser.parse([text.upper()])[0]) == expected


def test_the_text_is_kept_as_written_on_either_path(parser):
    chance = random.Random(0)
    pieces = "THE BIG DOGS The Big Dogs re co well known sons in law can not ÉTÉ ß 5 U.S. @a #tag x"
    gaps = [*" " * 12, *"---.,;()[]\"'", "'s ", ". ", "--", '."', "<b>", "</b>", "²"]
    texts = [
        clean_paragraph(
            "".join(
                chance.choice(pieces.split()) + chance.choice(gaps)
                for _ in range(chance.randint(0, 12))
            )
        )
        for _ in range(400)
    ]
    parses, lengths = parser.parse(texts)
    tokens = iter(parses.written())
    assert ["".join(next(tokens) for _ in range(n)).strip() for n in lengths] == texts
    assert all(parses.form_at(i).text.strip() for i in range(len(parses)))
    plain, _ = Parser(choose_model(None), fast=False).parse(texts)
    assert [plain.form_at(i) for i in range(len(plain))] == [
        parses.form_at(i) for i in range(len(parses))
    ]
