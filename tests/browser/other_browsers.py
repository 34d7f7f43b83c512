"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of those."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver

GECKODRIVER = Path(sys.prefix) / "geckodriver" / "bin" / "geckodriver"  # if the tests installed it


def programs():
    """Return each program by the name of its package, or None if it is missing."""
    return {
        "firefox-esr": shutil.which("firefox-esr") or shutil.which("firefox"),
        "geckodriver": shutil.which("geckodriver") or shutil.which(GECKODRIVER),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }


def _found(package):
    """Given no path, Selenium would go to the network for the program."""
    if path := programs()[package]:
        return path
    raise FileNotFoundError(f"{package} is not installed")


@contextmanager
def firefox(*, dark=False):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = _found("firefox-esr"), True
    options.add_argument("--headless")
    options.set_preference("layout.css.prefers-color-scheme.content-override", int(not dark))
    with socket.socket() as refusing:  # Firefox's own errands end here. 127.0.0.1 needs no proxy
        refusing.bind(("127.0.0.1", 0))
        proxy = f"127.0.0.1:{refusing.getsockname()[1]}"
        options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
        options.set_preference("network.proxy.allow_bypass", False)
        options.set_preference("network.proxy.failover_direct", False)
        with webdriver.Firefox(options, webdriver.FirefoxService(_found("geckodriver"))) as driver:
            yield driver


@contextmanager
def webkit(*, dark=False):
    program = _found("webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    with _screen() as display, TemporaryDirectory() as home:
        # Or its toolbar would keep the window wider than a phone.
        (gtk := Path(home, "gtk-3.0")).mkdir()
        (gtk / "gtk.css").write_text("* { padding: 0; min-width: 0; margin: 0 }")
        theme = "Adwaita:dark" if dark else "Adwaita"
        settings = {"DISPLAY": display, "GTK_THEME": theme, "XDG_CONFIG_HOME": home}
        service = webdriver.WebKitGTKService(program, env=os.environ | settings)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = 60  # it has none of its own
            yield driver


@contextmanager
def _screen():
    command = [_found("xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
