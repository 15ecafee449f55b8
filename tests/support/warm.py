"""A Python that has done Tenure's imports once, and runs one call after another.

Starting a process is most of a short command's time. Each call still has its own arguments, folder, environment,
streams and exit status, and none of Tenure's caches. A hook, which ends its process, and a call with a prelude, which
may do anything to it, are forked. With FORK_EVERY_CALL=1 all are. Run as a script, this file is that Python.
"""

import atexit
import gc
import hashlib
import importlib
import json
import os
import pkgutil
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

TIMEOUT = 120
STREAMS = {"stdin": "r", "stdout": "w", "stderr": "w"}
LOADED_LATE = ("chardet", "psutil", "webvtt")
RENDERING = {"init", "upgrade", "doctor", "vault", "uninstall"}
NOT_LOADED = ("tenure.__main__", "tenure.mcp", "tenure.search.meaning")  # the last two need extras
STARTING_ENV = dict(os.environ)
PROCESS_TIME = time.process_time
renders = None  # a folder that all the workers of a run share; set before the first call


class WarmPython:
    def __init__(self):
        command = [sys.executable, "-P", __file__, renders]
        self.process = subprocess.Popen(command, env={}, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        atexit.register(self.process.communicate)

    def status_of(self, call):
        print(json.dumps(call), file=self.process.stdin, flush=True)
        if answer := self.process.stdout.readline():
            return int(answer)
        warm_python.cache_clear()  # the call has ended it
        return self.process.wait()


@cache
def warm_python(forks, forks_copier):
    """Return this test process's own, started on first use. Forks have others, since a large one is slow to fork."""
    return WarmPython()


def run_warm(arguments, cwd, env, stdin, prelude):
    """Return what `subprocess.run` would for `python -m tenure`. The prelude is code to run before it."""
    forks = bool(prelude or "hook" in arguments or os.environ.get("FORK_EVERY_CALL"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_bytes(stdin)
        call = {"arguments": arguments, "cwd": str(cwd), "env": env, "folder": folder, "prelude": prelude}
        python = warm_python(forks, forks and may_render(arguments))
        status = python.status_of([forks, call])
        if status == -signal.SIGALRM:
            raise subprocess.TimeoutExpired(arguments, TIMEOUT)
        stdout = Path(folder, "stdout").read_bytes()
        stderr = Path(folder, "stderr").read_bytes()
    return subprocess.CompletedProcess(arguments, status, stdout, stderr)


def may_render(arguments):
    """A wrong guess only costs time."""
    return not RENDERING.isdisjoint(arguments)


def needs_new_interpreter(env):
    """Say whether the call sets what Python reads as it starts."""
    return any(name.startswith(("PYTHON", "LC_", "LANG", "TZ")) for name in env)


def serve(renders):
    import tenure

    for module in pkgutil.walk_packages(tenure.__path__, "tenure."):
        if not module.name.startswith(NOT_LOADED):
            importlib.import_module(module.name)
    for name in LOADED_LATE:
        importlib.import_module(name)
    re._MAXCACHE = 5000
    gc.freeze()  # or each child's first collection would copy the whole heap
    with open(os.dup(0)) as calls, open(os.dup(1), "w") as answers:
        for forks, call in map(json.loads, calls):
            if may_render(call["arguments"]):
                prepare_copier(renders)
            status = run_forked(call) if forks else run_here(call)
            print(status, file=answers, flush=True)


@cache
def prepare_copier(renders):
    remember_compiled()
    remember_renders(renders)


def remember_compiled():
    """Have Jinja remember the code that it makes of each text, which is half of a render."""
    import jinja2

    compile_anew = jinja2.Environment.compile
    compiled = {}

    def compile_once(environment, source, name=None, filename=None):
        environment.preprocess(source, name, filename)  # copier resets its `yield` tag here
        if (source, name) not in compiled:
            compiled[source, name] = compile_anew(environment, source, name, filename)
        return compiled[source, name]

    jinja2.Environment.compile = compile_once


def remember_renders(renders):
    """Have Copier render the same files with the same answers only once in a run. Later calls get a copy."""
    import copier

    render_anew = copier.run_copy

    def render_once(source, out, data, **options):
        files = sorted(file for file in Path(source).rglob("*") if file.is_file())
        template = [(file.relative_to(source), file.read_bytes()) for file in files]
        kept = renders / hashlib.sha256(repr((template, data, options)).encode()).hexdigest()
        with FileLock(f"{kept}.lock"):
            if kept.exists():
                shutil.copytree(kept, out)
            else:
                render_anew(source, out, data, **options)
                shutil.copytree(out, kept)

    copier.run_copy = render_once


def note_patterns(file):
    """Have this child list each regular expression that it has to compile, which is half of a short command."""
    compile_anew = re._compiler.compile

    def compile_and_note(pattern, flags=0):
        if isinstance(pattern, str):
            with suppress(OSError), file.open("a") as notes:
                print(json.dumps([pattern, flags]), file=notes)
        return compile_anew(pattern, flags)

    re._compiler.compile = compile_and_note


def compile_patterns(file):
    """Compile what a child listed, for later children. A pattern that warns or fails is left to do so again."""
    if not file.exists():
        return
    for line in file.read_text().splitlines():
        with suppress(Exception), warnings.catch_warnings(action="error"):
            re.compile(*json.loads(line))


def run_forked(call):
    patterns = Path(call["folder"], "patterns")
    child = os.fork()
    if child == 0:
        note_patterns(patterns)
        os._exit(run(**call))
    _, status = os.waitpid(child, 0)
    compile_patterns(patterns)
    return os.waitstatus_to_exitcode(status)


def run_here(call):
    for function in cached_functions(len(sys.modules)):
        function.cache_clear()
    return run(**call)


def run(arguments, cwd, env, folder, prelude):
    """Return the exit status."""
    signal.alarm(TIMEOUT)
    try:
        open_streams(folder)
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(STARTING_ENV | env)
        sys.argv = ["tenure", *arguments]
        forget_earlier_calls()
        exec(prelude, {})
        sys.modules["tenure.main"].main()
    except SystemExit as stop:
        return int(stop.code or 0)
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        signal.alarm(0)
    return 0


def open_streams(folder):
    for number, (name, mode) in enumerate(STREAMS.items()):
        handle = os.open(Path(folder, name), os.O_RDWR | os.O_CREAT | os.O_APPEND)
        os.dup2(handle, number)
        os.close(handle)
        setattr(sys, name, os.fdopen(number, mode, errors="surrogateescape", newline="\n", closefd=False))


def forget_earlier_calls():
    """Put back what a process would start with, and renew each thing that a module reads only once."""
    from tenure import cli
    from tenure.vault import history

    cli.launcher_root = ""
    history.INVOCATION = f"{time.time_ns():020d}-{os.getpid()}"
    tempfile.tempdir = None
    if plumbum := sys.modules.get("plumbum"):  # copier runs git with its copy of the environment
        plumbum.local.env.clear()
        plumbum.local.env.update(os.environ)
    started = PROCESS_TIME()
    time.process_time = lambda: PROCESS_TIME() - started


@cache
def cached_functions(module_count):
    """All of Tenure's. They are looked for again once more modules have been loaded."""
    ours = [module for name, module in sys.modules.items() if name.startswith("tenure.")]
    return [value for module in ours for value in vars(module).values() if hasattr(value, "cache_clear")]


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
