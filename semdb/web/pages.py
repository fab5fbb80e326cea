"""The routes. A page draws one view or a few; `/NAME.json` and `/NAME.csv` give one as it is."""

import io
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from flask import Blueprint, abort, current_app, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from semdb.errors import NotBuiltError, SemdbError, WordError
from semdb.web import links, wording
from semdb.web.advice import for_browser
from semdb.web.lanes import Lanes
from semdb.web.parameters import read_parameters
from semdb.web.views import VIEWS

pages = Blueprint("pages", __name__)

_PATIENCE_SECONDS = 3  # then the sentence page says that it is working


def _lanes() -> Lanes:
    lanes: Lanes = current_app.extensions["lanes"]
    return lanes


def _ask(name: str, **changes: Any) -> Any:
    given = read_parameters(VIEWS[name], request.args, changes)
    return _lanes().ask(name, given, request.environ.get("waitress.client_disconnected", bool))


def _is_given(name: str) -> bool:
    return bool(request.args.get(name, "").strip())


@pages.app_context_processor
def _on_every_page() -> dict[str, Any]:
    info = None
    with suppress(SemdbError):  # the page may be the one that reports this
        info = _lanes().overview().info
    return {"info": info, "store_name": _lanes().path.name, "args": request.args}


@pages.get("/<name>.json")
def as_json(name: str) -> ResponseReturnValue:
    return jsonify(for_browser(asdict(_ask(name)))) if name in VIEWS else abort(404)


@pages.get("/<name>.csv")
def as_csv(name: str) -> ResponseReturnValue:
    if name not in VIEWS:
        abort(404)
    # Without the byte order mark, Excel takes UTF-8 for the machine's old code page.
    text = io.StringIO()
    text.write("\ufeff")
    _ask(name).write_csv(text)
    file = secure_filename(f"{name} {request.args.get('word', '')}".strip() + ".csv")
    return text.getvalue(), {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{file}"',
    }


@pages.get("/")
def home() -> ResponseReturnValue:
    return render_template("home.html", starts=_lanes().overview().common_nouns)


@pages.get("/word")
def word() -> ResponseReturnValue:
    if not _is_given("word"):
        return redirect(links.to("home"))
    report, near, chart = _ask("word"), None, None
    if report.pos not in wording.PARTS_OF_SPEECH:
        quoted = _ask("examples", word=report.word, pos=report.pos, top=8)
        return render_template("word.html", report=report, quoted=quoted)
    with suppress(WordError, NotBuiltError):  # the report says why there are none
        near = _ask("neighbors", word=report.word, pos=report.pos, top=None)
        words = [report.word, *(other.word for other in near.neighbors if other.pos == report.pos)]
        chart = _ask("word_map", words=words, pos=report.pos, where=None)
    return render_template("word.html", report=report, near=near, chart=chart)


@pages.get("/sentence")
def sentence() -> ResponseReturnValue:
    """A word that can't be answered for leaves the sentence there, to choose another from."""
    if not _is_given("sentence"):
        _lanes().load_sentence_models()  # while the sentence is being typed
        return render_template("sentence_start.html")
    if not _lanes().load_sentence_models(_PATIENCE_SECONDS):
        return render_template("sentence_waiting.html"), 202, {"Refresh": "1"}
    reading, chosen, ranking, problem = _ask("tokens"), None, None, None
    if _is_given("target"):
        asked = read_parameters(VIEWS["sentence"], request.args, {})
        named = [t for t in reading.tokens if asked["target"].lower() in (t.text.lower(), t.word)]
        chosen = next((t for t in named if asked.get("offset") in (None, t.offset)), None)
        try:
            place = {"sentence": reading.sentence, "offset": chosen.offset} if chosen else {}
            ranking = _ask("sentence", **place)
        except SemdbError as error:
            problem = error.message
    return render_template(
        "sentence.html",
        reading=reading,
        chosen=chosen,
        ranking=ranking,
        problem=problem,
        in_corpus=ranking and _corpus_has(ranking.target, ranking.pos),
    )


def _corpus_has(lemma: str, pos: str) -> bool:
    try:
        found: Any = _lanes().ask("examples", {"word": lemma, "pos": pos, "top": 1})
    except WordError:
        return False
    return bool(found.word == lemma)


@pages.get("/compare")
def compare() -> ResponseReturnValue:
    if _is_given("word") and (_is_given("other") or _is_given("where")):
        return render_template("compare.html", result=_ask("compare"))
    return render_template("compare_start.html")


@pages.get("/subcorpora")
def subcorpora() -> ResponseReturnValue:
    if _is_given("word") or not _is_given("where"):
        return redirect(links.here("compare"))
    return render_template("subcorpora.html", result=_ask("subcorpora"))


@pages.get("/<any(examples, words, senses, trend, regions):name>")
def single_view(name: str) -> ResponseReturnValue:
    return render_template(f"{name}.html", result=_ask(name))
