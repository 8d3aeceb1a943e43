"""Mazes as people and programs write them. Each text stands for a kind."""

import json
import pprint
from itertools import cycle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeError, TooLargeError, formats, generate, parse

PACKED = ["111111", "010101", "010101", "011111"]
LISTS = [[*map(int, row)] for row in PACKED]
MATRIX = Maze(LISTS)
ROWS = ["#########", "#S  #   #", "# # # # #", "# #   #G#", "#########"]
DOTTED = [row.replace(" ", ".") for row in ROWS]
DRAWN = Maze([[cell != "#" for cell in row] for row in ROWS], start=(1, 1), goal=(3, 7))
THIN = Maze(["0100000", "0111010", "0001010", "0111110", "0000010"], start=(0, 1), goal=(4, 5))
THIN_MARKED = Maze(["0000000", "0111010", "0001010", "0111110", "0000000"], start=(1, 1), goal=(3, 5))
THIN_ROOMS = Maze(
    ["111", "111"],
    exits={
        "R": [[1, 0, 0], [1, 1, 0]],
        "D": [[0, 1, 1], [0, 0, 0]],
        "L": [[0, 1, 0], [0, 1, 1]],
        "U": [[0, 0, 0], [0, 1, 1]],
    },
)


def lay(rows, between="", form="{}", end="\n", **symbols):
    """Rows as text. In `form`, {} is a row's cells, {n} its number from 0 and {m} from 1."""
    names = {"zero": "0", "one": "1", "wall": "#", "floor": " ", "start": "S", "goal": "G"}
    swap = {names[name]: symbol for name, symbol in symbols.items()}
    cells = [between.join(swap.get(cell, cell) for cell in row) for row in rows]
    return end.join(form.format(row, n=n, m=n + 1) for n, row in enumerate(cells))


SPACED, CSV, DRAWING = lay(PACKED, " "), lay(PACKED, ","), lay(ROWS)
BRACKETS, BRACES = lay(PACKED, ", ", "    [{}]", ",\n"), lay(PACKED, ", ", "    {{{}}}", ",\n")
FLAT = " ".join("".join(PACKED))
POSTS = "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +"

