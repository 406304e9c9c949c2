"""A loopback relay in front of the test's own server, which can lag, stall or drop as a phone's Wi-Fi does."""

import queue
import socket
import threading
import time
from contextlib import suppress


class Relay:
    round_trip = 0
    """Seconds added to the link."""

    def __init__(self, port):
        self._port, self._lines = port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._port))
                self._lines += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        on_the_way = queue.SimpleQueue()
        threading.Thread(target=self._deliver, args=(on_the_way, target), daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self.round_trip / 2, data))
        on_the_way.put(None)

    def _deliver(self, on_the_way, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                self.flowing.wait()
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def drop(self):
        lines, self._lines = self._lines, []
        for line in lines:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
            line.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._listener.close()
        self.flowing.set()
        self.drop()
