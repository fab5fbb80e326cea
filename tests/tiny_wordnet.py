"""A few made-up verb senses, written in the format of WordNet's database files."""

from collections import defaultdict

# name: (lemmas, hypernym)
SYNSETS = {
    "move": (["walk"], None),
    "speed": (["hurry", "rush", "run"], "move"),
    "control": (["direct", "own"], None),
    "oversee": (["manage", "run"], "control"),
    "consume": (["eat"], None),
    "sample": (["taste"], "consume"),
    "prepare": (["cook"], "consume"),
    "heed": (["follow"], None),
    "comply": (["obey"], "heed"),
    "quit": (["give_up", "ignore"], "heed"),
}
_LINE_BYTES = 200


def write(folder):
    folder.mkdir()
    offset = {name: f"{number * _LINE_BYTES:08d}" for number, name in enumerate(SYNSETS)}
    data, senses = [], defaultdict(list)
    for name, (lemmas, above) in SYNSETS.items():
        pointers = [f"@ {offset[above]} v 0000"] if above else []
        pointers += [
            f"~ {offset[other]} v 0000" for other, (_, up) in SYNSETS.items() if up == name
        ]
        fields = [offset[name], "00 v", f"{len(lemmas):02x}", *(f"{lemma} 0" for lemma in lemmas)]
        line = " ".join([*fields, f"{len(pointers):03d}", *pointers, "00 | a sense"])
        data.append(line.ljust(_LINE_BYTES - 1) + "\n")
        for lemma in lemmas:
            senses[lemma].append(offset[name])
    for pos in ("noun", "verb", "adj", "adv"):
        for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc"):
            (folder / name).touch()
    (folder / "lexnames").write_text("00\tverb.all\t2\n")
    (folder / "data.verb").write_text("".join(data), newline="\n")
    index = [
        f"{lemma} v {len(found)} 0 {len(found)} 0 {' '.join(found)}\n"
        for lemma, found in sorted(senses.items())
    ]
    (folder / "index.verb").write_text("".join(index))
    return folder