MATRICES = {
    # typed by hand
    "uneven spaces": "1 1  1 1 1 1\n 0 1 0 1 0 1\n0 1 0\t1 0 1  \n0 1 1 1 1 1",
    "commas and spaces mixed": "1,1,1,1,1,1\n0, 1, 0, 1, 0, 1\n0 ,1 ,0 ,1 ,0 ,1\n0,1,1,1,1,1",
    "one row without commas": "1,1,1,1,1,1\n0 1 0 1 0 1\n0,1,0,1,0,1\n0,1,1,1,1,1",
    "double spaced": lay(PACKED, " ", end="\n\n"),
    "an empty line inside": SPACED.replace("\n", "\n\n", 1),
    "indented and packed": lay(PACKED, "", "    {}"),
    "slashes": lay(PACKED, " ", end=" / "),
    "tight slashes": lay(PACKED, end="/"),
    "semicolons on one line": lay(PACKED, ",", end=";"),
    "semicolons end rows": lay(PACKED, " ", "{};"),
    "escaped newlines": lay(PACKED, " ", end="\\n"),
    "old Mac line ends": lay(PACKED, " ", end="\r"),
    "doubled carriage returns": lay(PACKED, " ", end="\r\r\n"),
    "no-break spaces": lay(PACKED, "\xa0"),
    "full-width commas": lay(PACKED, "\uff0c"),
    "title": f"Maze 1\n{SPACED}",
    "short title": f"M:\n{SPACED}",
    "title of marks": f"Test\n{SPACED}",
    "title as long as a row": f"Maze 1\n{lay(PACKED)}",
    "title with digits": f"Maze 10\n{lay(PACKED)}",
    "Chinese title": f"迷宫\n{SPACED}",
    "underlined title": f"My maze\n=======\n{SPACED}",
    "name and date": f"Name: A. Student\n2024-03-01\nCS 101, lab 4\n\n{SPACED}",
    "comments": f"# the maze\n# 1 = open, 0 = wall\n{SPACED}\n# end",
    "bare comment signs": f"#\n# the maze\n#\n{SPACED}",
    "comment with a size": f"# 4 x 6\n{SPACED}",
    "comments after rows": lay(PACKED, " ", "{}  # row {n}"),
    "comment after one row": SPACED.replace("\n", "   // the rat starts here\n", 1),
    "legend below": f"{SPACED}\n\n1 = open\n0 = wall",
    "long story": "The rat must find its way.\n" * 30 + SPACED,
    "label on the first row": f"Input: {SPACED}",
    "row labels": lay(PACKED, " ", "Row {m}: {}"),
    "numbered rows": lay(PACKED, " ", "{n}: {}"),
    "a numbered list": lay(PACKED, " ", "{m}. {}"),
    "bullets": lay(PACKED, " ", "- {}"),
    "cells in boxes": lay(PACKED, "][", "[{}]"),
    "bars round": lay(PACKED, " ", "| {} |"),
    "quoted in a mail": lay(PACKED, " ", "> {}"),
    # judges
    "size": f"4 6\n{SPACED}",
    "size on two lines": f"4\n6\n{SPACED}",
    "cases and size": f"1\n4 6\n{SPACED}",
    "size with x": f"4x6\n{SPACED}",
    "named size": f"N = 4, M = 6\n{SPACED}",
    "named size on two lines": f"rows: 4\ncols: 6\n{SPACED}",
    "size, then all on one line": f"4 6\n{FLAT}",
    "size and a closing 0 0": f"4 6\n{SPACED}\n0 0",
    "size and ends above": f"4 6\n0 0\n3 5\n{SPACED}",
    "size, then ends below": f"4 6\n{SPACED}\n0 0\n3 5",
    "sample": f"Sample Input 1:\n4 6\n{SPACED}\nSample Output 1:\nRRRRRDDD",
    "sample with its answer": f"Input:\nN = 4\nm[][] = {{{BRACES}}}\nOutput:\nDDRDRR DRDDRR",
    "sample on one line": f'Input: mat[][] = {LISTS}\nOutput: ["RRRRRDDD", "RRRDDDRR"]',
    # spreadsheets
    "tabs": lay(PACKED, "\t"),
    "quoted cells": lay(PACKED, '","', '"{}"'),
    "quoted rows": lay(PACKED, ",", '"{}"'),
    "sep line": f"sep=;\n{lay(PACKED, ';')}",
    "title row": f"Maze,,,,,\n,,,,,\n{CSV}\n,,,,,",
    "starts at B2": ",,,,,,\n" + lay(PACKED, ",", ",{}"),
    "empty columns after": lay(PACKED, ",", "{},,,"),
    "decimal commas": lay(PACKED, ";", zero="0,00", one="1,00"),
    "truth": lay(PACKED, ",", zero="FALSE", one="TRUE"),
    "letter header": f"A,B,C,D,E,F\n{CSV}",
    "letter header and index": ",A,B,C,D,E,F\n" + lay(PACKED, ",", "{m},{}"),
    "named header": f"col1,col2,col3,col4,col5,col6\n{CSV}",
    "spaced names": f"Column 1,Column 2,Column 3,Column 4,Column 5,Column 6\n{CSV}",
    "pandas without index": f"0,1,2,3,4,5\n{CSV}",
    "pandas printed": "   0  1  2  3  4  5\n" + lay(PACKED, "  ", "{n}  {}"),
    "named index": "row,c0,c1,c2,c3,c4,c5\n" + lay(PACKED, ",", "{n},{}"),
    "any names over an index": ",north,east,x,y,z,w\n" + lay(PACKED, ",", "{n},{}"),
    "named rows": ",C1,C2,C3,C4,C5,C6\n" + lay(PACKED, ",", "R{m},{}"),
    "lettered rows": "  1 2 3 4 5 6\n" + "\n".join(map(" ".join, map(str.__add__, "ABCD", PACKED))),
    "header and index as floats": ",0.0,1.0,2.0,3.0,4.0,5.0\n" + lay(PACKED, ".0,", "{n}.0,{}.0"),
    "table in a box": lay(PACKED, " │ ", "┌───┬───┬───┬───┬───┬───┐\n│ {} │"),
    "R's write.csv": '"","V1","V2","V3","V4","V5","V6"\n' + lay(PACKED, ",", '"{m}",{}'),
    "R printed": "     [,1] [,2] [,3] [,4] [,5] [,6]\n" + lay(PACKED, "    ", "[{m},]    {}"),
    "Markdown table": "| A | B | C | D | E | F |\n|---|---|---|---|---|---|\n" + lay(PACKED, " | ", "| {} |"),
    "Markdown table with no header": lay(PACKED, " | ", "| {} |").replace("\n", "\n|:-:|:-:|:-:|:-:|:-:|:-:|\n", 1),
    "Markdown table with an index": "|   | 0 | 1 | 2 | 3 | 4 | 5 |\n|---|---|---|---|---|---|---|\n"
    + lay(PACKED, " | ", "| **{n}** | {} |"),
    "ruled table": lay(PACKED, " | ", "+---+---+---+---+---+---+\n| {} |") + "\n+---+---+---+---+---+---+",
    "axes": "    0 1 2 3 4 5\n   ------------\n" + lay(PACKED, " ", "{n} | {}"),
    "LaTeX": "\\begin{bmatrix}\n" + lay(PACKED, " & ", end=" \\\\\n") + "\n\\end{bmatrix}",
    # programs
    "Python": f"maze = [\n{BRACKETS},\n]",
    "tuples": str(tuple(map(tuple, LISTS))),
    "truth in Python": str(np.array(LISTS, bool).tolist()),
    "strings in Python": str([[*row] for row in PACKED]),
    "packed strings": json.dumps(PACKED),
    "rows appended": "maze = []\n" + lay(PACKED, ", ", "maze.append([{}])"),
    "rows assigned": lay(PACKED, ", ", "maze[{n}] = [{}];"),
    "with a grid of zeros": f"maze = {LISTS}\nsolution = {[[0] * 6] * 4}",
    "rows printed": lay(PACKED, ", ", "[{}]"),
    "repr": repr(np.array(LISTS, np.uint8)),
    "truth printed": str(np.array(LISTS, bool)),
    "tensor": f"tensor([\n{BRACKETS}], device='cuda:0')",
    "session": f">>> maze\n{np.array(LISTS)!r}\n>>> maze.shape\n(4, 6)",
    "notebook": f"Out[3]:\n{np.array(LISTS)!r}",
    "Java": f"int[][] maze = new int[][] {{\n{BRACES}\n}};",
    "C#": f"int[,] maze = new int[4, 6] {{\n{BRACES}\n}};",
    "C with defines": f"#include <stdio.h>\n#define N 4\n/* a maze */\nint maze[N][6] = {{\n{BRACES} }};",
    "C with flat braces": f"int maze[4][6] = {{\n{lay(PACKED, ', ', '{},')}\n}};",
    "C with its output": f'void f() {{\n printf(" %d ", m[i][j]);\n printf("\\t|");\n}}\nint m[4][6] = {{{BRACES}}};',
    "with a count of paths": f"{SPACED}\nNumber of paths: 0\nPath: 0,0 -> 0,1",
    "C++": f"vector<vector<int>> maze = {{\n{BRACES}}};",
    "Rust": f"let maze: Vec<Vec<u8>> = vec![\n{lay(PACKED, ', ', 'vec![{}],')}\n];",
    "Rust array": f"const MAZE: [[u8; 6]; 4] = [\n{BRACKETS}\n];",
    "Go": f"maze := [][]int{{\n{BRACES},\n}}",
    "Kotlin": f"val maze = arrayOf(\n{lay(PACKED, ', ', 'intArrayOf({}),')}\n)",
    "Lisp": f"(define maze '({lay(PACKED, ' ', '({})')}))",
    "Julia": f"4×6 Matrix{{Int64}}:\n{lay(PACKED, '  ', ' {}')}",
    "MATLAB on lines": f"maze = [{lay(PACKED, ' ', end=';' + chr(10))}];",
    "MATLAB printed": f"maze =\n\n{lay(PACKED, '     ', '     {}')}\n",
    "YAML": "maze:\n" + lay(PACKED, ", ", "  - [{}]"),
    "commented rows": "maze = [\n" + lay(PACKED, ", ", "  [{}],  # it's row {n} (of 4)") + "\n]",
    "with its ends": f"maze = [\n{BRACKETS}\n]\nstart = (0, 0)\nend = (3, 5)",
    "with its steps": f"steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nmaze = [\n{BRACKETS}\n]\nprint(solve(maze))",
    "JavaScript object": f"const level = {{\n name: 'one',\n grid: [\n{BRACKETS}\n ]\n}};",
    "dict": str({"maze": LISTS, "name": "one"}),
    "record": json.dumps({"name": "one", "rows": 4, "cols": 6, "grid": LISTS}, indent=2),
    "record with an odd key": json.dumps({"labyrinth": LISTS}),
    "record in a record": json.dumps({"maze": {"width": 6, "height": 4, "cells": LISTS}}),
    "record with a flat list": json.dumps({"width": 6, "height": 4, "data": np.ravel(LISTS).tolist()}),
    # language models
    "fenced": f"```\n{SPACED}\n```",
    "chat": f"Sure! Here's one (1 = path, 0 = wall):\n\n```text\n{SPACED}\n```\n\n- **1**: open\n- **0**: wall\n\nOK?",
    "chat with code": f"Here:\n\n```python\nmaze = [\n{BRACKETS}\n]\n```\n\nIt starts at (0, 0), ends at (3, 5).",
    "chat with JSON": f"Here it is:\n```json\n{json.dumps({'maze': LISTS})}\n```",
}

