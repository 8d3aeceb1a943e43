"""A rat runs from three cats, and shuts each door behind it. Run it with `python examples/chase.py`."""

import numpy as np

import ratmaze

LEVEL = """
#####################
#c...#.......#......#
#....#..~~~..+...#..#
#.r..+..~~~..#...#.H#
#....#.......#...#..#
##.######.######.####
#c........~~.......c#
#####################
"""
COSTS = {"#": 0, "~": 3}  # a wall and a puddle; all else costs 1
RAT_SPEED = 3  # the cost that it may spend in a turn. A cat takes one step.

tiles = np.array([list(row) for row in LEVEL.split()])
maze = ratmaze.Maze.from_costs([[COSTS.get(tile, 1) for tile in row] for row in tiles])
rat, hole = (tuple(np.argwhere(tiles == mark)[0].tolist()) for mark in "rH")
cats = np.argwhere(tiles == "c")
tiles[np.isin(tiles, ["r", "c"])] = "."

turn, is_caught = 0, False
while rat != hole and not is_caught:
    turn += 1
    # Of the cells in its range, the rat takes the one nearest its hole. To the rat, a cat is a wall.
    reach = maze.edited(walls=cats).reach(rat, 4, within=RAT_SPEED)
    to_hole = maze.toward(hole, 4).cost[tuple(reach.cells.T)]
    route = reach.route(reach.cells[to_hole.argmin()])
    rat = route[-1]
    maze = maze.edited(walls=[cell for cell in route[:-1] if tiles[cell] == "+"])
    # One search serves all the cats.
    cats = maze.toward(rat, 4).step(cats)
    is_caught = list(rat) in cats.tolist()
    print(f"turn {turn}: the rat runs {route.directions or 'nowhere'} to {rat}")

tiles[~maze.grid] = "#"
tiles[rat], tiles[tuple(cats.T)] = "r", "c"
print(*map("".join, tiles), "The cats win." if is_caught else "The rat is home.", sep="\n")
