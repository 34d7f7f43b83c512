"""The site's address, as other people's devices can reach it."""

import os
import re
from urllib.parse import urlsplit

from markupsafe import Markup

from stage import cached
from stage.addresses import only_on_this_machine, qr_code
from stage.things import Browser


def in_a_container() -> bool:
    """The Dockerfile says so. A container knows only its own address, which no phone can reach."""
    return bool(os.environ.get("CHALKBOARD_CONTAINER"))


def address_for_phones(browser: Browser) -> str | None:
    """Return the one that the browser used, or else the machine's own, if it listens there."""
    if not only_on_this_machine(browser.base):
        return browser.base
    if in_a_container() or not browser.outside or only_on_this_machine(f"//{browser.outside}"):
        return None
    base = urlsplit(browser.base)
    return base._replace(netloc=re.sub(r"^(\[.*\]|[^:]*)", browser.outside, base.netloc)).geturl()


@cached
def qr_picture(url: str) -> Markup:
    return Markup('<img class="qr" src="{}" alt="A QR code of {}">').format(qr_code(url), url[:120])
