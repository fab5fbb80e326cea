"""Text with the traces of other programs reads like clean text."""

import pytest

from semdb.corpus.cleaning import clean_paragraphs

START = "*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***"
END = "*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***"
BOOK = f"""The Project Gutenberg eBook of The Mill

Title: The Mill

{START}

Produced by volunteers at the
proofreading team.

The miller slept.

End of the Project Gutenberg EBook of The Mill

{END}

Donate, and subscribe to hear about
new eBooks.
"""


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("tea &amp; cake &amp;amp; jam &lt;3", "tea & cake & jam <3"),
        ("didn&#39;t, didn&#x2019;t, caf&eacute;&nbsp;noir", "didn't, didn't, café noir"),
        ("It was good.<br />Very good.", "It was good. Very good."),
        (
            "He hated _the\nriver_, the _river_--and **it**.",
            "He hated the river, the river -- and it.",
        ),
        ("By the river.[1] On the river[2][3] too.", "By the river. On the river too."),
        ("The river[1][sic] rose.[2]It fell.", "The river[sic] rose. It fell."),
        ("In 1900[4, 5] it fell,[a] they say.[citation needed]", "In 1900 it fell, they say."),
        ('By the river.¹² "On it."³', 'By the river. "On it."'),
        ("The cafÃ© didnâ€™t open.", "The café didn't open."),
        ("G¨odel's caf´e, Fran¸cois, se˜nor", "Gödel's café, François, señor"),
        ("don´t, l´eau, qu´il", "don't, l'eau, qu'il"),
        ("RiverWatch and River-\nWatch, anti-\nSoviet", "RiverWatch and RiverWatch, anti-Soviet"),
        ("The govern- ment con- sidered a thous- and.", "The government considered a thousand."),
        ("In 1920, pages 19-\n20", "In 1920, pages 19-20"),
    ],
)
def test_traces_go(text, clean):
    assert clean_paragraphs(text) == [clean]
    assert clean_paragraphs(clean) == [clean]


@pytest.mark.parametrize(
    "text",
    [
        "AT&T and R&D; a&b; Q&A;",
        "x[1], a[i], items[0], [1] Smith, said [sic], the year[1920], remain[s]",
        'He said, "[t]he end...[a] new one."',
        "the Odyssey², 9 ft.², 5 m², 3 km³, x² and 10⁶",
        "snake_case_name, _private, __init__, a*b*c, 2 * 3 * 4, ____",
        "Ask @_jo and @bo_, or see https://x.org/_a_/b",
        "pre- and post-war, a man- kind as he was- went in- to it",
        "Dogs like <b>bones</b>, and a<b or b>c.",
        "SÃO PAULO, NÃO, 20˚C",
        f'It begins with "{START}" and ends with "{END}" as a rule.',
    ],
)
def test_what_only_looks_like_them_stays(text):
    assert clean_paragraphs(text) == [text]


def test_two_breaks_part_paragraphs():
    assert clean_paragraphs("One<br /><br />Two") == ["One", "Two"]


def test_gutenberg_books_joined_with_other_text():
    text = f"My preface.\n\n{BOOK}\nMy notes.\n\n{BOOK}".replace("\n", "\r\n")
    expected = ["My preface.", "The miller slept.", "My notes.", "The miller slept."]
    assert clean_paragraphs(text) == expected


def test_a_long_text_after_the_end_marker_is_no_licence():
    assert (
        len(clean_paragraphs(f"{START}\n\nA book.\n\n{END}\n\n" + "More text.\n\n" * 3000)) == 3001
    )
