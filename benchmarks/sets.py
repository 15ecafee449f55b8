"""The public search sets as vaults, and nDCG@10 on them."""

import json
import math
import sqlite3
from itertools import pairwise
from pathlib import Path

from tenure.text.words import is_cjk, stem, words
from tenure.vault.project import find_project

SETS = ("cranfield", "xquad-en", "xquad-ru", "xquad-zh")


def make_vault(folder, data, language="en"):
    (folder / ".tenure").mkdir(parents=True, exist_ok=True)
    (folder / ".tenure/config.yml").write_text(
        f"format: 1\nlanguage: {language}\nvaults:\n  - {{name: main, wiki: wiki, raw: raw}}\n"
    )
    (folder / "wiki/concepts").mkdir(parents=True, exist_ok=True)
    for name, doc in data["docs"].items():
        header = f"---\ntype: concept\ntitle: {json.dumps(doc['title'], ensure_ascii=False)}\n---\n"
        (folder / f"wiki/concepts/{name}.md").write_text(header + doc["text"] + "\n")
    return find_project(folder)


def ndcg(queries, rank):
    """`rank` gives document ids or paths for a question, best first."""
    total = 0.0
    for query in queries:
        found = [Path(path).stem for path in rank(query["text"])[:10]]
        gain = sum(1 / math.log2(n + 2) for n, name in enumerate(found) if name in query["relevant"])
        total += gain / sum(1 / math.log2(n + 2) for n in range(min(10, len(query["relevant"]))))
    return total / len(queries)


def snowball_baseline(data):
    """Plain FTS5 on Snowball stems, CJK as characters and pairs, every word joined by OR."""

    def terms(text):
        every = words(text.replace("+", " ").replace("#", " "))
        pairs = [a + b for a, b in pairwise(every) if is_cjk(a[0]) and is_cjk(b[0])]
        return [stem(word) for word in every] + pairs

    db = sqlite3.connect(":memory:")
    db.execute("create virtual table docs using fts5(name unindexed, body, tokenize = ascii)")
    rows = [(name, " ".join(terms(f"{doc['title']} {doc['text']}"))) for name, doc in data["docs"].items()]
    db.executemany("insert into docs values (?, ?)", rows)

    def rank(question):
        expression = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(question)))
        return [name for (name,) in db.execute("select name from docs(?) order by rank limit 10", (expression,))]

    return rank
