"""quakec.py [OPTION...]: prints the nanoseconds that rule.qc takes for an actor's tick in DarkPlaces.

The options are for fteqcc. The status is 77 if either program is missing, or cannot be isolated.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAMES = HERE.parent / "tests/games"
SKIPPED = 77
SETTINGS = dict(sv_public=-1, net_address="127.0.0.1", net_address_ipv6="::1", prvm_runawaycheck=0)

sys.path.insert(0, str(GAMES))
from empty_map import empty_map  # noqa: E402


def write_game(folder: Path) -> None:
    (folder / "maps").mkdir(parents=True)
    (folder / "maps/void.bsp").write_bytes(empty_map())
    shutil.copy(HERE / "rule.qc", folder)
    (folder / "progs.src").write_text("progs.dat\nrule.qc\n")
    subprocess.run(["fteqcc", *sys.argv[1:]], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    settings = "".join(f'set {name} "{value}"\n' for name, value in SETTINGS.items())
    (folder / "quake.rc").write_text(settings + "map void\n")


def main() -> int:
    server = shutil.which("darkplaces", path=os.environ["PATH"] + ":/usr/games")
    if not server or not shutil.which("fteqcc"):
        return SKIPPED
    with tempfile.TemporaryDirectory(prefix="md25-quakec-") as work:
        write_game(Path(work) / "id1")
        command = [GAMES / "isolated", work, server, "-dedicated", "-basedir", work, "-nohome",
                   "-noconfig", "-ip", "127.0.0.1"]
        game = subprocess.run(command, timeout=60, encoding="latin-1", stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    answer = re.search(r"ns an actor: (\S+)", game.stdout)
    if not answer:
        print("DarkPlaces gave no time:\n" + game.stdout[-2000:], file=sys.stderr)
        return game.returncode or 1
    print(answer[1])
    return 0


if __name__ == "__main__":
    sys.exit(main())
