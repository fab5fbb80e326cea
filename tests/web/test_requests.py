import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from html import unescape
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import sample_corpus

import semdb
from semdb.web.views import VIEWS

USE = {"sentence": "The woman ran the company.", "target": "ran"}
QUESTIONS = {
    "info": {},
    "complete": {"prefix": "fo"},
    "word": {"word": "Followed", "where": "year>=1900"},
    "neighbors": {"word": "follow"},
    "word_map": {"words": "river, lake, bread, soup"},
    "senses": {"word": "run"},
    "trend": {"word": "run", "other": "eat"},
    "examples": {"word": "follow", "order": "random", "seed": 3},
    "words": {"pattern": "f*"},
    "compare": {"word": "run", "other": "walk"},
    "subcorpora": {"where": "genre=news"},
    "tokens": USE,
    "sentence": USE,
    "regions": USE,
}
PAGES = sorted(set(QUESTIONS) - {"info", "complete", "neighbors", "word_map", "tokens"})


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict


@pytest.fixture
def get(server):
    def get(path, query=None, **options):
        url = server.url + path + (f"?{urlencode(query)}" if query else "")
        try:
            response = build_opener(ProxyHandler({})).open(Request(url, **options))
        except HTTPError as error:
            response = error
        with response:
            reply = Reply(response.status, response.read().decode("utf-8-sig"), response.headers)
        return get(path, query, **options) if "Refresh" in reply.headers else reply

    return get


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_is_json_and_csv_and_documented(get, view):
    as_json, as_csv = (get(f"/{view}.{kind}", QUESTIONS[view]) for kind in ("json", "csv"))
    assert (as_json.status, as_csv.status) == (200, 200), as_json.text
    assert json.loads(as_json.text)
    assert as_csv.headers["Content-Disposition"].startswith("attachment")
    assert list(csv.DictReader(io.StringIO(as_csv.text)))
    manual = (Path(__file__).parents[2] / "docs/explorer.md").read_text(encoding="utf-8")
    assert f"| `{view}` |" in manual


def test_json_is_what_the_python_api_gives(get, server):
    with semdb.open(server.store, read_only=True) as database:
        expected = database.query("follow", top=8, where="year>=1900")
    assert json.loads(get("/word.json", QUESTIONS["word"]).text) == asdict(expected)


@pytest.mark.parametrize("page", PAGES)
def test_each_kind_of_link_on_a_page_leads_somewhere(get, page):
    reply = get(f"/{page}", QUESTIONS[page])
    assert reply.status == 200, reply.text
    links = [unescape(link) for link in re.findall(r'(?:href|src)="([^"#]+)', reply.text)]
    assert all(link.startswith("/") for link in links)
    for link in {re.sub("=[^&]*", "", link): link for link in links}.values():
        assert get(link).status == 200, link


@pytest.mark.parametrize(
    ("path", "query", "status", "said"),
    [
        ("/word", {"word": "folow"}, 404, 'href="/word?word=follow"'),
        ("/word", {"word": "river", "pos": "verb"}, 404, "Read it as noun"),
        ("/word", {"word": "zebra"}, 200, "too rare"),
        ("/word", {"word": "run", "where": "year>"}, 400, "Use the whole corpus"),
        ("/word", {"word": "run", "where": "colour=red"}, 404, "genre"),
        ("/word", {"word": "run", "top": 51}, 400, "from 1 to 50"),
        ("/word", {"word": "x" * 201}, 400, "limit is 200"),
        ("/word", {"word": "run", "measure": "best"}, 400, "logdice"),
        ("/examples", {"word": "run", "page": "-1"}, 400, "whole number"),
        ("/examples", {"word": "walrus", "layout": "kwic"}, 200, "cooked"),
        ("/trend", {"word": "run", "step": "nan"}, 400, "from 0.000001"),
        ("/words", {"pattern": "qq*"}, 200, "No word matches"),
        ("/sentence", {"sentence": "a " * 600}, 400, "limit is 1,000"),
        ("/sentence", {"sentence": "..."}, 200, "Try another sentence"),
        ("/sentence", {**USE, "target": "The"}, 200, "give a part of speech"),
        ("/regions", {**USE, "words": "a,b,c,d,e,f,g"}, 400, "1 to 6 words"),
        ("/trend", {"other": "run"}, 400, "Give <code>word</code>"),
        ("/senses", {}, 400, "Give <code>word</code>"),
        ("/nowhere", {}, 404, "no such page"),
        ("/nowhere.json", {}, 404, '{"error":'),
    ],
)
def test_a_question_without_an_answer_says_what_to_try(get, path, query, status, said):
    reply = get(path, query)
    assert reply.status == status
    assert said in reply.text
    assert not re.search(r"--(pos|where|offset)|in a shell", reply.text)


def test_substitutes_have_their_sentence_fit_and_reasons_by_source(get):
    page = unescape(get("/sentence", USE).text)
    for substitute in json.loads(get("/sentence.json", USE).text)["substitutes"]:
        assert f">{substitute['sentence']}<" in page
        assert f"fit {substitute['fit']:.0%}<" in page
    assert re.search(r'The language model gives it a chance of 1 in \d+ after "ran or"', page)
    assert "In WordNet it is a synonym of run, as in" in page
    assert "lexicon" not in page
    counts = re.findall(r'href="(/examples[^"]+)">(\d+) times', page)
    assert counts
    for link, count in counts:
        assert json.loads(get(link.replace("?", ".json?")).text)["total"] == int(count)


def test_words_that_the_corpus_lacks_are_shown_without_links(get):
    page = unescape(get("/sentence", {"sentence": "The surgeon smiled.", "target": "surgeon"}).text)
    assert "<b>physician</b>" in page
    assert set(re.findall(r'href="/word\?word=(\w+)', page)) <= {*sample_corpus.PEOPLE}
    assert "/word?word=doctor" in page
    assert "/regions" not in page


def test_only_its_own_host_names_are_answered(get):
    for host in ("localhost:8000", "[::1]:8000", "Corpus.example"):
        assert get("/info.json", headers={"Host": host}).status == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example"):
        reply = get("/info.json", headers={"Host": host})
        assert reply.status == 400
        assert "--allow-host" in reply.text


def test_requests_are_small_and_only_read(get):
    assert get("/word", data=b"word=run").status == 405
    assert get("/word", {"word": "x" * 33_000}).status == 431
    assert "default-src 'none'" in get("/").headers["Content-Security-Policy"]


def test_a_download_runs_no_formula(get):
    (row,) = csv.DictReader(io.StringIO(get("/examples.csv", {"word": "walrus"}).text))
    assert row["document"].startswith("'=")


def test_twenty_clients_at_once_get_the_answers_that_one_gets(get):
    def answer(view):
        return get(f"/{view}.json", QUESTIONS[view])[:2]

    alone = [answer(view) for view in VIEWS]
    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(answer, [*VIEWS] * 3)) == alone * 3


def test_a_port_in_use_and_a_missing_store(cli, server):
    port = server.url.rpartition(":")[2]
    outcome = cli("serve", "--db", server.store, "--port", port, "--no-browser")
    assert outcome.status == 1
    assert "another --port" in outcome.err
    assert "There is no database" in cli("serve", "--no-browser").err