DRAWINGS = {
    "indented": lay(ROWS, "", "    {}"),
    "first row's indent lost": lay(ROWS, "", "    {}").strip(),
    "cells in boxes": lay(ROWS, "][", "[{}]"),
    "curled quotes": lay(ROWS, "", "“{}”,"),
    "ruled table": lay(ROWS, " | ", "+---" * 9 + "+\n| {} |", wall="X"),
    "Markdown table with an empty header": "|   " * 9 + "|\n" + "|---" * 9 + "|\n" + lay(ROWS, " | ", "| {} |"),
    "tabbed": lay(ROWS, "", "\t{}"),
    "trailing spaces": lay(ROWS, "", "{}  "),
    "double spaced": lay(ROWS, end="\n\n"),
    "spaced": lay(ROWS, " "),
    "double width": lay(ROWS, wall="██", floor="  ", start="S ", goal=" G"),
    "double marks": lay(ROWS, wall="##", floor="  ", start="SS", goal="GG"),
    "triple width": lay(ROWS, wall="###", floor="   ", start=" S ", goal=" G "),
    "sheet": lay(ROWS, ",", floor=""),
    "sheet with tabs": lay(ROWS, "\t", floor="", wall="x"),
    "sheet with dots": lay(DOTTED, ";"),
    "sheet of one column": lay(ROWS, "", '"{}"'),
    "sheet with a title": "Level 1,,,,,,,,\n" + lay(ROWS, ",", floor=""),
    "stars": lay(ROWS, wall="*", goal="E"),
    "lower case": lay(ROWS, wall="x", floor="o", start="s", goal="f"),
    "underscores": lay(ROWS, " ", wall="X", floor="_"),
    "dashes": lay(ROWS, wall="%", floor="-", start="M", goal="C"),
    "W for wall": lay(ROWS, wall="W", floor="."),
    "squares": lay(ROWS, wall="⬛", floor="⬜"),
    "emoji": lay(ROWS, wall="🧱", floor="⬜", start="🐀", goal="🧀"),
    "coloured squares": lay(ROWS, wall="⬛️", floor="⬜️", start="🟩", goal="🟥"),
    "terminal colours": lay(ROWS, wall="\x1b[34m#\x1b[0m"),
    "size": f"5 9\n{DRAWING}",
    "size, columns first": f"9 5\n{lay(DOTTED)}",
    "size and a closing 0 0": f"5 9\n{lay(DOTTED)}\n0 0",
    "title": f"Maze #1\n{DRAWING}",
    "title as long as a row": f"Level one\n{DRAWING}",
    "title of marks": f"MAZE A\n{DRAWING}",
    "title in capitals": f"EASY\n{DRAWING}",
    "Markdown title": f"# Maze\n\n{DRAWING}",
    "deep Markdown title": f"### Maze 1\n{DRAWING}",
    "banner": f"=== Maze ===\n{DRAWING}\n============",
    "underlined title": f"Maze\n----\n{DRAWING}",
    "comment": f"; level 1\n// easy\n{DRAWING}",
    "legend": f"{DRAWING}\n\nS = start\nG = goal\n# = wall\n. = path",
    "legend on one line": f"Legend: # wall, S start, G goal\n{DRAWING}",
    "ruler": f"012345678\n{DRAWING}",
    "rulers": "  012345678\n" + lay(DOTTED, "", "{n} {}"),
    "spaced rulers": "  0 1 2 3 4 5 6 7 8\n" + lay(DOTTED, " ", "{n} {}"),
    "chat": f"Here's a maze:\n\n```\n{DRAWING}\n```\n\n**Legend:**\n- `#` = wall\n- `S` = start\n\nEnjoy!",
    "chat with ends": f"```plaintext\n{lay(DOTTED, ' ')}\n```\nStart: (1, 1)\nGoal: (3, 7)",
    "long string": f'maze = """\n{DRAWING}\n"""',
    "tight long string": f'maze = """{DRAWING}"""',
    "template string": f"const maze = `\n{DRAWING}\n`;",
    "joined strings": "String maze =\n" + lay(ROWS, "", '    "{}\\n"', " +\n") + ";",
    "one string": json.dumps(DRAWING),
    "lists of characters": pprint.pformat([[*row] for row in ROWS]),
    "array of characters": str(np.array([[*row] for row in ROWS])),
    "print calls": lay(ROWS, "", 'print("{}")'),
    "toCharArray": "char[][] maze = {\n" + lay(ROWS, "", '"{}".toCharArray()', ",\n") + "};",
    "list calls": "maze = [\n" + lay(ROWS, "", '    list("{}"),') + "\n]",
    "C characters": "char maze[5][9] = {\n" + lay(ROWS, "','", "{{'{}'}}", ",\n") + "};",
    "C strings": "char maze[5][10] = {\n" + lay(ROWS, "", '"{}"', ",\n") + "};",
    "bare characters": lay(DOTTED, ", ", "[{}]"),
    "Java's deepToString": "[" + lay(DOTTED, ", ", "[{}]", ", ") + "]",
    "YAML": "name: one\nmaze: |\n" + lay(ROWS, "", "  {}"),
    "YAML list": "maze:\n" + lay(ROWS, "", '  - "{}"'),
    "HTML": f"<pre>\n{DRAWING}\n</pre>",
    "Markdown table": lay(DOTTED, " | ", "| {} |").replace("\n", "\n" + "|---" * 9 + "|\n", 1),
    "record": json.dumps({"maze": ROWS}),
    "record with one string": json.dumps({"maze": DRAWING}),
    "record with x and y": json.dumps({"grid": [[*row] for row in ROWS], "end": {"x": 7, "y": 3}}),
}

