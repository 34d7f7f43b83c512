"""Run a script or a module as Python would, with mocks for all that could leave this machine.

Streamlit's lookups are replaced before any of Chalkboard's code runs. Any other call to the outside
is stopped, and a server that asks for every network gets 127.0.0.1. The log notes each of these.
"""

import runpy
import sys

from streamlit import net_util
from streamlit.web.server.starlette import starlette_server

INSIDE, OUTSIDE = "192.0.2.7", "203.0.113.9"  # addresses that are kept for examples
CALLED_OUT = "CALLED OUT"


def look_up():
    print(CALLED_OUT, "for the public address", flush=True)
    return OUTSIDE


def stop_calls(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host != "127.0.0.1":
        print(CALLED_OUT, "to", host, flush=True)
        raise PermissionError(host)


def bind_here(address, *more, bind=starlette_server._bind_socket):
    print("Asked to listen on", address, flush=True)
    return bind("127.0.0.1", *more)


if __name__ == "__main__":
    sys.addaudithook(stop_calls)
    net_util.get_external_ip, net_util.get_internal_ip = look_up, lambda: INSIDE
    starlette_server._bind_socket = bind_here
    del sys.argv[0]
    if sys.argv[0] == "-m":
        del sys.argv[0]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")
