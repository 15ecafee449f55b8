"""`tenure view` against `tenure lint`, on an existing wiki: python benchmarks/view.py ARCHIVE_OF_A_WIKI"""

import shutil
import sys
from pathlib import Path

from measure import TENURE, medians, project, run, seconds

archive = Path(sys.argv[1]).resolve()
with project() as root:
    shutil.unpack_archive(archive, theirs := root.with_name("theirs"))
    run(TENURE, "init", theirs)
    tenure = (TENURE, "--project", theirs)
    times = medians(7, lint=lambda n: seconds(*tenure, "lint"), view=lambda n: seconds(*tenure, "view", "--no-open"))
    size = (theirs / ".tenure/local/view.html").stat().st_size / 1e6
    print(f"| {size:.1f} MB | {times['view'] / times['lint']:.1f}× lint | {times['view']:.2f} s |")
