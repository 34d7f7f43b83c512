"""The container's health check. It fails unless the server answers, and goes through no proxy."""

import os
import sys
from http.client import HTTPConnection
from posixpath import join

base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
server = HTTPConnection("127.0.0.1", int(os.environ["STREAMLIT_SERVER_PORT"]), timeout=10)
server.request("GET", join("/", base, "_stcore/health"))
sys.exit(server.getresponse().status != 200)
