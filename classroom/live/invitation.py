"""The code and the QR code by which students join."""

import time

from markupsafe import Markup

from stage import Part, Text
from stage.options import query
from stage.things import Browser

from .reach import address_for_phones, in_a_container, qr_picture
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
IN_A_CONTAINER = Markup(
    "<h2>Phones cannot use this address</h2><p>A container cannot tell its machine’s address. "
    "Publish its port to the network, with <code>-p 8501:8501</code>. Then open Chalkboard at the "
    "machine’s name or network address, and start the class there.</p>"
)


def code_and_count(room: Room) -> Markup:
    words = Markup('<b data-class-code="{0}">{0}</b> <span>{1} joined</span>')
    return words.format(room.code, len(room.seats))


def lifetime(room: Room) -> str:
    day = time.localtime(room.expires)
    return f"The class and its answers are deleted on {day.tm_mday} {time.strftime('%B %Y', day)}."


def invitation(room: Room, browser: Browser) -> list[Part | None]:
    """Return a picture, or else advice, and the words beside it."""
    if (base := address_for_phones(browser)) is None:
        advice = NO_NETWORK if browser.outside else HOW_TO_OPEN
        picture = Text(IN_A_CONTAINER if in_a_container() else advice, style="unreachable")
        how = Markup("<p>On this machine, open <b>{}join</b> and type</p>").format(browser.base)
    else:
        picture = Text(
            qr_picture(f"{base}join?{query({'code': room.code, 'ticket': room.ticket})}")
        )
        how = Markup("<p>Scan, or open <b>{}join</b> and type</p>").format(base)
    closed = Markup("<p>It is closed to new students.</p>") if room.progress.locked else ""
    code = Markup('<p class="letters" role="status">{}</p>').format(code_and_count(room))
    return [picture, Text(how + code + closed)]
