"""Keep the X server's pointer events from Wine's windows. scripts/test-windows runs this with Linux's Python.

Wine repeats each move on the X server, and hands the resulting event to the window under the pointer. A window that
is late with that event puts Wine's pointer back at the old position, which wordbot takes for the user's hand.
Windows' own mouse events, which are what pyautogui sends, don't pass through the X server.
"""

from Xlib import X
from Xlib.display import Display


def main():
    display = Display()
    screen = display.screen()
    size = (screen.width_in_pixels, screen.height_in_pixels)
    shield = screen.root.create_window(0, 0, *size, 0, 0, X.InputOnly, override_redirect=True)
    shield.map()
    screen.root.change_attributes(event_mask=X.SubstructureNotifyMask)
    while True:
        event = display.next_event()
        if event.type in (X.MapNotify, X.ConfigureNotify) and event.window != shield:
            shield.raise_window()


if __name__ == "__main__":
    main()
