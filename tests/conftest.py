import atexit
import gc
import os
import random
import shutil
import tempfile
from functools import cache

import pytest

from release.stored import RELEASE, unpack
from support import warm
from support.user import KICKOFF, REPOSITORY, User

TOOLS = (
    "sh",
    "bash",
    "git",
    "cat",
    "env",
    "sleep",
    "true",
    "false",
    "ls",
    "rm",
    "mkdir",
    "dirname",
    "sed",
    "grep",
    "tail",
    "uname",
    "which",
)


# With several workers, a long test that starts late runs on alone.
LONGEST = ("test_replay.py", "test_qwen.py", "test_claude.py")
IN_MEMORY = "/dev/shm"


def pytest_configure():
    """Keep temporary files in memory where there is room, since the tests do little else but write and delete them."""
    if "TMPDIR" in os.environ or not os.access(IN_MEMORY, os.W_OK):
        return
    runs_programs = not os.statvfs(IN_MEMORY).f_flag & os.ST_NOEXEC
    if runs_programs and shutil.disk_usage(IN_MEMORY).free > 2 << 30:
        tempfile.tempdir = IN_MEMORY


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are processors, since a test often waits for a program."""
    processors = yield
    return processors + 1


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in LONGEST)


def pytest_collection_finish():
    """Spare the tests that run in this process from searching all of pytest for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _shared_renders(tmp_path_factory, request):
    folder = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):
        folder = folder.parent
    warm.renders = folder / "renders"
    warm.renders.mkdir(exist_ok=True)


@cache
def tools_folder():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    for tool in filter(None, map(shutil.which, TOOLS)):
        os.symlink(tool, f"{folder}/{os.path.basename(tool)}")
    return folder


def new_user(folder):
    """PATH holds a few basic tools and nothing else, so that no agent on this machine can be reached."""
    for name in ("project", "home", "tmp"):
        (folder / name).mkdir()
    env = {
        "HOME": str(folder / "home"),
        "TMPDIR": str(folder / "tmp"),
        "PATH": f"{folder}/home/bin:{tools_folder()}",
        "SHELL": f"{tools_folder()}/bash",
        "TENURE_TODAY": "2026-03-10",
        "GIT_CONFIG_NOSYSTEM": "1",
        "OPENBLAS_NUM_THREADS": "1",  # or numpy's idle threads spin
    }
    return User(folder / "project", env)


@pytest.fixture
def newcomer(tmp_path):
    """Someone who has not run `tenure init`."""
    return new_user(tmp_path.resolve())


@pytest.fixture(scope="session")
def _initialised(tmp_path_factory):
    first = new_user(tmp_path_factory.mktemp("initialised").resolve())
    first.run("init", "--yes")
    return first


@pytest.fixture(scope="session")
def _merged(tmp_path_factory, _initialised):
    first = like(_initialised, new_user(tmp_path_factory.mktemp("merged").resolve()))
    first.write("raw/2026-03-01--kickoff.md", KICKOFF)
    first.ingest()
    return first


@cache
def contents(top):
    """The bytes and mode of each file below a folder that no longer changes. A folder has None for bytes."""
    found = {}
    for path in sorted(top.rglob("*")):
        data = None if path.is_dir() else path.read_bytes()
        found[str(path.relative_to(top))] = (data, path.stat().st_mode)
    return found


def like(original, user):
    """Give the user a copy of the original's project and home."""
    for name in ("project", "home"):
        top = user.root.parent / name
        for path, (data, mode) in contents(original.root.parent / name).items():
            if data is None:
                os.mkdir(f"{top}/{path}")
                continue
            handle = os.open(f"{top}/{path}", os.O_WRONLY | os.O_CREAT, mode)
            os.write(handle, data)
            os.close(handle)
    return user


@pytest.fixture
def user(newcomer, _initialised):
    return like(_initialised, newcomer)


@pytest.fixture
def merged(newcomer, _merged):
    """A vault with one source merged into wiki/concepts/retry-policy.md."""
    return like(_merged, newcomer)


@pytest.fixture
def released(newcomer):
    """The vault that the release made, in format 1."""
    return unpack(RELEASE["files"], newcomer)


@pytest.fixture
def shared():
    folder = REPOSITORY.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip("the public test data is not in ../shared/data")
    return folder


@pytest.fixture
def chance():
    return random.Random(2026)
