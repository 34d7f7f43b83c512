"""What a visitor does with a mouse or a finger, and what they then see."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

DRAWN = """chart => [...chart.querySelectorAll('.trace:not([style*="display: none"]) path')]
    .map(path => path.getAttribute('d') + path.getAttribute('transform')).join()"""
# What scrolls, or lies outside the window.
OVERFLOWING = """() => [...document.querySelectorAll(
    "html, .stMain, .live-slot, .live-panel, .live-text, .table, .live-slot :is(input, button)"
)].filter(node => {
    const box = node.getBoundingClientRect();
    const hides = getComputedStyle(node).overflowX !== "visible";
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = node;
    const scrolls = scrollHeight > clientHeight + 2 || scrollWidth > clientWidth + 2;
    return box.right > innerWidth + 1 || box.bottom > innerHeight + 1 || box.top < -1
        || (scrolls && (hides || node.matches("html")) && !node.matches("input"));
}).map(node => node.outerHTML.slice(0, 90))"""


def link(page):
    return dict(parse_qsl(urlsplit(page.url).query))


QUIET = """async () => {
    const { stage } = await import(document.querySelector("script[src*=live][type=module]").src);
    const running = document.querySelector(".stApp:not([data-test-script-state=notRunning])");
    const charts = [...document.querySelectorAll(".live-chart")];
    if (running || document.querySelector(".gliding")) return false;
    return stage.channel.idle && charts.every(c => c.querySelector("svg, canvas"));
}"""


def settled(page, then=300):
    """Wait until the page has stopped changing."""
    for _ in range(400):
        if page.evaluate(QUIET):
            return page.wait_for_timeout(then)
        page.wait_for_timeout(50)
    raise AssertionError("The page did not come to rest.")


def panel(page, name):
    return page.locator(f"[data-panel={name}]")


def slider(page, name):
    return page.get_by_role("slider", name=name).first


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


def along(track, share):
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    return box["x"] + 10 + (box["width"] - 20) * share, box["y"] + box["height"] / 2


def on_pad(page, stroke):
    """A stroke is in the pad's own units, of which its side has 320."""
    box = page.locator(".live-pad rect").bounding_box()
    return [
        (box["x"] + x * box["width"] / 320, box["y"] + y * box["width"] / 320) for x, y in stroke
    ]


def strokes_shown(page):
    return page.locator(".live-pad path").get_attribute("d").count("M")


def drag(page, points, *, lift=True, steps=4):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=steps)
    if lift:
        page.mouse.up()


def swipe(page, points, *, hold=0):
    screen = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(0 if number else hold)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}( expand_\\w+)?$"))


def show_more(page):
    button(page, "Show more").click()


def choose(page, menu, option):
    box = page.get_by_role("combobox", name=menu)
    if box.evaluate("box => box.matches('select')"):
        box.select_option(label=option)
    else:
        box.click()
        page.get_by_role("option", name=option, exact=True).click()


def sees(page, words):
    expect(page.locator("body")).to_contain_text(words)


def download(page, name):
    with page.expect_download() as waiting:
        button(page, name).click()
    return waiting.value.path().read_bytes()


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def messages_sent(page):
    """Return a list that grows with each message on any socket. Call it, then reload."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    return sent
