"""A page that notes what the mouse does to it, with a red mark to be found on the screen."""

from urllib.parse import quote

import numpy as np

from tests.support.waiting import wait_until

MARK = (300, 200)  # the middle of the mark, in the page's own pixels
URL = "data:text/html," + quote("""<!doctype html>
<body style="margin: 0; background: white; user-select: none">
<div style="position: absolute; left: 290px; top: 190px; width: 20px; height: 20px; background: red"></div>
<script>
  events = []
  for (const kind of ["mousedown", "mousemove", "mouseup"])
    addEventListener(kind, event => events.push([kind, event.clientX, event.clientY, event.buttons]))
  addEventListener("keydown", event => events.push([event.key]))
</script>""")


def find_mark(screen, area):
    """Wait for the mark to show in the area, and return the point at its middle."""

    def look():
        frame = screen.grab(area)
        ys, xs = np.nonzero((frame.pixels[..., 0] > 200) & (frame.pixels[..., 1:].max(axis=2) < 60))
        return len(xs) and frame.to_screen(xs.mean(), ys.mean())

    return wait_until(look, "the mark to be drawn")


def recorded(page, kind):
    """Wait for an event of this kind, and return x, y and the buttons held for each."""
    return wait_until(lambda: [event[1:] for event in page.evaluate("events") if event[0] == kind], f"a {kind}")
