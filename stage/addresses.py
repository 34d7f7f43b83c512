"""Web addresses for other people's devices."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno


def only_on_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.split(".")[-1] == "localhost"


def qr_code(url: str) -> str:
    return segno.make_qr(url, error="l").svg_data_uri(light="white", omitsize=True)
