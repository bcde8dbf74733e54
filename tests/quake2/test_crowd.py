"""15 players fight for ten game minutes, across a map change, in sight of a connected spectator."""
import re
import statistics
from pathlib import Path

from case import GameCase, brawl, main
from server import Server
from watcher import Watcher

MINUTE = 600  # frames
LARGEST_PACKET = 1400


def memory(game):
    """The server's own pages, in KiB."""
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{game.process.pid}/status").read_text())[1])


class Crowd(GameCase):
    def join(self, game, watcher):
        game.run_until(lambda: watcher.keep_up() or watcher.snapshot > 0, pause=.01)

    def fight(self, unwrapped, minutes):
        """Returns each packet's size, and the memory in use after each minute."""
        game = Server(self.site(), unwrapped=unwrapped, sv_reconnect_limit=0)
        try:
            watcher = Watcher(game)
            self.join(game, watcher)
            frames, sizes, used = brawl(game, range(2, 17), seed=2), [], []
            for minute in range(minutes):
                if minute == minutes // 2:
                    self.change_map(game, watcher)
                watcher.sizes.clear()
                for frame, _ in zip(range(MINUTE), frames):
                    game.run(watched=frame == MINUTE - 1)
                    watcher.keep_up()
                self.assertEqual(len(game.showing("l_tris.md2")) >= 10, not unwrapped)
                sizes += watcher.sizes
                used.append(memory(game))
        finally:
            console = game.close()
        self.assertEqual(re.findall(".*(?:overflow|dumped|md25:).*", console), [])
        print(f"{'without' if unwrapped else 'with'} md25: {len(sizes)} packets of "
              f"{statistics.mean(sizes):.0f} bytes, at most {max(sizes)}; KiB by the minute: {used}")
        return sizes, used

    def change_map(self, game, watcher):
        game.events.clear()
        game.console("gamemap q2dm2")
        game.run_until(lambda: watcher.keep_up() or "spawn" in game.events)
        watcher.snapshot = -1
        self.join(game, watcher)
        for number in game.present:
            game.order("begin", number)
            game.run()
            watcher.keep_up()

    def test_nothing_overflows_or_grows(self):
        plain_sizes, _ = self.fight(unwrapped=True, minutes=10)
        sizes, used = self.fight(unwrapped=False, minutes=10)
        self.assertGreater(statistics.mean(sizes), statistics.mean(plain_sizes))
        self.assertGreaterEqual(len(sizes), 10 * MINUTE - 10)  # a snapshot is dropped if over the rate
        self.assertLess(max(sizes), LARGEST_PACKET)
        self.assertLess(max(used[2:]) - used[1], 256)


if __name__ == "__main__":
    main()
