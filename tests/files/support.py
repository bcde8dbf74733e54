"""What the tests of the files library share. Each is run with the path of a build of shell.c."""
import contextlib
import io
import os
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

SHELL = os.path.abspath(sys.argv[1])
UNREADABLE = "unreadable"


class Files:
    """One md25_files."""

    def __init__(self, process, number):
        self.process, self.number, self.messages, self.probes = process, number, [], 0

    def call(self, name, path=""):
        print(self.number, name, path, file=self.process.stdin, flush=True)
        values = []
        while (line := self.process.stdout.readline()) != "\n":
            assert line.startswith(("=", f"!{self.number} ")), f"{name} {path} gave {line!r}"
            if line[0] == "=":
                values.append(line[1:-1])
            else:
                self.messages.append(line[3:-1])
        return values

    def add(self, path):
        return bool(self.call("add", path))

    def read(self, path):
        for value in self.call("read", path):
            return value if value == UNREADABLE else bytes.fromhex(value)

    def said(self, text):
        """There has been one message since the last call, and it holds the text."""
        assert len(self.messages) == 1 and text in self.messages.pop(), (text, self.messages)

    def wait(self, done):
        """Polls until done(the paths that have changed), and returns those."""
        changed = set()
        for _ in range(12000):
            changed.update(self.call("changed"))
            if done(changed):
                return changed
            time.sleep(0.005)
        raise AssertionError(f"only {changed} changed, with {self.messages}")

    def changes_so_far(self):
        """Saves a file of its own, and returns what else changed before that was seen."""
        self.probes += 1
        probe = f"./probe{self.number}-{self.probes}"
        self.read(probe)
        write(probe, b"1")
        return self.wait(lambda changed: probe in changed) - {probe}


@contextlib.contextmanager
def two_instances():
    """They are in one process, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with subprocess.Popen([SHELL], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              encoding="utf-8") as process:
            both = Files(process, 0), Files(process, 1)
            yield both
        os.chdir("/")
    assert process.returncode == 0
    assert both[0].messages == both[1].messages == [], (both[0].messages, both[1].messages)


def run(tests):
    for name, test in tests.items():
        if name.startswith("test_"):
            print(name, flush=True)
            with two_instances() as both:
                test(*both[:test.__code__.co_argcount])


def write(path, contents):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(contents)


def packed(path, entries, method=zipfile.ZIP_DEFLATED):
    """The bytes of an archive of that name."""
    if path.lower().endswith(".pak"):
        body, directory = b"", b""
        for name, contents in entries.items():
            directory += struct.pack("<56sII", name.encode(), 12 + len(body), len(contents))
            body += contents
        return struct.pack("<4sII", b"PACK", 12 + len(body), len(directory)) + body + directory
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, contents in entries.items():
            archive.writestr(name, contents)
    return stream.getvalue()


def write_layer(path, entries, *method):
    """Writes an archive, or else a folder."""
    if path.lower().endswith((".pak", ".pk3", ".zip")):
        return write(path, packed(path, entries, *method))
    Path(path).mkdir(parents=True, exist_ok=True)
    for name, contents in entries.items():
        write(f"{path}/{name}", contents)
