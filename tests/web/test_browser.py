import os
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

SENTENCE = "/sentence?sentence=The+woman+ran+the+company.&target=ran"
PAGES = [
    "/",
    "/word?word=run",
    "/examples?word=run&layout=kwic",
    "/words",
    "/compare",
    "/compare?word=run&other=walk",
    "/subcorpora?where=year<1900",
    "/trend?word=run",
    SENTENCE,
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, server):
    """Opens a page. A script's error, a policy violation or an outside request fails the test."""
    faults, pages = [], []

    def visit(path, **options):
        page = browser.new_page(base_url=server.url, **options)
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.goto(path)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def settled(page):
    page.wait_for_load_state()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    return page


def test_a_word_is_found_by_keyboard_and_its_counts_open_their_sentences(visit):
    page = visit("/words")
    page.keyboard.press("/")
    page.keyboard.type("foll")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text([re.compile("follow")])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("follow verb")
    expect(page.locator(".map")).to_contain_text("obey")
    expect(page.locator(".senses > li").first).to_be_visible()
    expect(page.locator(".trend circle").first).to_be_visible()

    count = page.locator(".slot tr", has_text="rule").locator(".count").first
    shown = count.inner_text()
    count.press("Enter")
    expect(page.locator(".headword")).to_contain_text(f"{shown} uses of follow")
    expect(page.locator(".examples b").first).to_have_text("rule")


def test_an_inflected_form_is_suggested_as_its_word(visit):
    page = visit("/words")
    page.locator("#search").press_sequentially("ate")
    page.get_by_role("listbox").get_by_role("option", name=re.compile("^eat")).click()
    expect(page.locator("h1")).to_have_text("eat verb")


def test_a_function_word_has_a_page_with_its_sentences_and_trend(visit):
    page = settled(visit("/word?word=into&where=year>=1900"))
    expect(page.locator("h1")).to_have_text("into function word")
    expect(page.locator(".note").first).to_contain_text("can't judge")
    expect(page.locator("blockquote mark").first).to_have_text("into")
    expect(page.locator(".trend circle").first).to_be_visible()
    page.get_by_role("link", name="Read them all").click()
    expect(page.locator(".headword")).to_contain_text("uses of into")


def test_a_clicked_word_gets_the_substitutes_and_regions_of_its_own_place(visit):
    page = visit("/sentence")
    page.get_by_label("A sentence").fill("The man ran the hotel. The girl ran to the gate.")
    page.keyboard.press("Enter")
    best, first_region = page.locator(".rewritten").first, page.locator(".verdicts h3").first
    page.locator(".token", has_text="ran").first.click()
    expect(best).to_have_text(re.compile("The man (?!ran).+ the hotel. The girl ran to the gate."))
    expect(page.locator(".token.tied")).to_have_text(["mansubject", "hotelobject"])
    expect(first_region).to_have_text(re.compile("(manage|own|direct) inside"))
    expect(page.locator(".map.wide")).to_contain_text("your sentence")

    page.locator(".token", has_text="ran").last.click()
    expect(best).to_have_text(re.compile("The man ran the hotel. The girl (walked|hurried|rushed)"))
    page.get_by_label("Draw other words").fill("walk, eat")
    page.keyboard.press("Enter")
    expect(page.locator(".verdicts h3")).to_contain_text(["walk inside", "eat outside"])

    count = page.locator(".reasons a", has_text="times").first
    shown = count.inner_text().split()[0]
    count.click()
    expect(page.locator(".headword")).to_contain_text(f"{shown} uses")


def test_a_rare_word_has_substitutes_though_it_has_no_region(visit):
    page = settled(visit("/sentence?sentence=The+zebra+ate.&target=zebra"))
    expect(page.locator(".problem")).to_contain_text("occurs once")
    expect(page.locator(".substitutes > li")).to_have_count(8)


def test_the_filter_is_written_by_its_controls_and_stays_on(visit):
    page = visit("/word?" + urlencode({"word": "run", "where": "document=story* and year>=1870"}))
    page.locator(".scope summary").click()
    expect(page.get_by_label("year from")).to_have_value("1870")
    page.get_by_label("year from").fill("1900")
    page.get_by_label("genre").select_option("genre=fiction")
    page.get_by_role("button", name="Apply").click()
    written = "genre=fiction and year>=1900 and document=story*"
    expect(page.locator(".scope summary")).to_contain_text(written)
    page.locator(".slot .word").first.click()
    page.locator(".headword a", has_text="uses").click()
    expect(page.locator(".scope summary")).to_contain_text(written)
    expect(page.locator("cite", has_text="fiction")).to_have_count(20)


def test_it_works_without_scripts(visit):
    page = visit("/", java_script_enabled=False)
    page.get_by_label("Look up a word").fill("Ran")
    page.keyboard.press("Enter")
    page.get_by_text("Sort its uses into senses").click()
    expect(page.locator(".senses > li").first).to_be_visible()
    page.goto(SENTENCE)
    page.get_by_text("Draw the regions").click()
    expect(page.locator(".map.wide")).to_be_visible()
    page.goto("/compare")
    page.get_by_label("These documents, as a filter").fill("year<1900")
    page.get_by_label("One word").fill("run")
    page.keyboard.press("Enter")
    expect(page.locator(".legend")).to_contain_text("More in year < 1900")


def test_markup_in_the_corpus_or_a_question_stays_text(visit):
    markup, page = '"><i id=injected>x</i>', visit("/examples?word=walrus")
    expect(page.locator(".examples")).to_contain_text("<i id=injected>name</i>")
    assert page.locator("#injected").count() == 0
    for path, query in (
        ("/word", {"word": markup, markup: markup}),
        ("/words", {"pattern": markup}),
        ("/word", {"word": "run", "where": f"genre=`{markup}`"}),
        ("/sentence", {"sentence": f"She ran the company {markup}.", "target": "ran"}),
    ):
        page.goto(f"{path}?{urlencode(query)}")
        assert "injected" in settled(page).content()
        assert page.locator("#injected").count() == 0


def test_a_genre_with_quotes_can_be_chosen(visit):
    page = visit("/words")
    page.locator(".scope summary").click()
    page.get_by_label("genre").select_option(label='"><i id=injected>letters (1)')
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".list")).to_contain_text("walrus")
    expect(page.locator(".list")).not_to_contain_text("farmer")


def test_every_page_fits_a_phone_and_follows_its_dark_setting(visit):
    page = visit("/", viewport={"width": 340, "height": 700}, color_scheme="dark")
    paper = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    assert max(map(int, re.findall(r"\d+", paper))) < 60
    for path in PAGES:
        assert page.goto(path).ok
        assert settled(page).evaluate("document.documentElement.scrollWidth") <= 340, path
