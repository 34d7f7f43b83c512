"""The code and the QR code by which students join."""

import re
import time
from urllib.parse import urlsplit

from markupsafe import Markup

from stage import Part, Text, cached
from stage.addresses import only_on_this_machine, qr_code
from stage.options import query
from stage.things import Browser

from .rooms import Room

HOW_TO_OPEN = Markup(
    "<h2>Phones cannot reach this server yet</h2><p>It listens on this machine alone. Stop it, and "
    "start it again with <code>make class</code>, or with <code>--server.address 0.0.0.0</code>. "
    "Then reload this page: the class will still be here.</p>"
)
NO_NETWORK = Markup(
    "<h2>This machine seems to be on no network</h2><p>Join the room’s, and open this page at the "
    "machine’s address on it.</p>"
)


def address_for_phones(browser: Browser) -> str | None:
    """Return the site's address as the room can reach it, if it can."""
    if not only_on_this_machine(browser.base):
        return browser.base
    if not browser.outside or only_on_this_machine(f"//{browser.outside}"):
        return None
    base = urlsplit(browser.base)
    return base._replace(netloc=re.sub(r"^(\[.*\]|[^:]*)", browser.outside, base.netloc)).geturl()


def code_and_count(room: Room) -> Markup:
    words = Markup('<b data-class-code="{0}">{0}</b> <span>{1} joined</span>')
    return words.format(room.code, len(room.seats))


def lifetime(room: Room) -> str:
    day = time.localtime(room.expires)
    return f"The class and its answers are deleted on {day.tm_mday} {time.strftime('%B %Y', day)}."


def invitation(room: Room, browser: Browser) -> list[Part | None]:
    """Return a picture, or else advice, and the words beside it."""
    if (base := address_for_phones(browser)) is None:
        picture = Text(NO_NETWORK if browser.outside else HOW_TO_OPEN, style="unreachable")
        how = Markup("<p>On this machine, open <b>{}join</b> and type</p>").format(browser.base)
    else:
        picture = Text(_qr(f"{base}join?{query({'code': room.code, 'ticket': room.ticket})}"))
        how = Markup("<p>Scan, or open <b>{}join</b> and type</p>").format(base)
    closed = Markup("<p>It is closed to new students.</p>") if room.progress.locked else ""
    code = Markup('<p class="letters" role="status">{}</p>').format(code_and_count(room))
    return [picture, Text(how + code + closed)]


@cached
def _qr(url: str) -> Markup:
    return Markup('<img class="qr" src="{}" alt="A QR code of {}">').format(qr_code(url), url)
