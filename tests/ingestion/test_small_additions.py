from ingest_support import check, clause, ingest, sql, write

import semdb


def test_many_small_additions_leave_few_segments():
    for number in range(40):
        text = f"# meta::n = {number}\n" + clause(f"n{number}", "chase", "cat")
        ingest(write(f"{number}.conllu", text))
    assert len(sql("SELECT id FROM segments")) <= 16
    with semdb.open() as database:
        database.remove("3.conllu")
        assert database.examples("chase").total == 39
        assert database.examples("chase", where="n < 10").total == 9
        assert [w.frequency for w in database.words("chase", where="n < 10").words] == [9]
    assert check().ok
