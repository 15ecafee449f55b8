"""nDCG@10 on public search sets: python benchmarks/quality.py FOLDER_OF_SETS [--multilingual]"""

import json
import sys
import tempfile
from pathlib import Path

from sets import SETS, make_vault, ndcg, snowball_baseline
from tenure.search import rank
from tenure.search.find import best
from tenure.search.index import with_index
from tenure.search.meaning import setup

rank.CATCH_UP_SECONDS = float("inf")
models = [setup.ENGLISH] + [setup.MULTILINGUAL] * ("--multilingual" in sys.argv)


def score(project, queries, mode):
    def work(index):
        ranker = rank.Ranker(index, mode)
        assert ranker.mode == mode, ranker.warnings
        return ndcg(queries, lambda question: [entry.path for entry, _ in best(index, ranker.scores(question), 10)])

    return with_index(project, work)


print("| set | Snowball baseline | keywords |", " | ".join(f"hybrid, {model}" for model in models), "|")
for name in SETS:
    data = json.loads(Path(sys.argv[1], f"{name}.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        project = make_vault(Path(scratch), data)
        row = [ndcg(data["queries"], snowball_baseline(data)), score(project, data["queries"], "lex")]
        for model in models:
            setup.choose(project, setup.fetch(model))
            row.append(score(project, data["queries"], "hybrid"))
        print(f"| {name} |", " | ".join(f"{value:.3f}" for value in row), "|", flush=True)
