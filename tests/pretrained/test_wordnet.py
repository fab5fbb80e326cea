from pathlib import Path

import pytest
import tiny_wordnet

from semdb.errors import InputError
from semdb.pretrained import WordNet, english_wordnet
from semdb.progress import SILENT


@pytest.fixture
def tiny():
    return WordNet(tiny_wordnet.write(Path("dict")))


@pytest.fixture(scope="module")
def english():
    return english_wordnet(SILENT)


def words(synsets):
    return {lemma for synset in synsets for lemma in synset.lemmas}


def test_every_word_has_its_senses_in_order(tiny):
    listed = [tuple(w.replace("_", " ") for w in each) for each, _ in tiny_wordnet.SYNSETS.values()]
    assert list(tiny.lemmas("verb")) == sorted({word for lemmas in listed for word in lemmas})
    for word in tiny.lemmas("verb"):
        assert [s.lemmas for s in tiny.senses(word, "verb")] == [s for s in listed if word in s]


def test_links_lead_both_ways(tiny):
    (eat,) = tiny.senses("Eat", "verb")
    below = tiny.linked(eat, "hyponym")
    assert words(below) == {"taste", "cook"}
    assert [tiny.linked(synset, "hypernym") for synset in below] == [[eat], [eat]]


@pytest.mark.parametrize(
    "word", ["", " ", "aaa", "zzz", "ru", "runs", "give", "run v", "🙂", "\ud800"], ids=ascii
)
def test_what_is_no_entry_has_no_senses(tiny, english, word):
    assert tiny.senses(word, "verb") == tiny.senses(word, "noun") == []
    assert english.senses(word, "adv") == []


def test_a_missing_file_and_a_wrong_offset_are_named(tiny):
    with pytest.raises(InputError, match=r"index\.sense"):
        tiny.tagged("run")
    with pytest.raises(InputError, match="no synset at byte 7"):
        tiny.synset("verb", 7)


def test_english_has_the_published_numbers_of_words(english):
    counts = [len(list(english.lemmas(pos))) for pos in ("noun", "verb", "adj", "adv")]
    assert counts == [117_798, 11_529, 21_479, 4_481]


def test_english_senses_and_links(english):
    dog = english.senses("dog", "noun")[0]
    assert (dog.offset, dog.lemmas) == (2084071, ("dog", "domestic dog", "Canis familiaris"))
    assert dog.gloss.startswith("a member of the genus Canis")
    assert {"canine", "domestic animal"} <= words(english.linked(dog, "hypernym"))
    assert "galore" in words(english.senses("abounding", "adj"))  # written "galore(ip)"
    huge = english.senses("huge", "adj")[0]
    assert "small" in words(english.related(huge)["antonym"])  # only through "large"
    assert "quick" in words(english.linked(english.senses("quickly", "adv")[0], "base"))


def test_the_two_indexes_agree_and_every_part_of_the_nouns_can_be_read(english):
    """The nouns come in two files, and a byte lost between them would shift all later offsets."""
    nouns = list(english.lemmas("noun"))
    for noun in (*nouns[::500], nouns[-1]):
        senses = english.senses(noun, "noun")
        assert all(noun in map(str.lower, sense.lemmas) for sense in senses)
        tagged = {sense.offset for sense in english.tagged(noun) if sense.pos == "noun"}
        assert tagged == {sense.offset for sense in senses} != set()
