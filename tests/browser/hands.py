"""What a visitor does with a mouse or a finger, and what they then see."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

DRAWN = """chart => [...chart.querySelectorAll('.trace:not([style*="display: none"]) path')]
    .map(path => path.getAttribute('d') + path.getAttribute('transform')).join()"""


def link(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def settled(page):
    """Wait until the page has stopped changing."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.wait_for_function(
        "[...document.querySelectorAll('.live-chart')].every(c => c.querySelector('svg'))"
    )
    page.wait_for_timeout(400)


def chart(page, name):
    found = page.get_by_role("img", name=name).first
    expect(found.locator(".trace").first).to_be_attached()
    return found


def wait_for_change(found, before):
    found.page.wait_for_function(
        f"([chart, before]) => ({DRAWN})(chart) !== before", arg=[found.element_handle(), before]
    )


def place(found, x, y):
    """Return where a point of a chart is on the screen."""
    found.scroll_into_view_if_needed()
    box = found.locator(".nsewdrag").bounding_box()
    (left, right), (bottom, top) = found.locator(".js-plotly-plot").evaluate(
        "p => [p.layout.xaxis.range, p.layout.yaxis.range]"
    )
    return box["x"] + box["width"] * (x - left) / (right - left), box["y"] + box["height"] * (
        top - y
    ) / (top - bottom)


def along(slider, share):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    return box["x"] + 10 + (box["width"] - 20) * share, box["y"] + box["height"] / 2


def on_pad(page, stroke):
    box = page.locator(".st-key-pad .upper-canvas").bounding_box()
    return [(box["x"] + x, box["y"] + y) for x, y in stroke]


def drag(page, points, *, lift=True, steps=4):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=steps)
    if lift:
        page.mouse.up()


def swipe(page, points):
    screen = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}( expand_\\w+)?$"))


def choose(page, menu, option):
    page.get_by_role("combobox", name=menu).click()
    page.get_by_role("option", name=option, exact=True).click()


def sees(page, words):
    expect(page.get_by_test_id("stMain")).to_contain_text(words)


def download(page, name):
    with page.expect_download() as waiting:
        button(page, name).click()
    return waiting.value.path().read_bytes()


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def messages_sent(page):
    """Return a list that grows with each message to the server. Call it, then reload."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    return sent
