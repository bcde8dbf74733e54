"""The commands that keep running: a window that reloads, and a server."""
import os
import signal
from pathlib import Path

from programs import LINUX, PATIENCE, WINDOWS, Running, linux, refused, run, write

RULES = 'print("version %d")\nreturn require "player"\n'


def test_the_window_reloads_each_save_however_it_is_made():
    linux("init", "私の mod")
    rules = Path("私の mod/rules.lua")
    write(rules, RULES % 1)
    with Running(WINDOWS, "view", ".\\私の mod", "--size", "320x240") as view:
        view.wait_for("version 1")
        dates = rules.stat()
        write(rules, RULES % 2)
        view.wait_for("version 2")
        write(rules, RULES % 3)  # as on a disk whose dates are coarse
        os.utime(rules, ns=(dates.st_atime_ns, dates.st_mtime_ns))
        view.wait_for("version 3")
        write("next.lua", RULES % 4)  # a Windows program could not do this to a file that is open
        os.system('wine cmd /c move /y next.lua "私の mod\\rules.lua" >/dev/null')
        view.wait_for("version 4")


def test_each_system_serves_the_other():
    for server, client in (WINDOWS, LINUX), (LINUX, WINDOWS):
        with Running(server, "serve", "--port", "0", "--bots", "1") as serving:
            address = serving.wait_for("listening on 127.0.0.1:").split()[-1]
            refused("another program may have that port", "serve", "--port", address.split(":")[1])
            with Running(client, "trace", "--connect", address, "--seconds", "600") as playing:
                playing.wait_for("\tplayer2\t")
                playing.wait_for("\tbot1\t")
            serving.process.send_signal(signal.SIGINT)  # which Wine passes on as Ctrl+C
            assert serving.process.wait(PATIENCE) == 0


run(globals())
