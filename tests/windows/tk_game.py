"""A word search in a Tk window that covers the screen, on a page that is too tall for it.

It prints "ready" once it is drawn. After a line on standard input it prints what it saw, as JSON, and closes.
"""

import json
import sys
import threading
import tkinter as tk

from bot.app.practice import Order, deal

PUZZLE = deal(Order(level="medium", seed=1))
LEFT, PITCH, LETTER_SIZE = 120, 48, 26  # pixels
ROWS_IN_VIEW = 6  # before any scrolling
WHEEL_DELTA, PIXELS_PER_NOTCH = 120, 60


class Game:
    def __init__(self, window):
        self.rows, self.columns = PUZZLE.grid.shape
        width, height = window.winfo_screenwidth(), window.winfo_screenheight()
        window.overrideredirect(True)
        window.attributes("-topmost", True)
        window.geometry(f"{width}x{height}+0+0")
        self.top = height - ROWS_IN_VIEW * PITCH
        page = (0, 0, width, self.top + (self.rows + 2) * PITCH)
        self.canvas = tk.Canvas(window, background="white", highlightthickness=0, scrollregion=page, yscrollincrement=1)
        self.canvas.pack(fill="both", expand=True)
        self.record = {"found": [], "presses_off_grid": 0, "notches": 0, "button_down": False}
        self.start = None
        self.draw()
        self.canvas.bind("<ButtonPress-1>", self.on_press)
        self.canvas.bind("<ButtonRelease-1>", self.on_release)
        window.bind("<MouseWheel>", self.on_wheel)
        window.focus_force()

    def draw(self):
        text, font = self.canvas.create_text, ("Arial", -LETTER_SIZE)
        for cell in PUZZLE.grid.cells():
            text(self.centre(cell), text=PUZZLE.grid[cell], font=font)
        left = LEFT + (self.columns + 2) * PITCH
        self.counter = text(left, self.top - PITCH, font=font, anchor="w")
        self.entries = {
            word.text: text(left, self.top + (line + 0.5) * PITCH, text=word.text, font=font, anchor="w")
            for line, word in enumerate(PUZZLE.words)
        }
        self.show_count()

    def show_count(self):
        self.canvas.itemconfigure(self.counter, text=f"Found {len(self.record['found'])} of {len(PUZZLE.words)}")

    def centre(self, cell):
        return LEFT + (cell[1] + 0.5) * PITCH, self.top + (cell[0] + 0.5) * PITCH

    def cell_under(self, event):
        row, column = int((self.canvas.canvasy(event.y) - self.top) // PITCH), (event.x - LEFT) // PITCH
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None

    def on_press(self, event):
        self.start = self.cell_under(event)
        self.record["button_down"] = True
        self.record["presses_off_grid"] += self.start is None

    def on_release(self, event):
        self.record["button_down"] = False
        ends = (self.start, self.cell_under(event))
        for word in PUZZLE.words:
            if ends == (word.cells[0], word.cells[-1]) and word.text not in self.record["found"]:
                self.record["found"].append(word.text)
                mark = self.canvas.create_line(*map(self.centre, ends), width=36, capstyle="round", fill="#ffe082")
                self.canvas.tag_lower(mark)
                self.canvas.itemconfigure(self.entries[word.text], font=("Arial", -LETTER_SIZE, "overstrike"))
                self.show_count()

    def on_wheel(self, event):
        self.record["notches"] += abs(event.delta) // WHEEL_DELTA
        self.canvas.yview_scroll(-event.delta * PIXELS_PER_NOTCH // WHEEL_DELTA, "units")


def main():
    window = tk.Tk()
    game = Game(window)
    window.update()
    print("ready", flush=True)
    threading.Thread(target=lambda: (sys.stdin.readline(), window.after(0, window.quit)), daemon=True).start()
    window.mainloop()
    print(json.dumps(game.record))


if __name__ == "__main__":
    main()
