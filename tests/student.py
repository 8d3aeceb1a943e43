"""A student's solver, for the judge's tests. As a program: student.py EXPECT MOVES [BUG]."""

import sys

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}


def solve(grid, expect, moves, bug=None):
    rows, cols = len(grid), len(grid) if bug == "assumes a square" else len(grid[0])
    moves = moves.replace("U", "") if bug == "never goes up" else moves
    visited, found = set(), []

    def is_free(row, col):
        inside = row < rows and col < cols and (min(row, col) >= 0 or (bug == "wraps" and min(row, col) == -1))
        is_open = inside and (grid[row][col] or (bug == "walled start" and not visited))
        return is_open and (bug == "never marks" or (row, col) not in visited)

    def explore(row, col, word):
        at_goal = (row, col) == (rows - 1, cols - 1)
        if at_goal and (bug == "walled goal" or is_free(row, col)):
            found.append(word)
        elif is_free(row, col):
            visited.add((row, col))
            for move in moves:
                explore(row + STEPS[move][0], col + STEPS[move][1], word + move)
                if bug == "never backs out" and (row + STEPS[move][0], col + STEPS[move][1]) in visited:
                    break
                word += move * (bug == "never pops")
            if bug not in ("never unmarks", "never backs out"):
                visited.remove((row, col))

    explore(0, 0, "")
    if expect == "count":
        return len(found)
    if not found:
        return -1
    if expect == "length":
        return len(found[0] if bug == "first for shortest" else min(found, key=len)) + (bug == "counts cells")
    return " ".join(sorted(found)) if expect == "all" else found[0]


if __name__ == "__main__":
    size, *lines = sys.stdin.read().splitlines()
    print(solve([[int(cell) for cell in line.split()] for line in lines], *sys.argv[1:]))