THIN_WALLS = {
    "title": (f"Maze 1\n\n{POSTS}\nGood luck!", THIN),
    "size": (f"2 3\n{POSTS}", THIN),
    "indented": ("  " + POSTS.replace("\n", "\n  "), THIN),
    "double spaced": (POSTS.replace("\n", "\n\n"), THIN),
    "fenced": (f"```\n{POSTS}\n```", THIN),
    "narrow": ("+ +-+-+\n|   | |\n+-+ + +\n|     |\n+-+-+ +", THIN),
    "tall": (
        "+   +---+---+\n|       |   |\n|       |   |\n+---+   +   +\n|           |\n|           |\n+---+---+   +",
        THIN,
    ),
    "few posts": ("+  +-----+\n|     |  |\n+---  |  |\n|        |\n+-----+  +", THIN),
    "dots and colons": (".  .--.--.\n|     |  |\n:--:  :  :\n|        |\n:--:--:  :", THIN),
    "I for a wall": (":  :--:--:\nI     I  I\n:--:  :  :\nI        I\n:--:--:  :", THIN),
    "underscores": ("  ____\n|_  | |\n|____ |", THIN),
    "spaced underscores": ("   _ _\n|_  | |\n|_ _  |", THIN),
    "wide box": ("╷   ╶───┬───┐\n│       │   │\n├───╴   ╵   │\n│           │\n└───────╴   ╵", THIN),
    "double box": ("╔═══════╦═══╗\n║ S     ║   ║\n╠════   ║   ║\n║         G ║\n╚═══════════╝", THIN_MARKED),
    "marked": ("+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+", THIN_MARKED),
    "marks in the gaps": ("+ S +---+---+\n|       |   |\n+---+   +   +\n|           |\n+---+---+ E +", THIN),
    "marks outside the gaps": (f" S\n{POSTS}\n       E", THIN),
    "words outside the gaps": (f"Start\n{POSTS}\n       End", THIN),
    "strings": (json.dumps(POSTS.split("\n")), THIN),
}


@pytest.mark.parametrize("name", MATRICES)
def test_matrix(name):
    assert parse(MATRICES[name]) == MATRIX


@pytest.mark.parametrize("name", DRAWINGS)
def test_drawing(name):
    assert parse(DRAWINGS[name]) == DRAWN


@pytest.mark.parametrize("name", THIN_WALLS)
def test_thin_walls(name):
    text, expected = THIN_WALLS[name]
    maze = parse(text, rooms=False)
    assert maze == expected
    assert parse(text) == THIN_ROOMS
    assert any("lengths are doubled" in note for note in maze.notes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [(SPACED, MATRIX), (lay(PACKED, ";"), MATRIX), (DRAWING, DRAWN), (lay(ROWS, wall="█"), DRAWN), (POSTS, THIN_ROOMS)],
    ids=["matrix", "csv", "drawing", "blocks", "thin"],
)
def test_saved_again(text, expected, end, encoding):
    for title in ("", "Irrgarten für Anfänger\n\n"):
        saved = f"{title}{text}\n\n".replace("\n", end)
        if encoding == "cp1252":
            saved = saved.replace("█", "Û")  # the byte that DOS writes
        assert formats.read(saved.encode(encoding)).maze == expected


