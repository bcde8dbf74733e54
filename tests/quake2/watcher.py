"""A spectator who is really connected to the server, and notes the size of each snapshot.

It speaks just enough of the protocol to join, and to acknowledge snapshots so that the next is sent
as a difference. Its packets go by way of the stand-in, so that it keeps step with the server.
"""
import re
import struct

CONNECTIONLESS, RELIABLE = b"\xff" * 4, 1 << 31
PROTOCOL, QPORT, RATE = 34, 1, 15000
MOVE, COMMAND, SNAPSHOT = 2, 4, 20


class Watcher:
    def __init__(self, game):
        self.game = game
        self.sent = self.heard = self.reliable_bit = 0
        self.connected, self.snapshot, self.sizes = False, -1, []
        self.game.order("packet", 0, CONNECTIONLESS + b"getchallenge\n")

    def send(self, payload):
        self.sent += 1
        header = struct.pack("<2IH", self.sent, self.heard | self.reliable_bit, QPORT)
        self.game.order("packet", 0, header + payload)

    def command(self, text):
        self.send(bytes([COMMAND]) + text + b"\0")

    def hear_connectionless(self, words):
        if words[0] == b"challenge":
            info = rf'"\name\watcher\spectator\1\rate\{RATE}"'.encode()
            request = b"connect %d %d %s %s\n" % (PROTOCOL, QPORT, words[1], info)
            self.game.order("packet", 0, CONNECTIONLESS + request)
        elif words[0] == b"client_connect":
            self.connected = True
            self.command(b"new")

    def hear(self, packet):
        sequence, = struct.unpack_from("<I", packet)
        self.heard = sequence & ~RELIABLE
        self.sizes.append(len(packet))
        if packet[8:9] == bytes([SNAPSHOT]):
            self.snapshot, = struct.unpack_from("<i", packet, 9)
        if not sequence & RELIABLE:
            return
        self.reliable_bit ^= RELIABLE
        for verb, rest in re.findall(rb"\x0b(cmd|precache|reconnect) ?([ -~]*)\n\0", packet):
            self.snapshot = -1
            self.command({b"cmd": rest, b"precache": b"begin " + rest, b"reconnect": b"new"}[verb])

    def keep_up(self):
        """Call it after each frame."""
        for packet in self.game.packets:
            if packet.startswith(CONNECTIONLESS):
                self.hear_connectionless(packet[4:].rstrip(b"\0").split())
            else:
                self.hear(packet)
        self.game.packets = []
        if self.connected:
            self.send(struct.pack("<2Bi", MOVE, 0, self.snapshot) + bytes(9))
