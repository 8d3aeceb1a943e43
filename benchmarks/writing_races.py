"""`ratmaze list` against the usual program in C, `backtrack.c`: whole processes, with the output discarded."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import mazes
from benchmarks.harness import RATMAZE, Race, command

MILLION = 1_000_000
COMPARED = 200_000  # routes whose bytes must be the same from both


class baseline(command):
    """Its memory does not grow, so a short run weighs it."""

    def __init__(self, line, limit):
        super().__init__(f"{line(limit)} > /dev/null", shell=True)
        self.kilobytes = command(f"{line(1000)} > /dev/null", shell=True).kilobytes


class Listing:
    def __init__(self, folder, grid, moves, max_moves=0):
        self.folder, self.moves, self.max_moves = folder, moves, max_moves
        np.savetxt(folder / "maze.txt", grid, "%d")
        sizes = {"MOVES": 2 if moves == "RD" else moves, "MAX_MOVES": max_moves, "ROWS": len(grid), "COLS": len(grid.T)}
        constants = [f"-D{name}={size}" for name, size in sizes.items()]
        source = Path(__file__).with_name("backtrack.c")
        subprocess.run(["cc", "-O3", "-w", *constants, "-o", folder / "backtrack", source], check=True)

    def ours(self, limit, form="directions"):
        options = f" --limit {limit}" * bool(limit) + f" --max-moves {self.max_moves}" * bool(self.max_moves)
        return f"{RATMAZE} list {self.folder}/maze.txt --classic --moves {self.moves} --format {form}{options}"

    def in_c(self, limit):
        return f"{self.folder}/backtrack {limit} < {self.folder}/maze.txt"

    def compare(self):
        assert command(self.ours(COMPARED), shell=True)() == command(self.in_c(COMPARED), shell=True)() != b""

    def race(self, name, limit, target, form="directions", our_limit=None):
        return Race(
            name,
            lambda: command(f"{self.ours(our_limit or limit, form)} > /dev/null", shell=True),
            {"C": lambda: baseline(self.in_c, limit)},
            target,
            patience=200,
            prepare=self.compare,
        )

    def race_in_bytes(self, name, limit, form):
        """We write as many routes as make at least the bytes of the baseline's directions."""
        wanted = bytes_from(self.in_c(COMPARED)) * limit // COMPARED
        routes = COMPARED
        while (written := bytes_from(self.ours(routes, form))) < wanted:
            routes = int(1.001 * routes * wanted / written)
        return self.race(f"{name}: {written / 1e9:.2f} GB against {wanted / 1e9:.2f}", limit, 1, form, routes)


def bytes_from(line):
    return int(command(f"{line} | wc -c", shell=True)())


def races():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        first = "the first 100 million"
        # With more walls, or more moves, the baseline is lost in a dead end of a large maze and never finishes.
        for name, grid, moves, max_moves, target in [
            ("Right/down, open 16x16: all 155 million", mazes.open_grid(16), "RD", 0, 2),
            ("Four ways, open 7x7: all 576 million", mazes.open_grid(7), 4, 0, 3),
            ("Four ways, open 5x10: all", np.ones((5, 10), bool), 4, 0, 3),
            (f"Eight ways, open 5x5: {first}", mazes.open_grid(5), 8, 0, 2),
            (f"Four ways within 28 moves, open 10x10: {first}", mazes.open_grid(10), 4, 28, 2),
            (f"Right/down, 100 square, 10% walls: {first}", mazes.scattered(100, 0.1, "RD"), "RD", 0, 2),
            (f"Right/down, 1000 square, 0.2% walls: {first}", mazes.scattered(1000, 0.002, "RD"), "RD", 0, 2),
        ]:
            yield Listing(folder, grid, moves, max_moves).race(name, 100 * MILLION * (first in name), target)
        listing = Listing(folder, mazes.open_grid(16), "RD")
        for form in ("cells", "json", "matrix"):
            yield listing.race_in_bytes(f"`{form}`, right/down, open 16x16", 100 * MILLION, form)