@pytest.mark.parametrize(
    ("text", "grid", "start", "goal"),
    [
        ("1", "1", (0, 0), (0, 0)),
        ("1\n1", "1/1", (0, 0), (1, 0)),
        ("1 1\n1", "1", (0, 0), (0, 0)),
        ("2 1\n1\n0", "1/0", (0, 0), (1, 0)),
        ("1 3\n101", "101", (0, 0), (0, 2)),
        ("3 2\n1 1\n0 1\n0 1", "11/01/01", (0, 0), (2, 1)),
        ("2,2\n1,1\n0,1", "11/01", (0, 0), (1, 1)),
        ("m = [[1,1,1], # 0 = wall, 1 = path\n[0,1,1]]", "111/011", (0, 0), (1, 2)),
        ("Rows: 2\nCols: 3\n1 1 1\n0 1 1", "111/011", (0, 0), (1, 2)),
        ("WIDTH = 5\nSIZE = 4\nm = [[1,1,1],[0,1,1]]", "111/011", (0, 0), (1, 2)),
        ('{"maze": [[1,1,1],[0,1,1]], "width": 640, "rows": 2, "size": 6}', "111/011", (0, 0), (1, 2)),
        ('{"maze": ["#####", "#S.G#", "#####"], "width": 2, "height": 1}', "00000/01110/00000", (1, 1), (1, 3)),
        ('{"grid": [[1,1,1],[0,1,1]], "startPosition": [0, 2], "goal": [1, 1]}', "111/011", (0, 2), (1, 1)),
        ('{"grid": [[1,1,1],[0,1,1]], "start_pos": [0, 2], "finish": [1, 1]}', "111/011", (0, 2), (1, 1)),
        ('{"grid": "111\\n011", "start": [0, 2], "endPoint": {"x": 1, "y": 1}}', "111/011", (0, 2), (1, 1)),
        ("2\n11\n01", "11/01", (0, 0), (1, 1)),
        ("0,1\n1,1\n0,1", "01/11/01", (0, 0), (2, 1)),
        ("[1,1]\n[0,1]\n[0,0]\n[1,1]", "11/01/00/11", (0, 0), (3, 1)),
        (",0,1\n0,1,1\n1,0,1", "11/01", (0, 0), (1, 1)),
        ("Maze one\n0 1 1\n1 0 1", "011/101", (0, 0), (1, 2)),
        ("255 0\n255 255", "10/11", (0, 0), (1, 1)),
        ("-----\n-#-#-\n-----", "11111/10101/11111", (0, 0), (2, 4)),
        ("*****\n.*...\n.....", "00000/10111/11111", (0, 0), (2, 4)),
        ("S\n #\n  G", "111/101/111", (0, 0), (2, 2)),
        ("S #\n\n# G", "110/111/011", (0, 0), (2, 2)),
        (",,\nS,x,G\n,,", "111/101/111", (1, 0), (1, 2)),
        ("#####\n# # #\n\n# # #\n#####", "00000/01010/11111/01010/00000", (2, 0), (2, 4)),
        ("#####\n#S# #\n     \n# #G#\n#####", "00000/01010/11111/01010/00000", (1, 1), (3, 3)),
        ("#S### <- the way in\n#   #\n###G#", "01000/01110/00010", (0, 1), (2, 3)),
        ("maze = [[1,1,1],[0,1,1],[1,1,1]]\nstart = (0, 2)\nend = (2, 0)", "111/011/111", (0, 2), (2, 0)),
        ("Input: maze = [[1,1,1],[0,1,1]], start = [0,2], destination = [1,1]", "111/011", (0, 2), (1, 1)),
        ("start 0 2\ngoal 1 1\n1 1 1 1\n0 1 1 1", "1111/0111", (0, 2), (1, 1)),
        ("1 1 1\n0 1 1\nStart: 0,2\nEnd: 1,1", "111/011", (0, 2), (1, 1)),
        ("m = {{1,1,1},{0,1,1}};\nstart = new Point(0, 2);\nend = new Point(1, 1);", "111/011", (0, 2), (1, 1)),
        ("m = [[1,1,1],[0,1,1]]\nstart_row = 0\nstart_col = 2\nend = {x: 1, y: 1}", "111/011", (0, 2), (1, 1)),
        ('{"maze": [[1,1,1],[0,1,1]], "startX": 2, "startY": 0, "end_pos": [1, 1]}', "111/011", (0, 2), (1, 1)),
        ('{"maze": [[1,1,1],[0,1,1]], "answer": "start (0, 2), end (1, 1)"}', "111/011", (0, 0), (1, 2)),
        ('{"maze": [[1,1,1],[0,1,1]], "start": [0.0, 1.0], "goal": {"x": 1e0, "y": 1}}', "111/011", (0, 1), (1, 1)),
        ('{"maze": [[1,1,1],[0,1,1]], "from": [0, 0], "to": [1, 2], "size": [2, 3]}', "111/011", (0, 0), (1, 2)),
        ('{"maze": ["G..", "#.S"], "key": [0, 1], "door": [1, 1]}', "111/011", (1, 2), (0, 0)),
        ('{"maze": [[1,1],[0,1]], "max_moves": 2, "every_cell": true}', "11/01", None, None),
        ('{"maze": [[1,1],[0,1]], "notes": ["give wall=1 if 1 is the wall"]}', "11/01", None, None),
        ("+---+---+\n|   | X |\n+---+---+\n|   |   |\n+---+---+", "10/11", (0, 0), (1, 1)),
        (" S\n# ###\n#    G\n#####", "01000/01111/00000", (0, 1), (1, 4)),
        ("S     G\n  ## #\n ## ##\n  ####", "1111111/1100101/1001001/1100001", (0, 0), (0, 6)),
        ("   #####\n->     #\n   ### #", "00000/11110/00010", (1, 0), (2, 3)),
        ("1 1\n1 3\n3 5\n%%%%%\n%P-.%\n%%%%%", "00000/01110/00000", (1, 1), (1, 3)),
        ("Go from the start (1, 1) to the exit (2, 3).\n1 1 1\n0 1 1", "111/011", (0, 0), (1, 2)),
    ],
)
def test_small_or_odd(text, grid, start, goal):
    assert parse(text) == Maze(grid.split("/"), start=start, goal=goal)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (lay(ROWS, wall="@", floor="~", start="<", goal=">"), {"wall": "@", "start": "<", "goal": ">"}, DRAWN),
        (lay(ROWS, " ", wall="1", floor="0", start="2", goal="3"), {"wall": 1, "start": "2", "goal": "3"}, DRAWN),
        (lay(ROWS, ",", wall="1", floor="0", goal="E"), {"wall": "1"}, DRAWN),
        (lay(ROWS, ",", wall="1", floor=""), {"wall": 1}, DRAWN),
        (lay(ROWS, wall="k", floor="u", start="y", goal="z"), {"wall": "k", "start": "y", "goal": "z"}, DRAWN),
        (
            lay(ROWS, ",", wall="wall", floor="path", start="in", goal="out"),
            {"wall": "wall", "start": "in", "goal": "out"},
            DRAWN,
        ),
        (DRAWING.replace("#S  #", "#S**%"), {"wall": "#,%"}, DRAWN),
        (DRAWING.replace("#G#", "#G#").replace("#S  ", "#S G"), {"goal": (3, 7)}, DRAWN),
        (f"1 = wall, 0 = path\n{lay(PACKED, ' ', zero='1', one='0')}", {"wall": 1}, MATRIX),
        (f"0,1,2,3,4,5\n{lay(PACKED, ',', zero='1', one='0')}", {"wall": 1}, MATRIX),
        (lay(ROWS, wall="1"), {"wall": 1}, DRAWN),
        (
            lay(ROWS, '", "', '["{}"],', wall="wall", floor="path", start="in", goal="out"),
            {"wall": "wall", "start": "in", "goal": "out"},
            DRAWN,
        ),
        (lay(PACKED, " ", zero="-1", one="0"), {"wall": -1}, MATRIX),
        (f"4 6\n1 2\n3 3\n{SPACED}", {"start": (0, 0), "goal": (3, 5)}, MATRIX),
        (lay(PACKED, " ", zero="W", one="P"), {"wall": "W"}, MATRIX),
        (lay(PACKED, "  ", zero="#", one="E"), {"wall": "#"}, MATRIX),
        ("P W\nW P", {"wall": "W"}, Maze(["10", "01"])),
        ("2 2\n1 1\n0 1", {"wall": 2}, Maze(["00", "11", "11"])),
        (
            '{"grid": [[1,1,1],[0,1,1]], "start_pos": [0, 2], "end_pos": [1, 1]}',
            {"start": (0, 1)},
            Maze(["111", "011"], start=(0, 1), goal=(1, 1)),
        ),
        ("0 1 2 3\n4 5 6 7", {"wall": [2, 4]}, Maze(["1101", "0111"])),
    ],
)
def test_options_settle_what_is_unknown(text, options, expected):
    assert parse(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "kind", "moves"),
    [(SPACED, "classic", "RD"), ("0 1\n1 1", "classic", "RD"), (DRAWING, "marked", "4"), (POSTS, "walled", "4")],
)
def test_kinds(text, kind, moves):
    source = formats.read(text.encode())
    assert (source.kind, source.moves) == (kind, moves)


