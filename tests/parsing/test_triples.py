"""Each construction gives the same triples from raw text and from a gold tree."""

import pytest
from ingest_support import conllu, triples_of

from semdb.errors import InputError
from semdb.parsing.conllu import looks_like_conllu, parse_given
from semdb.parsing.lemmas import repair_english
from semdb.parsing.words import Form

CONSTRUCTIONS = {
    "passive with agent": (
        "Mice/mouse/NOUN/3/nsubj:pass were/be/AUX/3/aux:pass eaten/eat/VERB/0/root"
        " by/by/ADP/5/case cats/cat/NOUN/3/obl:agent",
        {"obj(eat, mouse)", "nsubj(eat, cat)"},
    ),
    "passive recipient": (
        "She/she/PRON/3/nsubj:pass was/be/AUX/3/aux:pass given/give/VERB/0/root a/a/DET/5/det"
        " book/book/NOUN/3/obj",
        {"iobj(give, she)", "obj(give, book)"},
    ),
    "prepositions": (
        "He/he/PRON/2/nsubj walked/walk/VERB/0/root to/to/ADP/5/case the/the/DET/5/det"
        " edge/edge/NOUN/2/obl of/of/ADP/8/case the/the/DET/8/det forest/forest/NOUN/5/nmod",
        {"nsubj(walk, he)", "obl:to(walk, edge)", "nmod:of(edge, forest)"},
    ),
    "two-word preposition": (
        "We/we/PRON/2/nsubj left/leave/VERB/0/root because/because/ADP/6/case of/of/ADP/3/fixed"
        " the/the/DET/6/det rain/rain/NOUN/2/obl",
        {"nsubj(leave, we)", "obl:because_of(leave, rain)"},
    ),
    "conjoined arguments": (
        "She/she/PRON/2/nsubj bought/buy/VERB/0/root apples/apple/NOUN/2/obj and/and/CCONJ/5/cc"
        " pears/pear/NOUN/3/conj",
        {"nsubj(buy, she)", "obj(buy, apple)", "obj(buy, pear)", "conj(apple, pear)"},
    ),
    "conjoined verbs": (
        "They/they/PRON/2/nsubj buy/buy/VERB/0/root and/and/CCONJ/4/cc sell/sell/VERB/2/conj"
        " houses/house/NOUN/2/obj",
        {
            "nsubj(buy, they)",
            "nsubj(sell, they)",
            "obj(buy, house)",
            "obj(sell, house)",
            "conj(buy, sell)",
        },
    ),
    "relative clause": (
        "I/I/PRON/2/nsubj met/meet/VERB/0/root the/the/DET/4/det man/man/NOUN/2/obj"
        " who/who/PRON/6/nsubj sang/sing/VERB/4/acl:relcl",
        {"nsubj(meet, i)", "obj(meet, man)", "nsubj(sing, man)", "acl(man, sing)"},
    ),
    "relative clause without a pronoun": (
        "I/I/PRON/2/nsubj liked/like/VERB/0/root the/the/DET/4/det book/book/NOUN/2/obj"
        " she/she/PRON/6/nsubj wrote/write/VERB/4/acl:relcl",
        {
            "nsubj(like, i)",
            "obj(like, book)",
            "nsubj(write, she)",
            "obj(write, book)",
            "acl(book, write)",
        },
    ),
    "subject control": (
        "She/she/PRON/2/nsubj wanted/want/VERB/0/root to/to/PART/4/mark leave/leave/VERB/2/xcomp",
        {"nsubj(want, she)", "xcomp(want, leave)", "nsubj(leave, she)"},
    ),
    "object control": (
        "She/she/PRON/2/nsubj asked/ask/VERB/0/root him/he/PRON/2/iobj to/to/PART/5/mark"
        " leave/leave/VERB/2/xcomp",
        {"nsubj(ask, she)", "obj(ask, he)", "xcomp(ask, leave)", "nsubj(leave, he)"},
    ),
    "copula": (
        "The/the/DET/2/det river/river/NOUN/4/nsubj is/be/AUX/4/cop deep/deep/ADJ/0/root",
        {"nsubj(deep, river)"},
    ),
    "copula of place": (
        "The/the/DET/2/det cat/cat/NOUN/6/nsubj is/be/AUX/6/cop in/in/ADP/6/case the/the/DET/6/det"
        " box/box/NOUN/0/root",
        {"nmod:in(cat, box)"},
    ),
    "phrasal verb": (
        "He/he/PRON/2/nsubj gave/give/VERB/0/root up/up/ADP/2/compound:prt the/the/DET/5/det"
        " plan/plan/NOUN/2/obj",
        {"nsubj(give up, he)", "obj(give up, plan)"},
    ),
    "negation": (
        "She/she/PRON/4/nsubj did/do/AUX/4/aux not/not/PART/4/advmod sleep/sleep/VERB/0/root",
        {"nsubj(sleep, she)", "advmod(sleep, not)"},
    ),
}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_from_a_gold_tree(name):
    tree, expected = CONSTRUCTIONS[name]
    assert triples_of(parse_given(conllu(tree))) == expected


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_from_raw_text(parser, name):
    tree, expected = CONSTRUCTIONS[name]
    text = " ".join(token.partition("/")[0] for token in tree.split()) + "."
    assert triples_of(parser.parse([text])[0]) == expected


def test_neighbouring_sentences_do_not_affect_each_other():
    trees, expected = zip(*CONSTRUCTIONS.values(), strict=True)
    assert triples_of(parse_given(conllu(*trees))) == set().union(*expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conllu("a/a/NOUN/2/dep b/b/NOUN/1/dep"), "circle"),
        (conllu("a/a/NOUN/7/dep"), "line 1: HEAD '7'"),
        (conllu("a/a/NN/0/root"), "UPOS"),
        ("1\ta\ta\tNOUN\t_\n", "10 fields"),
        (conllu("a/a/NOUN/0/root").replace("1\t", "3\t", 1), "the ID is '3'"),
    ],
)
def test_a_faulty_parse_is_recognised_and_refused(text, message):
    assert looks_like_conllu(text)
    with pytest.raises(InputError, match=message):
        parse_given(text)


def test_prose_does_not_look_like_conllu():
    assert not looks_like_conllu("1\tdog chased\n2 cats.")


@pytest.mark.parametrize(
    ("form", "lemma", "upos"),
    [
        (Form("lakes", "lakes", "NOUN"), "lake", "NOUN"),
        (Form("colors", "colors", "PROPN"), "color", "NOUN"),
        (Form("ran", "ran", "NOUN"), "run", "VERB"),
        (Form("better", "well", "ADJ"), "good", "ADJ"),
        (Form("data", "datum", "NOUN"), "data", "NOUN"),
        (Form("Rivers", "Rivers", "PROPN"), "Rivers", "PROPN"),
        (Form("blorks", "blork", "NOUN"), "blork", "NOUN"),
    ],
)
def test_lemma_repairs(form, lemma, upos):
    assert repair_english(form)[1:3] == (lemma, upos)
