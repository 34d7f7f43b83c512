"""What hands.py does, for a window that Selenium drives."""

from hands import QUIET
from selenium.common import JavascriptException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder, PointerInput
from selenium.webdriver.support.wait import WebDriverWait

# WebKit's driver hands over no console, so the page keeps its own list.
_LISTEN = """() => {
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    console.error = (...words) => faults.push(words.join(" "));
}"""
# The box of the last match that has these words and lies wholly in the window.
_IN_VIEW = """(selector, words) => [...document.querySelectorAll(selector)]
    .filter(node => node.textContent.replace(/\\s+/g, " ").includes(words))
    .map(node => node.getBoundingClientRect().toJSON())
    .findLast(({ left, top, right, bottom }) => right > left && bottom > top
        && left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1)"""
_RANGES = """panel => {
    const { xaxis, yaxis } = document.querySelector(`${panel} .js-plotly-plot`).layout;
    return [xaxis.range, yaxis.range];
}"""


class Window:
    def __init__(self, driver):
        self.driver = driver
        self.is_firefox = driver.name == "firefox"

    def open(self, url, width=1280, height=720):
        self._resize(width, height)
        self.driver.get(url)
        self.evaluate(_LISTEN)
        self.until("() => Boolean(document.querySelector('.live-root'))")
        self.settle()

    def _resize(self, width, height):
        # WebKit's driver has no finger, and Firefox's window cannot be as narrow as a phone.
        self.pointer = "touch" if self.is_firefox and width < height else "mouse"
        if self.is_firefox:
            tab, size = self.driver.current_window_handle, {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(tab, size)
        else:
            toolbar = self.evaluate("() => outerHeight - innerHeight")
            self.driver.set_window_size(width, height + toolbar)
        self.until("(w, h) => innerWidth === w && innerHeight === h", width, height)

    def evaluate(self, function, *arguments):
        """As the page itself. Firefox's driver would import a second copy of its modules."""
        call = "return window.eval(arguments[0])(...arguments[1])"
        return self.driver.execute_script(call, function, [*arguments])

    def until(self, function, *arguments, seconds=30):
        waiting = WebDriverWait(self.driver, seconds, 0.1, [JavascriptException])
        return waiting.until(lambda _: self.evaluate(function, *arguments), str(arguments))

    def settle(self):
        self.until(QUIET)
        self.evaluate("() => new Promise(done => setTimeout(requestAnimationFrame, 200, done))")

    def sees(self, words, selector=".live-root *"):
        return self.until(_IN_VIEW, selector, words)

    def spot(self, selector, across=0.5, down=0.5, words=""):
        box = self.sees(words, selector)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def place(self, panel, x, y):
        """Return where a point of a panel's chart is on the screen."""
        panel = f"[data-panel={panel}]"
        (left, right), (bottom, top) = self.until(_RANGES, panel)
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return self.spot(f"{panel} .nsewdrag", across, down)

    def drag(self, points):
        hand = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=30)
        hand.pointer_action.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            hand.pointer_action.move_to_location(*point)
        hand.pointer_action.pointer_up()
        hand.perform()

    def draw(self, stroke):
        self.drag([self.spot(".live-pad rect", x / 320, y / 320) for x, y in stroke])

    def tap(self, words, selector="button"):
        self.drag([self.spot(selector, words=words)])

    def press(self, key):
        ActionChains(self.driver).send_keys(key).perform()

    def faults(self):
        return self.evaluate("() => window.faults ?? []")
