import re
import subprocess
import sys

import lemminflect
import pytest
import wordfreq

import semdb
from semdb.corpus.cleaning import clean_paragraph
from semdb.parsing.conllu import parse_given
from semdb.parsing.targets import Target, find_token, with_target_apart, word_of
from semdb.parsing.words import Word
from semdb.store import words
from semdb.store.connection import Store
from semdb.substitution.rewriting import Rewriter, dictionary


@pytest.fixture(scope="module")
def rewriter(sample_path):
    store = Store(sample_path, read_only=True)
    yield Rewriter(store)
    store.close()


@pytest.fixture
def read(parser):
    """The target and the text of a sentence whose target is in braces."""

    def read(marked):
        word, offset = re.search("{(.*)}", marked)[1], marked.index("{")
        text = re.sub("[{}]", "", marked)
        parses, _ = parser.parse([clean_paragraph(with_target_apart(text, word, offset))])
        token = find_token(parses, text, word, offset=offset, pos=None, lemmas_of=lambda _: set())
        return Target(parses, token, word_of(parses.form_at(token), word, None), []), text

    return read


def rows(table):
    return [tuple(map(str.strip, row.split("|"))) for row in table.strip().splitlines()]


def conllu(table):
    """From rows of id, form, lemma, upos, xpos, feats, head and deprel."""
    return "".join("\t".join([*row.split(), "_", "_"]) + "\n" for row in table.strip().splitlines())


def target_in(table, token, language):
    parses = parse_given(conllu(table), language)
    return Target(parses, token, parses.form_at(token).word(), [])


VERBS = """
She has {carried} the burden. | bear | She has [borne] the burden.
She has {slept} there. | lie | She has [lain] there.
She has {slept} there. | stay | She has [stayed] there.
They {put} the picture there yesterday. | hang | They [hung] the picture there yesterday.
They {seem} tired. | be | They [are] tired.
They {seemed} tired. | be | They [were] tired.
I {seem} tired. | be | I [am] tired.
Tom and Ann {seemed} tired. | be | Tom and Ann [were] tired.
The men who {seemed} tired left. | be | The men who [were] tired left.
She {owns} a car. | have | She [has] a car.
She {abandoned} it. | give up | She [gave] it up.
She {abandoned} the plan. | give up | She [gave up] the plan.
She {abandoned} them all. | give up | She [gave] them all up.
She {guarded} it. | look after | She [looked after] it.
She {started} it. | turn on | She [turned] it on.
She {trusted} it. | rely on | She [relied on] it.
She {considered} it. | take into account | She [took] it into account.
She {gave} it up. | abandon | She [abandoned] it.
She {gave} up the plan. | abandon | She [abandoned] the plan.
She {gave} the plan up. | throw away | She [threw] the plan away.
She {depends} on it. | rely on | She [relies on] it.
She {talked} about it. | refer to | She [referred to] it.
It {continued} for hours. | go on | It [went on] for hours.
She {checked} the sum. | double-check | She [double-checked] the sum.
She {forgot} the name. | not remember | She [did not remember] the name.
He is {joking}. | telling lies | He is [telling lies].
"""
NOUNS = """
They gave us the {facts}. | evidence | They gave us the [evidence].
They gave us the {facts}. | information | They gave us the [information].
They gave us the {facts}. | knowledge | They gave us the [knowledge].
These {facts} are clear and show a lot. | evidence | This [evidence] is clear and shows a lot.
We like {facts} that are true. | evidence | We like [evidence] that is true.
It takes {time}. | hour | It takes an [hour].
She has a little {money}. | coin | She has a few [coins].
We have many {facts}. | evidence | We have much [evidence].
We have a few {facts}. | evidence | We have a little [evidence].
A {fact} was found. | evidence | [Evidence] was found.
We found {evidence}. | clue | We found a [clue].
Old {evidence} was found. | clue | An old [clue] was found.
We don't have much {evidence}. | clue | We don't have many [clues].
This {garment} is new. | clothes | These [clothes] are new.
The {cows} are here. | sheep | The [sheep] are here.
The {cops} are here. | police officer | The [police officers] are here.
The police {chief} is here. | police officer | The [police officer] is here.
Our {aunts} are here. | mother-in-law | Our [mothers-in-law] are here.
He ate a {ton}. | a lot | He ate [a lot].
The {boys}' room is big. | child | The [children]'s room is big.
The {children}’s room is big. | boy | The [boys]’ room is big.
A noble {idea} won. | ideal | A noble [ideal] won.
"""
ARTICLES = """
He made a {big} mistake. | enormous | He made an [enormous] mistake.
We waited a {day}. | hour | We waited an [hour].
It is an {academy}. | university | It is a [university].
She is a {politician}. | MP | She is an [MP].
It was an {exception}. | one-off | It was a [one-off].
It was a {small} error. | unimportant | It was an [unimportant] error.
A "{big}" mistake was made. | awful | An "[awful]" mistake was made.
"""
DEGREES = """
We need a {stronger} navy. | modern | We need a [more modern] navy.
We need a {stronger} navy. | right | We need a [more right] navy.
We need an {older} navy. | beautiful | We need a [more beautiful] navy.
They acted {faster} than we did. | badly | They acted [worse] than we did.
We need a more {powerful} navy. | good | We need a [better] navy.
We need a more {powerful} navy. | old | We need an [older] navy.
We need a more {powerful} navy. | modern | We need a more [modern] navy.
It is the most {powerful} navy. | big | It is the [biggest] navy.
We need a more {powerful} and modern navy. | big | We need a [bigger] and more modern navy.
We need {more} jobs. | additional | We need [additional] jobs.
We need {more} jobs. | most | We need [most] jobs.
It is a {well-known} fact. | famous | It is a [famous] fact.
"""
PRONOUNS = """
They gave {us} their word. | they | They gave [them] their word.
They gave {us} their word. | i | They gave [me] their word.
Today {she} is here. | i | Today [I] am here.
Today {I} like it. | she | Today [she] likes it.
They took {his} book. | we | They took [our] book.
They took {his} book. | someone | They took [someone's] book.
"""
CONTRACTIONS = """
{She}’s here. | they | [They]’re here.
{We}'re here. | these | [These] are here.
She{'s} tired. | seem | She [seems] tired.
She {is}n't tired. | seem | She doesn't [seem] tired.
{Is} she tired? | seem | Does she [seem] tired?
They didn't {seem} tired. | be | They [were]n't tired.
I don't {feel} tired. | be | I [am] not tired.
They didn't {like} it. | enjoy | They didn't [enjoy] it.
I ca{n't} go. | never | I can [never] go.
"""
CAPITALS = """
{Big} dogs bark. | large | [Large] dogs bark.
HE MADE A {BIG} MISTAKE. | enormous | HE MADE AN [ENORMOUS] MISTAKE.
He made a {BIG} mistake. | enormous | He made an [ENORMOUS] mistake.
We sold the {TV}. | television | We sold the [television].
We like {French} wine. | foreign | We like [foreign] wine.
We met {Smith} there. | McCoy | We met [McCoy] there.
"""