@pytest.mark.parametrize(("kind", "moves"), [("octile", "8"), ("OCTILE", "8"), ("tile", "4")])
def test_only_an_octile_map_has_eight_moves(kind, moves):
    assert formats.read(f"type {kind}\nheight 1\nwidth 2\nmap\n..".encode()).moves == moves


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (MATRICES["title"], "skipped line 1: 'Maze 1'"),
        (MATRICES["size"], "line 1 gives the size: 4 by 6"),
        (MATRICES["pandas printed"], "skipped line 1, a header, and the index column under it"),
        ("S\n #\n  G", "padded 2 short rows with floor, from line 1"),
        ("10111\n10001\n11101\n10001\n10111", "the grid is ringed with 1s"),
    ],
)
def test_notes(text, note):
    assert any(note in line for line in parse(text).notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        # not a maze
        ("0 1\n1 2\n2 3\n3 0", r"2 on line 2 at \(1, 1\) does not fit a grid maze"),
        ("A -> B\nB -> C", "on line 1 .* does not fit a grid maze"),
        ("Call me later.\nThe maze can wait.", "line 1 does not fit a grid maze"),
        ("import os\nprint('a')\nprint('b')", "line 1 does not fit a grid maze"),
        ("int main() {\n  int dx[] = {0,1,0,1};\n  int dy[] = {1,0,1,0};\n}", "line 1 does not fit a grid maze"),
        ("__import__('os').system('ls')", "line 1 does not fit a grid maze"),
        ("", "there is no maze"),
        ("\n\n\n", "there is no maze"),
        (",,,\n,,,", "there is no maze"),
        ("\0\1\2", "binary file"),
        ("1 0\n0 " + "9" * 5000, "^.{1,200}$"),
        ("(1, 2)\x0c(\n  ]\n(EE\n((E(1, 2)", "either 1 or 2"),
        # a damaged row is not a title
        (CSV.replace("1", "#VALUE!", 1), "'#VALUE!' on line 1"),
        ("n/a,n/a,n/a\n1,0,1\n0,1,1", "'n/a' on line 1"),
        ("l l l l\n0 1 0 1\n0 1 1 1", "'l' on line 1"),
        ("1 1 1 1 start\n0 1 0 1\n0 1 1 1", "line 1 has 5 cells, but line 2 has 4"),
        ("S.abc\n.#...\n....G", "'a' on line 1"),
        ("=======\n#S...G#\n#######", "'=' on line 1"),
        ("# ### the way in\n#   #\n# ###\n#   #\n### #", "line 1 does not fit"),
        ("      +--+--+\n      |     |\n      +  +--+\nIn here ->  |\n      +--+--+", "line 4 does not fit"),
        ("0 1 2\n1 1 0\n0 1 1", "2 on line 1"),
        ("0,1,1\n1,0,1\n2,1,1", "2 on line 3"),
        ("1 1\n1 1 1\n1 0 1", "line 1, '1 1', is neither a row of 3 cells nor the size of the 2x3 grid"),
        ("3 3\n1 1 1\n0 1 1", "nor the size of the 2x3 grid"),
        ("2 2\n1 1\n1 2", "either 1 or 2 may be the wall"),
        ("3 2\n1 1\n1 1", "on line 1"),
        ("1 0 0\n1 1 0\nO l l", "'O' on line 3"),
        ("1 0 0\nO l l\n1 1 0", "'O' on line 2"),
        ("#####\n#   #\n# # #\n#   #\n#####\n1 3\n3 1", r"line 6, .* give start=\(1, 3\) and goal=\(3, 1\), or"),
        ('{"rows":4,"cols":3,"grid":[[1,1,1],[0,1,0],[0,1,1]]}', "is 3x3, but the text gives rows 4 and cols 3"),
        ('{"maze": ["..", ".."], "start": [0, 0], "goal": [1, 1], "moves": "4", "height": 3}', "gives height 3"),
        ('{"size": [3, 2], "maze": "..\\n.."}', r"gives size \[3, 2\]"),
        *[
            (f"{size}\n{SPACED}", "the grid is 4x6, but the text gives")
            for size in ("Rows: 6\nCols: 6", "Rows: 6", "# height=5 width=6", "Size: 5x6", "5 rows, 6 columns")
        ],
        (f"ROWS = 5\nmaze = {LISTS}", "gives ROWS 5"),
        ('{"grid": [[1,1,1],[0,1,1]], "start": [0, 2], "to": [1, 1]}', "no 'goal', but 'to' may be it"),
        ('{"maze": [[1,1,1],[0,1,1]], "from": [0, 2], "to": [1, 1]}', "'from' and 'to' may be them: give start="),
        ('{"maze": [[1,1,1],[0,1,1]], "a": [1, 2], "b": [0, 0]}', "'a' and 'b' may be them"),
        ('{"maze": [[1,1,1],[0,1,1]], "rat": {"x": 2, "y": 1}, "food": [2.0, 3.0]}', "'rat' and 'food' may be"),
        ('{"maze": [[1,1,1],[0,1,1]], "ends": [[0, 2], [1, 1]]}', "'ends' may be them"),
        ('{"maze": [[1,1,1],[0,1,1]], "start": [0.5, 1]}', "start must be"),
        ("1 1 1\n1 0 1\n1 1", "line 3 has 2 cells, but line 1 has 3"),
        ("#####\n#S..#\n#..G\n#####", "line 3 has 4 cells, but line 1 has 5"),
        ("1,1,1\n0,,1\n1,1,1", r"an empty cell on line 2 at \(1, 1\)"),
        ("1 nan\n1 1", r"NaN on line 1 at \(0, 1\)"),
        ("1 0 1\n1 \u0131nf 0\n1 1 1", "'\u0131nf' on line 2"),  # a dotless i, which float() does not take
        # brackets
        ("[[1,1,1],[0,1],[1,1,1]]", "row 1, on line 1, has 2 cells, but row 0 has 3"),
        ("[[1,1,1],[0,1,1],[1,1,1]", "never closed"),
        ("[[1,1,1],[],[1,1,1]]", "a value outside any row"),
        ("[[1,1,1],[1]*3,[1,0,1]]", "a value outside any row"),
        ('[["n/a",1,1],[1,0,1],[1,1,1]]', r"'n/a' at \(0, 0\)"),
        ("[[[1,1],1,1],[1,0,1],[1,1,1]]", "a value outside any row"),
        ("[[1,1,1],[1,0,1],None]", "a value outside any row"),
        ("[1,1,1]\n1,0,1\n[1,1,1]", "line 2 .* a value outside any row"),
        ("[[1,1,1],\n[0,1,1]]\n[1,1,1]", "line 3 .* a row outside the grid"),
        ("[[1 1 1]\n ...\n [1 0 1]]", "line 2 has '...'"),
        ("[" * 10_000, "nested too deeply"),
        ('{"maze": [[1, 1], [0, 1]', "line 1 is not valid JSON"),
        ('{"name": "one"}', "no 'maze'"),
        # more than one
        ("[[[1,1],[0,1]],[[1,1],[1,1]]]", "more than one grid"),
        (f"{SPACED}\n\n{SPACED}", "a second maze seems to begin on line 6"),
        (f"{SPACED}\nSolution:\n{SPACED}", "line 5 .* rows on both sides"),
        (f"{DRAWING}\n\n{lay(ROWS, start=' ', goal=' ')}", "a second maze seems to begin on line 7"),
        ('{"maze": ["."]}\n{"maze": ["."]}', "several mazes"),
        # ambiguous
        (f"0 = open, 1 = wall\n{SPACED}", "give wall=[01]"),
        ('{"maze": [[0, 0], [1, 0]], "legend": {"1": "wall"}}', "give wall=[01]"),
        *[
            (f"{legend}\n{SPACED}", "give wall=[01]")
            for legend in ("#define WALL 1", "1 - wall", "Walls (1)", "0 = open", "1 means the cell is blocked")
        ],
        *[
            (text.format("1 = wall, 0 = path"), "give wall=[01]")
            for text in (
                "maze = [[0,1,0],  # {}\n[0,0,0],\n[1,1,0]]",
                "maze = [[0,1,0],\n  // {}\n[0,0,0],\n[1,1,0]]",
                "maze = [[0,1,0],\n[0,0,0],\n[1,1,0]] # {}",
                "/* {} */ m = [[0,1,0], [0,0,0]]",
                "0 1 0  # {}\n0 0 0\n1 1 0",
            )
        ],
        ("obstacleGrid = [[0,0,0],[0,1,0],[0,0,0]]", "give wall=[01]"),
        ("N,E,S,W\n1,0,0,1\n1,1,0,0", "a table of each cell's sides"),
        ("+---+\n|S#.|\n|..G|\n+---+", r"wall='\+,-,\|,#'"),
        (f"4 6\n1 2\n3 3\n{SPACED}", "line 2, .*, or start=... and goal=..."),
        (f"start = (1, 2)\ngoal = (4, 6)\n{SPACED}", "that is outside a 4x6 maze"),
        ("~~@\n~@~", "either '~' or '@' may be the wall: give wall='@'"),
        ("## # # ##\n#       #\n#### ####", r"4 gaps, at \(0, 2\), \(0, 4\), \(0, 6\) and \(2, 4\)"),
        ("S..\n.#.", "the goal is not marked"),
    ],
    ids=lambda value: value[:30],
)
def test_refused(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": (9, 9)}, "outside"),
        ({"goal": (-1, 0)}, "outside"),
        ({"start": 3}, r"start must be \(row, col\)"),
        ({"goal": "Z"}, "no cell is marked 'Z'"),
        ({"wall": "@"}, "no cell is '@'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(MazeError, match=message):
        parse(DRAWING, **options)


@given(
    st.integers(0, 2**32),
    st.integers(2, 6),
    st.integers(1, 3),
    st.sampled_from(["", "Maze 1\n", "Rat in a Maze\n\n"]),
    st.sampled_from(["", "\n\nAnswer: 12"]),
)
def test_any_thin_walled_maze(seed, cells, width, title, footer):
    grid = generate(2 * cells + 1, 7, seed=seed).grid.copy()
    grid[1, 0] = grid[-2, -1] = True
    strokes = ["+", "-" * width], ["|", " " * width]
    lines = [
        "".join(" " * len(stroke) if is_open else stroke for is_open, stroke in zip(row, cycle(strokes[number % 2])))
        for number, row in enumerate(grid)
    ]
    assert np.array_equal(parse(title + "\n".join(map(str.rstrip, lines)) + footer, rooms=False).grid, grid)


def test_underscores_with_no_posts_to_show_their_spacing():
    blocks = Maze(["01000", "01110", "01010", "01010", "01010", "01110", "00010"], start=(0, 1), goal=(6, 3))
    assert parse("   _\n|   |\n| | |\n|_  |", rooms=False) == blocks


def test_padding_past_the_cell_limit_is_refused():
    with pytest.raises(TooLargeError):
        parse("# " * 20_000 + "\n#  #" * 10_000)


@pytest.mark.parametrize(
    ("rows", "between"), [(PACKED, ""), (PACKED, " "), (PACKED, ","), (DOTTED, ""), (DOTTED, " "), (ROWS, "")]
)
@given(data=st.data())
def test_a_damaged_row_is_never_dropped(rows, between, data):
    cells = [[*row] for row in rows]
    row = cells[data.draw(st.sampled_from([0, -1]))]
    junk = st.text("abelostxOIS#*?!-=:/()[]'29", min_size=1, max_size=6 if between else 1)
    for col in data.draw(st.sets(st.integers(0, len(row) - 1), max_size=2)):
        row[col] = data.draw(junk)
    text = "\n".join(map(between.join, cells))
    try:
        maze = parse(data.draw(st.sampled_from(["", "My maze\n"])) + text)
    except MazeError:
        return
    assert maze.shape[0] == len(rows)


@pytest.mark.parametrize("rows", [LISTS, [[*row] for row in DOTTED]])
@given(data=st.data(), indent=st.sampled_from([None, 1]))
def test_a_damaged_row_in_brackets_is_never_dropped(rows, data, indent):
    cells = [[*row] for row in rows]
    row = cells[data.draw(st.integers(0, len(rows) - 1))]
    for col in data.draw(st.sets(st.integers(0, len(row) - 1), max_size=4)):
        row[col] = data.draw(st.sampled_from(["n/a", "", "none", "10", None, [], [1, 1], {"a": 1}, "a=b", 1.5]))
    try:
        maze = parse(data.draw(st.sampled_from(["", "maze = "])) + json.dumps(cells, indent=indent))
    except MazeError:
        return
    assert maze.shape[0] == len(rows)


SPELLINGS = [
    ("0", "1", None),
    ("0.0", "1.0", None),
    ("0.000000000000000000e+00", "1.000000000000000000e+00", None),
    ("0", "255", None),
    ("False", "True", None),
    ("FALSE", "TRUE", None),
    ("false", "true", None),
    ("True", "False", "True"),
    ("-1", "0", "-1"),
    ("wall", "path", "wall"),
    ("blocked", "ok", "blocked"),
    ("Rock", "Corridor", "rock"),
    ("#", ".", None),
]


@pytest.mark.parametrize("between", [",", ", ", ";", "\t", " "])
@pytest.mark.parametrize(("wall", "floor", "named"), SPELLINGS)
def test_no_spelling_loses_a_row(wall, floor, named, between):
    random = np.random.default_rng(1)
    for _ in range(60):
        grid = random.random(random.integers(2, 6, 2)) < random.choice([0.2, 0.5, 0.8])
        grid.flat[random.choice(grid.size, 2, replace=False)] = False, True
        text = random.choice(["", "My maze\n"]) + "\n".join(map(between.join, np.where(grid, floor, wall)))
        assert np.array_equal(parse(text, wall=named, start=(0, 0), goal=(0, 1)).grid, grid), text


@pytest.mark.parametrize("between", [",", " "])
def test_words_with_no_wall_among_them(between):
    assert parse(lay(["111", "111"], between, one="path"), wall="wall") == Maze(["111", "111"])


def widened(rows, size=2):
    return "\n".join("".join(cell * size for cell in row) for row in rows)


@pytest.mark.parametrize(("text", "cells"), [("0,2", [[False, True]]), ("2 0", [[True, False]])])
def test_a_lone_row_is_not_the_size_of_no_rows(text, cells):
    assert parse(text, wall="0").grid.tolist() == cells


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize(("wall", "floor"), ["#.", "▓░", "X_"])
def test_wide_cells_with_any_floor(wall, floor, size):
    gapped = ["".join(row) for row in np.where(THIN.grid, floor, wall)]
    assert parse(widened(gapped, size)) == THIN
    assert parse(widened(lay(ROWS, wall=wall, floor=floor).split("\n"), size)) == DRAWN


@pytest.mark.parametrize(
    "text",
    [
        widened(["......"] * 5),
        widened(["#.#...", "..#.#.", ".##...", "....#.", "#....."]),
        widened(["######", *["#....#"] * 3, "######"]),
        "5 18\n" + widened(DOTTED).replace("SS", "..").replace("GG", ".."),
    ],
    ids=["open", "no outer wall", "empty room", "size line"],
)
def test_what_only_looks_wide_is_not_halved(text):
    assert parse(text).shape == (5, len(text.split()[-1]))
