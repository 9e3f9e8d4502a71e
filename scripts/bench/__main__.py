"""Run the parts of the benchmark, and print a table row for each measure. Exits 1 where a target is missed."""

import sys
import tempfile
from pathlib import Path

from scripts.bench import playing, reading, scaling, solving
from scripts.bench.pictures import Pictures

PARTS = {
    "reading": reading.beside_tesseract,
    "pages": reading.on_larger_pages,
    "peers": reading.beside_other_bots,
    "playing": playing.beside_a_blind_script,
    "board": solving.beside_word_by_word,
    "start": solving.help_imports,
    "memory": scaling.peak_memory,
    "growth": scaling.growth,
}

names = sys.argv[1:] or list(PARTS)
if unknown := [name for name in names if name not in PARTS]:
    sys.exit(f"There is no part called {unknown[0]}. Choose from: {', '.join(PARTS)}.")
print("| measure | wordbot | beside | result | target | met |\n|---|---|---|---|---|---|", flush=True)
with tempfile.TemporaryDirectory() as folder:
    pictures, met = Pictures(Path(folder)), []
    for name in names:
        for row in PARTS[name](pictures):
            print(row, flush=True)
            met.append(row.met)
sys.exit(not all(met))
