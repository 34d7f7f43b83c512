"""A relay between the browser and a server on this machine, whose line can be cut."""

import socket
from contextlib import contextmanager, suppress
from threading import Event, Thread


class Relay:
    def __init__(self, port):
        self.target, self.listener = port, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.sockets, self.up, self.heard = [], True, Event()
        self.heard.set()
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Both ends hear that the line has closed, and no new one can be made."""
        self.up = False
        for end in self.sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def deafen(self):
        """The server's words are lost on the way, and neither end is told."""
        self.heard.clear()

    def mend(self):
        self.up, self.heard = True, Event()
        self.heard.set()

    def _accept(self):
        with suppress(OSError):
            while browser := self.listener.accept()[0]:
                try:
                    server = (
                        socket.create_connection(("127.0.0.1", self.target)) if self.up else None
                    )
                except OSError:
                    server = None
                if server is None:
                    browser.close()
                    continue
                self.sockets += [browser, server]
                for ends in [(browser, server, None), (server, browser, self.heard)]:
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, heard):
        with suppress(OSError):
            while data := source.recv(65536):
                if heard is None or heard.is_set():
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def relay_to(port):
    relay = Relay(port)
    try:
        yield relay
    finally:
        relay.cut()
        relay.listener.shutdown(socket.SHUT_RDWR)
        for end in [relay.listener, *relay.sockets]:
            end.close()
