"""Search, lint and ingest at 1,000 and 10,000 pages: python benchmarks/scale.py [PATH_TO_QMD]"""

import json
import shlex
import shutil
import sys
import time
from pathlib import Path

from measure import TENURE, WORDS, in_turns, median, medians, megabytes, project, ratio, run, seconds, write_pages

QMD = sys.argv[1] if sys.argv[1:] else None
# The agent takes a few milliseconds, so what is timed is Tenure.
AGENT = r"""
cat > "$KEEP"; echo "On [[page-1]]." >> "$TENURE_CARD"
printf '\nA new claim.\n- [[sources/%s]] "a fresh remark"\n' "$(basename "$TENURE_CARD" .md)" >> wiki/concepts/page-1.md
"""


def query(number):
    return f"{WORDS[100 + number]} {WORDS[300 + number]}"


def cold(*command):
    shutil.rmtree(".tenure/local/cache", ignore_errors=True)
    return seconds(*command)


def qmd_update(_):
    for file in Path(".qmd").glob("index.sqlite*"):
        file.unlink()
    return seconds(QMD, "update")


def copy(_):
    took = seconds("cp", "-r", "wiki", "../copy")
    shutil.rmtree("../copy")
    return took


def ingest(sources):
    for _ in range(sources):
        Path(f"raw/new-{time.time_ns()}.md").write_text(f"# {query(1)}\n\na fresh remark " + " ".join(WORDS[50:650]))
    return seconds(TENURE, "ingest", "--agent-cmd", f"KEEP={shlex.quote(str(Path('../brief').resolve()))}\n{AGENT}")


results = {}
for size in (1000, 10_000):
    with project() as root:
        write_pages(root, size)
        run(TENURE, "lint", "--fix")
        # No descriptions: thousands of them make each QMD search take seconds, which would flatter us.
        (root / ".qmd").mkdir()
        (root / ".qmd/index.yml").write_text("collections:\n  main: {path: wiki, pattern: '**/*.md'}\n")
        found = medians(
            3,
            index=lambda n: cold(TENURE, "search", query(n)),
            lint=lambda n: cold(TENURE, "lint"),
            **({"qmd_update": qmd_update} if QMD else {}),
        )
        shutil.rmtree(".tenure/local/cache")
        found["lint_mb"] = megabytes(TENURE, "lint")
        assert json.loads(run(TENURE, "search", query(0), "--json"))["hits"]
        assert not QMD or json.loads(run(QMD, "search", query(0), "--json"))
        searches = in_turns(
            15,
            search=lambda n: seconds(TENURE, "search", query(n)),
            **({"qmd_search": lambda n: seconds(QMD, "search", query(n))} if QMD else {}),
        )
        found["search"] = median(searches, "search")
        if QMD:
            found["search_by_qmd"] = ratio(searches, "search", "qmd_search")
        found["search_mb"] = megabytes(TENURE, "search", query(0))
        found |= medians(5, copy=copy, ingest=lambda n: ingest(1), ingest_5=lambda n: ingest(5))
        found["further"] = (found.pop("ingest_5") - found["ingest"]) / 4
        found["brief_tokens"] = len(Path("../brief").read_bytes()) / 4
        results[size] = found
        print(size, {name: round(value, 3) for name, value in found.items()}, flush=True)

small, large = results[1000], results[10_000]
if QMD:
    print(f"| search ÷ qmd search | {large['search_by_qmd']:.2f} |")
    print(f"| first index ÷ qmd update | {large['index'] / large['qmd_update']:.2f} |")
for name in ("index", "lint"):
    print(f"| {name}, 10,000 ÷ 1,000 pages | {large[name] / small[name]:.1f} |")
for name in ("ingest", "further"):
    print(f"| {name} ÷ (cp -r + search) | {large[name] / (large['copy'] + large['search']):.2f} |")
