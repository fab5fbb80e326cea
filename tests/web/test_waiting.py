import time
from contextlib import closing

from semdb.messages import Wording
from semdb.web import pages
from semdb.web.app import create_app
from semdb.web.lanes import Lanes

PAGE = "/sentence?sentence=The+woman+ran+the+company.&target=ran"


def test_the_page_says_that_it_is_working_until_the_fetch_ends(sample_path, hub, monkeypatch):
    monkeypatch.setattr(pages, "_PATIENCE_SECONDS", 0.1)
    hub.may_answer.clear()
    with closing(Lanes(sample_path)) as lanes:
        get, deadline = create_app(lanes, Wording()).test_client().get, time.monotonic() + 120
        while not hub.asked and time.monotonic() < deadline:
            get(PAGE)
        waiting = get(PAGE)
        assert (waiting.status_code, waiting.headers["Refresh"]) == (202, "1")
        assert "Working on your sentence" in waiting.text
        assert get("/word?word=run").status_code == 200

        hub.may_answer.set()  # it has no model, so the counts answer
        assert lanes.load_sentence_models(120)
        answer = get(PAGE).text
    assert "This answer is without the language model" in answer
    assert "<b>managed</b>" in answer
    assert "fit " not in answer.partition("<main")[2]
    assert len(hub.asked) == 1
