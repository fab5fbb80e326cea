import pytest
from ingest_support import clause, conllu, ingest, sql, triples, words, write

from semdb.errors import ModelError
from semdb.parsing.languages import plain_language

GERMAN = (
    "Der Hund jagt die Katze durch den Garten, weil er sich am Nachmittag langweilt. Das Haus"
    " wurde von dem Mann gebaut. Die Frau ruft ihren Bruder an. Wir haben im Wald einen Fuchs"
    " gesehen. Das Wetter ist schön. Die Kinder kaufen Brot und Milch. Der Lehrer, der das Buch"
    " liest, schläft nicht."
)
ENGLISH = (
    "The old farmer walked to the market on a cold morning, because he wanted to sell his apples"
    " before the rain began. His daughter stayed at home and repaired the roof of the barn."
)


def treebank(text):
    return conllu(" ".join(f"{w}/{w}/NOUN/{n}/dep" for n, w in enumerate(text.split())))


def language():
    return dict(sql("SELECT name, value FROM settings")).get("language")


def test_german():
    report = ingest(write("a.txt", GERMAN), language="de")
    assert (report.warnings, language()) == ([], "de")
    assert triples().keys() >= {
        *("nsubj(jagen, hund)", "obj(jagen, katze)", "obj(bauen, haus)", "nsubj(bauen, mann)"),
        *("obj(anrufen, bruder)", "obl:in(sehen, wald)", "nsubj(sehen, wir)", "obj(sehen, fuchs)"),
        *("nsubj(schön, wetter)", "obj(kaufen, milch)", "nsubj(lesen, lehrer)"),
        "advmod(schlafen, nicht)",
    }
    ingest(write("b.txt", "Der Bauer verkauft das Pferd."))  # the store remembers its model
    assert "obj(verkaufen, pferd)" in triples()


def test_a_store_has_one_language_and_model():
    ingest(write("a.txt", ENGLISH))
    for option in ({"language": "de"}, {"model": "de_core_news_sm"}):
        with pytest.raises(ModelError, match="`path`"):
            ingest(write("b.txt", GERMAN), **option)
    assert "hund" not in words()


def test_text_in_another_language_gets_a_warning(cli):
    outcome = cli("ingest", write("a.txt", GERMAN), "--no-build")
    assert outcome.status == 0
    assert "a.txt looks like 'de'" in outcome.err


def test_a_treebank_tells_its_language_and_others_are_kept_out():
    assert "'de'" in ingest(write("c/de.conllu", treebank(GERMAN))).notes[0]
    assert language() == "de"
    write("c/en.conllu", treebank(ENGLISH))
    assert "looks like 'en'" in ingest("c").problems[0]
    assert "farmer" not in words()
    assert ingest("c", language="de").warnings
    assert "farmer" in words()


def test_the_licence_and_raw_text_beside_a_treebank_are_left_out():
    write("c/LICENSE.txt", ENGLISH)
    write("c/de.txt", GERMAN)
    write("c/de.conllu", treebank(GERMAN))
    report = ingest("c", strict=True)
    assert (report.added, report.skipped, language()) == (1, 2, "de")


def test_a_language_without_a_model_takes_only_parsed_text():
    ingest(write("a.conllu", clause("canis", "videt", "felem")), language="la")
    with pytest.raises(ModelError, match="CoNLL-U"):
        ingest(write("a.txt", "Canis felem videt."))


def test_separable_verbs_of_a_treebank():
    text = conllu("Er/er/PRON/2/nsubj fängt/fangen/VERB/0/root an/an/ADP/2/compound:prt")
    ingest(write("a.conllu", text), language="de")
    assert triples() == {"nsubj(anfangen, er)": 1}


@pytest.mark.parametrize(
    ("sample", "found"),
    [
        (GERMAN, "de"),
        (ENGLISH, "en"),
        ("Der Hund bellt.", None),
        (
            " ".join(
                a + b + "nen" for a in ("kala", "järvi", "mäki", "koski", "lahti") for b in "aeiouy"
            ),
            None,
        ),
    ],
)
def test_only_a_plain_case_is_judged(sample, found):
    assert plain_language(sample, "en") == found
