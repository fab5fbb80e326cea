import pytest
from ingest_support import paragraphs, read, write

from semdb.errors import InputError


def srt(*cues):
    return "".join(
        f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{cue}\n\n"
        for n, cue in enumerate(cues)
    )


def vtt(*cues):
    return "WEBVTT\nKind: captions\n\n" + "".join(
        f"00:{n:02}.000 --> 00:{n + 1:02}.000 align:start\n{cue}\n\n" for n, cue in enumerate(cues)
    )


@pytest.mark.parametrize(
    ("name", "form"), [("a.srt", srt), ("a.vtt", vtt), ("a.txt", srt), ("nameless", vtt)]
)
@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["The <i>dog</i>\nran", r"{\an8}in", "1984", "too."], ["The dog ran in 1984 too."]),
        (["The dog...", "...ran &amp; hid."], ["The dog ran & hid."]),
        (["- Who ran?\n- The dog.", ">> ANN: It\nhid."], ["Who ran?", "The dog.", "It hid."]),
        (["[door\nslams]", "(sighs) It (I think) ran.", "♪ La ♪"], ["It (I think) ran. La"]),
        (["ann lee: The dog", "ann lee: ran.", "Bo: Good."], ["The dog ran.", "Good."]),
        (["Look: it ran", "at 10:30."], ["Look: it ran at 10:30."]),
        (["To", "Ann: hi", "and to", "Ann: ho", "too."], ["To Ann: hi and to Ann: ho too."]),
        (["Ann: Hi.", "Go", "on.", "Ann: Now", "go."], ["Hi. Go on. Now go."]),
        (["Look: a.", "I", "look.", "Look: b."], ["Look: a. I look. Look: b."]),
        (["ANN: Hi.", "I say this: go.", "BO: No."], ["Hi. I say this: go.", "No."]),
        (["No.", "No.", "No. Never.", "Go."], ["No. No. No. Never. Go."]),
        (["a b\nc d", "c d\ne f", "e f\ng h"], ["a b c d e f g h"]),
        (["the", "the dog", "the dog ran", "the dog ran\nhome"], ["the dog ran home"]),
    ],
)  # fmt: skip
def test_what_is_said(name, form, cues, expected):
    assert paragraphs(write(name, form(*cues))) == expected


def test_youtubes_rolling_captions():
    captions = vtt(
        " \nthe<00:00:00.500><c> dog</c><00:00:00.700><c> said</c>",
        "the dog said\n ",
        "the dog said\nno<00:00:02.500><c> no</c>",
        "no no\n ",
        "no no\nno<00:00:04.500><c> no</c>",
        "no no\n ",
    )
    assert paragraphs(write("a.vtt", captions)) == ["the dog said no no no no"]


def test_webvtt_names_comments_and_styles():
    captions = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000\n"
        "<v Ann Lee>The dog</v>\n\nNOTE check\nthis\n\nb7-1\n00:02.000 --> 00:03.000\n"
        "<v Ann Lee>ran\n\n00:03.000 --> 00:04.000\n<v.loud Bo>Stop\n\nNOTE the end\n"
    )
    assert paragraphs(write("a.vtt", captions)) == ["The dog ran", "Stop"]
    assert paragraphs("a.vtt", sentence_per_line=True) == ["The dog", "ran", "Stop"]


@pytest.mark.parametrize("newlines", ["\n", "\n\n"])
def test_missing_or_doubled_blank_lines(newlines):
    content = srt("The dog\nchased", "the cat.").replace("\n\n", "\n").replace("\n", newlines)
    assert paragraphs(write("a.srt", content)) == ["The dog chased the cat."]


def test_a_file_without_timings_is_refused():
    with pytest.raises(InputError, match="no subtitle timings"):
        read(write("a.srt", "Just text."))
