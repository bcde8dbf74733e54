"""Runs a page's commands as its reader would, with a screen for windows and loopback for servers."""

import contextlib
import dataclasses
import os
import pathlib
import re
import shlex
import subprocess
import tempfile
import time

from page import Fault

PATIENCE = 300  # seconds that a command may take
WINDOW_SECONDS = "0.1"
USUAL_PORT = "27925"


@dataclasses.dataclass
class Result:
    status: int
    printed: str  # to either stream

    @property
    def failed(self) -> bool:
        """A window outlives a mistake in a file, so the status alone does not tell."""
        return self.status != 0 or re.search(r"(^|: )error: ", self.printed, re.M) is not None


def portable_words(line: str) -> list[str]:
    """Splits a command that means the same to cmd, PowerShell and sh."""
    odd = re.search(r"[$`%\\]", line) or re.search(r"""[|&;<'"*?#(){}~^]|\S>|>\S""",
                                                   re.sub(r'"[^"]*"', "x", line))
    if odd:
        raise Fault(f"cmd, PowerShell and sh differ over the {odd[0]} in: {line}")
    return shlex.split(line)


def take_option(arguments: list[str], name: str, default: str) -> str:
    """Removes an option from the arguments, and returns its value."""
    for i, word in enumerate(arguments):
        if word == name or word.startswith(name + "="):
            del arguments[i]
            return word.partition("=")[2] or arguments.pop(i)
    return default


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    process.wait()


class Terminal(contextlib.ExitStack):
    """Starts in an empty folder. Leaving it stops what it started, and removes the folder."""

    def __init__(self, program: list[str], own_screen: bool) -> None:
        super().__init__()
        self.program = program
        self.scratch = pathlib.Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.folder = self.scratch / "reader"
        self.folder.mkdir()
        self.ports: dict[str, str] = {}  # for each port that the page names, the one in use
        self.environment = {**os.environ, "SDL_AUDIODRIVER": "dummy",
                            "PATH": f"{self.scratch}{os.pathsep}{os.environ['PATH']}"}
        if own_screen:
            self.environment.pop("DISPLAY", None)
            self.environment.pop("WAYLAND_DISPLAY", None)
        (self.scratch / "md25").write_text(f'#!/bin/sh\nexec {shlex.join(program)} "$@"\n')
        (self.scratch / "md25").chmod(0o755)

    def enter(self, line: str) -> Result:
        """Runs one command. A line for md25 or cd goes through no shell."""
        name = line.split()[0]
        if name not in ("md25", "cd"):
            return self.run(["sh", "-ec", line])
        arguments = portable_words(line)[1:]
        if name == "cd":
            self.folder = (self.folder / " ".join(arguments)).resolve()
            return Result(0 if self.folder.is_dir() else 1, "")
        if arguments[-2:-1] == [">"]:
            return self.md25(arguments[:-2], self.folder / arguments[-1])
        return self.md25(arguments)

    def md25(self, arguments: list[str], output: pathlib.Path | None = None) -> Result:
        arguments = arguments or ["view"]  # the same window, which then takes --seconds
        verb = "" if "--help" in arguments else arguments[0]
        if verb == "serve":
            return self.serve(arguments)
        if verb == "view" or verb and (self.folder / verb).exists():
            self.start_screen()
            take_option(arguments, "--seconds", "")
            arguments += ["--seconds", WINDOW_SECONDS]
        if address := take_option(arguments, "--connect", ""):
            host, _, port = address.partition(":")
            if host not in ("127.0.0.1", "localhost") or (port or USUAL_PORT) not in self.ports:
                raise Fault(f"{address} is no server that this page has started")
            arguments += ["--connect", f"{host}:{self.ports[port or USUAL_PORT]}"]
        return self.run(self.program + arguments, output)

    def run(self, command: list[str], output: pathlib.Path | None = None) -> Result:
        ran = subprocess.run(command, cwd=self.folder, env=self.environment, timeout=PATIENCE,
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.PIPE if output else subprocess.STDOUT)
        if output:
            output.write_bytes(ran.stdout)
        return Result(ran.returncode, (ran.stderr if output else ran.stdout).decode(errors="replace"))

    def start_screen(self) -> None:
        if "DISPLAY" not in self.environment:
            screen = self.enter_context(subprocess.Popen(
                "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1440x900x24".split(),
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
            self.callback(stop, screen)
            assert screen.stdout
            self.environment["DISPLAY"] = f":{int(screen.stdout.readline())}"

    def serve(self, arguments: list[str]) -> Result:
        """Leaves a server running on a free port, and returns what it has printed once it listens."""
        if take_option(arguments, "--listen", "127.0.0.1") != "127.0.0.1":
            raise Fault("a server that a test runs must listen on 127.0.0.1")
        port = take_option(arguments, "--port", USUAL_PORT)
        log = self.scratch / f"server-{port}.log"
        server = subprocess.Popen(self.program + arguments + ["--listen", "127.0.0.1", "--port", "0"],
                                  cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                                  stdout=self.enter_context(log.open("wb")), stderr=subprocess.STDOUT)
        self.callback(stop, server)
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            status, printed = server.poll(), log.read_text(errors="replace")
            if found := re.search(r"127\.0\.0\.1:(\d+)\D", printed):
                self.ports[port] = found[1]
                return Result(0, printed.replace(f":{found[1]}", f":{port}"))
            if status is not None:
                return Result(status, printed)
            time.sleep(0.02)
        raise Fault("the server never printed its address")
