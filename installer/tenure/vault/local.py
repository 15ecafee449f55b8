"""The project's root, and what one machine keeps in it. On the hook's path."""

import marshal
import mmap
import os
import time
import zlib

from tenure import __version__
from tenure.typed import Any

CONFIG = ".tenure/config.yml"
LOCAL = ".tenure/local"
CACHE = f"{LOCAL}/cache"
STATE = f"{LOCAL}/state"
# Raise the number when a cache's contents change shape or meaning.
CACHE_VERSION = f"{__version__}/10"
_TICK_NS = 20_000_000


def find_root(start: str) -> str | None:
    folder = os.path.realpath(start)
    while not os.path.isfile(os.path.join(folder, CONFIG)):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    return folder


def stamp(status: os.stat_result) -> int:
    """A number that changes when the file does."""
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def settled_stamp(status: os.stat_result) -> int:
    """A stamp fit to keep. A file written this very tick could change again unseen, so we wait the tick out."""
    age = time.time_ns() - status.st_ctime_ns
    if 0 <= age < _TICK_NS:
        time.sleep((_TICK_NS - age) / 1e9)
    return stamp(status)


def stamp_at(path: str, settled: bool = False) -> int:
    """The file's stamp, or zero if it is not there."""
    try:
        status = os.stat(path)
    except OSError:
        return 0
    if settled:
        return settled_stamp(status)
    return stamp(status)


def stamps(root: str, paths: list[str], settled: bool = False) -> list[int]:
    return [stamp_at(f"{root}/{path}", settled) for path in paths]


def load(path: str) -> Any:
    """What `save` kept, or None if it is missing, damaged or another version's."""
    try:
        with open(path, "rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)  # which spares copying a megabyte
    except (OSError, ValueError):
        return None
    seal = mapped.readline()
    data = memoryview(mapped)[len(seal) :]
    return marshal.loads(data) if seal == _seal(data) else None


def save(path: str, value: Any) -> None:
    """Keep a cache."""
    data = marshal.dumps(value)
    try:
        replace(path, _seal(data) + data)
    except OSError:
        return  # a read-only or full disk only makes us slower


def replace(path: str, data: bytes) -> None:
    """Write an untracked file so that a reader sees the old one or the new one."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    temporary = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(temporary, "xb") as file:
            file.write(data)
        os.replace(temporary, path)
    finally:
        if os.path.exists(temporary):
            os.unlink(temporary)


def _seal(data: bytes | memoryview) -> bytes:
    """A cache's first line: its version and checksum. Marshal trusts what it reads, so a cache is checked first."""
    return f"{CACHE_VERSION} {marshal.version} {zlib.crc32(data):08x}\n".encode()
