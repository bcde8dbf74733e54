"""What the tests of md25.exe share. Each is run as

    test_NAME.py WINDOWS_PROGRAM LINUX_PROGRAM [TEST...]

with WINEPREFIX set to a prefix that is made already, and a DISPLAY that has OpenGL.
"""
import contextlib
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
WINDOWS = ["wine", os.path.abspath(sys.argv[1])]
LINUX = [os.path.abspath(sys.argv[2])]
MODELS = Path("/usr/share/assimp/models/MD2")
DEVICES = Path(os.environ["WINEPREFIX"]) / "dosdevices"
PATIENCE = 120  # seconds


def call(program, words, cwd, status):
    done = subprocess.run([*program, *map(str, words)], cwd=cwd, capture_output=True,
                          stdin=subprocess.DEVNULL, timeout=PATIENCE)
    assert done.returncode == status, (words, done.returncode, done.stderr.decode())
    return (done.stderr if status else done.stdout).decode()


def windows(*words, cwd=None):
    """Returns the output, with its line ends as they are."""
    return call(WINDOWS, words, cwd, 0)


def linux(*words, cwd=None):
    return call(LINUX, words, cwd, 0)


def refused(message, *words):
    said = call(WINDOWS, words, None, 1)
    assert message in said, (words, said)


def write(path, contents):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(contents.encode() if isinstance(contents, str) else contents)


def put_player(folder):
    """A Quake 2 player with a skin."""
    write(f"{folder}/tris.md2", (MODELS / "sydney.md2").read_bytes())
    shutil.copy(MODELS / "sydney.bmp", f"{folder}/tris.bmp")


def tree(folder):
    """Each file's bytes, and None for each folder."""
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
            for path in Path(folder).rglob("*")}


def assert_same_trees(first, second):
    a, b = tree(first), tree(second)
    differing = [name for name in a.keys() | b.keys() if a.get(name, 0) != b.get(name, 0)]
    assert a and not differing, differing


@contextlib.contextmanager
def mapped(device, folder):
    """Makes a folder into one of Wine's drives, such as "q:", or shares, as "unc/server/share"."""
    link = DEVICES / device
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(os.path.abspath(folder))
    try:
        yield
    finally:
        link.unlink()


class Running:
    """A program that is left to run, with its output and its messages in one."""

    def __init__(self, program, *words):
        self.process = subprocess.Popen([*program, *words], stdin=subprocess.PIPE, encoding="utf-8",
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stdout:
            self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def wait_for(self, text):
        """Returns the next line that holds the text."""
        passed, end = [], time.monotonic() + PATIENCE
        while (line := self.lines.get(timeout=end - time.monotonic())) is not None:
            if text in line:
                return line
            passed.append(line)
        raise AssertionError(f"it ended with no {text!r}, after {passed}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()


def run(tests):
    """Runs each test in an empty folder."""
    failed = []
    for name, test in list(tests.items()):
        if not name.startswith("test_") or (sys.argv[3:] and name not in sys.argv[3:]):
            continue
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                test()
            except (AssertionError, queue.Empty):
                traceback.print_exc()
                failed.append(name)
            os.chdir("/")
    sys.exit(" ".join(failed) or 0)
