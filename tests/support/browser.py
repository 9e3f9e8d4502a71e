"""Question the page in a real Chromium window. Playwright only looks on: the input comes from the desktop."""

from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from tests.support.waiting import PATIENCE, wait_until

DEBUGGING = "--remote-debugging-port=0"
ATTACH_S = 12  # for one try
_PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def _connected(playwright, address):
    """Playwright waits for the page's first navigation, and may miss one that ends while Playwright attaches."""
    with suppress(PlaywrightTimeout):
        return playwright.chromium.connect_over_cdp(address, timeout=ATTACH_S * 1000)


@contextmanager
def attached_page(playwright, profile):
    """The page of the Chromium that was started on this profile with DEBUGGING, once it is loaded and drawn."""
    port_file = profile / "DevToolsActivePort"
    wait_until(lambda: port_file.exists() and "\n" in port_file.read_text(), "Chromium to start")
    address = f"http://127.0.0.1:{port_file.read_text().split()[0]}"
    browser = wait_until(lambda: _connected(playwright, address), "Playwright to attach to Chromium")
    try:
        context = browser.contexts[0]
        context.set_default_timeout(PATIENCE * 1000)
        page = context.pages[0] if context.pages else context.wait_for_event("page")
        page.wait_for_url(lambda url: url not in ("", "about:blank"))
        page.evaluate(_PAINTED)
        yield page
    finally:
        browser.close()


def wait_for(page, expression):
    """Playwright's own wait_for_function needs eval, which our pages' security policy forbids."""
    return wait_until(lambda: page.evaluate(expression), expression)


def launch_headless(playwright, path):
    from bot.desktop.virtual import QUIET_FLAGS

    flags = [flag for flag in QUIET_FLAGS if not flag.startswith("--disable-features")]  # Playwright has its own
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *flags])