@pytest.mark.parametrize(
    ("marked", "lemma", "expected"),
    [
        row
        for table in (VERBS, NOUNS, ARTICLES, DEGREES, PRONOUNS, CONTRACTIONS, CAPITALS)
        for row in rows(table)
    ],
)
def test_the_sentence_stays_grammatical(rewriter, read, marked, lemma, expected):
    target, text = read(marked)
    form, new, start, stop = rewriter.rewrite(target, lemma, None, text)
    assert f"{new[:start]}[{new[start:stop]}]{new[stop:]}" == expected
    assert form.lower().startswith(new[start:stop].lower())
    assert rewriter.fits_frame(target, lemma)


def test_the_form_of_a_split_verb_is_whole(rewriter, read):
    assert rewriter.rewrite(read("She {abandoned} it.")[0], "give up", None).form == "gave up"


@pytest.mark.parametrize(
    ("marked", "lemma"),
    rows("""
    We know three {facts}. | evidence
    We know several {facts}. | evidence
    It is one of the {facts}. | evidence
    Each {garment} is new. | clothes
    She hurt {herself}. | he
    She hurt {him}. | herself
    He is a {rich} man. | in clover
    She {fears} the dog. | be afraid
    She {fears} the dog. | afraid of
    """),
)
def test_no_sentence_can_be_made(rewriter, read, marked, lemma):
    assert not rewriter.fits_frame(read(marked)[0], lemma)


@pytest.mark.parametrize(
    "before", ["“Well,”  she said—\n", "The ﬁrm &amp; I say:\t", "Cafe\u0301 owners[1] say "]
)
def test_the_users_characters_are_kept(rewriter, read, before):
    target, text = read(before + "it’s a\n_{big}_  mistake…\n")
    new = rewriter.rewrite(target, "awful", None, text).sentence
    assert new == before + "it’s an\n_awful_  mistake…\n"


def test_a_treebanks_contraction_is_rewritten(rewriter):
    table = """
    1-2 She's _ _ _ _ _ _
    1 She she PRON PRP _ 3 nsubj
    2 's be AUX VBZ _ 3 cop
    3 here here ADV RB _ 0 root
    """
    assert rewriter.rewrite(target_in(table, 0, "en"), "we", None).sentence == "We're here"


def test_another_language_takes_the_corpuss_closest_form(tmp_path):
    table = """
    1 {} {} NOUN NN Number={} 2 nsubj
    2 schlafen schlafen VERB VVFIN _ 0 root
    """
    nouns = [("Haus", "Haus", "Sing")] * 2 + [("Häuser", "Haus", "Plur")]
    (tmp_path / "de.conllu").write_text(
        "\n".join(conllu(table.format(*noun)) for noun in nouns), encoding="utf-8"
    )
    with semdb.open(tmp_path / "de.db") as database:
        database.ingest(tmp_path / "de.conllu", language="de", workers=1, build=False)
    store = Store(tmp_path / "de.db", read_only=True)
    target = target_in(table.format("Hunde", "Hund", "Plur"), 0, "de")
    new = Rewriter(store).rewrite(target, "haus", words.exactly(store, Word("haus", "noun")))
    store.close()
    assert new == ("Häuser", "Häuser schlafen", 0, 6)


def test_the_data_files_are_read_as_their_libraries_read_them():
    for lemma, pos, tag in [
        ("swim", "verb", "VBN"),
        ("mouse", "noun", "NNS"),
        ("big", "adj", "JJS"),
    ]:
        assert dictionary.listed_forms(lemma, pos, tag) == [*lemminflect.getInflection(lemma, tag)]
        assert dictionary.rarity(lemma) == round(900 - 100 * wordfreq.zipf_frequency(lemma, "en"))


def test_the_slow_libraries_are_not_imported():
    program = (
        "import sys; from semdb.substitution.rewriting.morphology import inflected;"
        "print(inflected('go', 'verb', 'VBD'), {'lemminflect', 'wordfreq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "went set()\n"
