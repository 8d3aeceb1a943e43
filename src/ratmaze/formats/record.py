"""A maze as a JSON object: `maze`, and if it likes `start`, `goal` and `moves`."""

import re
from dataclasses import replace
from itertools import chain
from typing import Any, TypeGuard

from ratmaze.errors import MazeError, quote
from ratmaze.formats.ends import BOTH_ENDS, ROLES, listed, stated_kind
from ratmaze.formats.reading import interpret
from ratmaze.formats.record_rows import own_rows, table_of_rows
from ratmaze.formats.remarks import AXES, END_KEYS, ROLE_NAMES, Remarks, remarks_in
from ratmaze.formats.source import End, Options, SeveralGoals, Source, cells_of, check_end, symbols_of
from ratmaze.formats.stated_size import check_stated
from ratmaze.formats.text import lines_of, read_lines, with_moves
from ratmaze.frame import Frame
from ratmaze.maze import Maze
from ratmaze.rules import Cell

# What other programs call each field. Ours comes first.
KEYS = {"maze": ("maze", "grid", "matrix", "map", "board", "cells", "layout", "rows", "data"), **END_KEYS}
# The fields that may say more about the maze. Answers are not among them.
_ABOUT = "|".join(
    [r"(?i)wall|legend|key|desc|comment|note|meta|info|config|entit|[sge][rcxy]$", *chain(*ROLE_NAMES.values())]
)
_LISTS = re.compile(r'(?:\A|"(?:maze|grid|matrix)"\s*+:)\s*+(?P<lists>\[\s*+\[)')
_LARGE = 2**12  # characters
_LISTS_END = re.compile(r"]\s*+]")
# What a record may state besides its maze, ends and moves. All but the first are arguments of `Maze.routes`.
RULE_FIELDS = ("costs", "max_moves", "every_cell", "corners", "diagonal_cost", "turn_cost", "facing")


def read_json(record: Any, options: Options) -> Source:
    """The maze in a file that is one JSON object, or a list of rows."""
    if isinstance(record, list):
        holds_records = bool(record) and all(isinstance(item, dict) and _grid_fields(item) for item in record)
        if holds_records and len(record) > 1:
            raise MazeError("this file holds a list of records: solve, count, check and show take a batch, one a line")
        record = record[0] if holds_records else {"maze": record}
    while not isinstance(_field(record, "maze"), list | str) and (fields := _grid_fields(record)):
        if len(fields) > 1:
            raise MazeError(f"there is more than one grid, under {listed([*map(quote, fields)])}: keep only the maze")
        inner = record[fields[0]]
        record = {key: value for key, value in record.items() if key not in (fields[0], "maze")}
        record |= inner if isinstance(inner, dict) else {"maze": inner}
        if re.match("(?i)wall|obstacle", fields[0]):
            record.setdefault("legend", "1 = wall")
    source, rules = read_record(record, options), rule_fields_in(record)
    return replace(source, rule_fields=rules) if rules else source


def with_packed_rows(text: str) -> str:
    """JSON in which a large grid's lists of digits have become strings, so that no object is made for each cell."""
    grid = _LISTS.search(text, 0, _LARGE) if len(text) > _LARGE else None
    if not grid or not (end := _LISTS_END.search(text, grid.end())):
        return text
    rows = text[grid.end() : end.start()].encode(errors="replace").translate(None, b" \t\r\n").split(b"],[")
    if not all(row[::2].isdigit() and row[1::2] + b"," == b"," * len(row[::2]) for row in rows):
        return text
    packed = b'","'.join(row[::2] for row in rows).decode()
    return f'{text[: grid.start("lists")]}["{packed}"]{text[end.end() :]}'


def parsed(text: str) -> Any:
    import json

    try:
        record, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        raise NotJsonError(
            f"line {error.lineno} is not valid JSON: {error.msg.lower()} at column {error.colno}"
        ) from None
    except (RecursionError, ValueError):
        raise MazeError("this JSON is nested too deeply, or holds a huge number") from None
    rest = text[end:].lstrip()
    if rest.startswith("{"):
        raise MazeError("this file holds several mazes: only solve, count, check and show take a batch of JSON records")
    if rest:
        raise NotJsonError(f"line {text.count(chr(10), 0, len(text) - len(rest)) + 1} follows the JSON: {quote(rest)}")
    return record


class NotJsonError(MazeError):
    """The text only begins as JSON does."""


def _grid_fields(record: dict[str, Any]) -> list[str]:
    """The keys that hold a grid, or an object with one."""
    if isinstance(_field(record, "maze"), list | str) or isinstance(record.get("maze"), dict):
        return ["maze"]
    return [key for key, value in record.items() if key not in RULE_FIELDS and _holds_grid(value, depth=3)]


def _holds_grid(value: Any, depth: int) -> bool:
    """A list of cells is two wide, and a list of words is ragged: neither is a grid."""
    if isinstance(value, dict):
        return depth > 0 and any(_holds_grid(inner, depth - 1) for inner in value.values())
    if not (isinstance(value, list) and value and isinstance(value[0], list | str | dict) and len(value[0]) > 2):
        return False
    return not isinstance(value[0], str) or (len(value) > 1 and len({len(str(row)) for row in value}) == 1)


def rule_fields_in(record: dict[str, Any]) -> dict[str, Any]:
    if record.keys().isdisjoint(RULE_FIELDS):
        return {}
    fields = {name: record[name] for name in RULE_FIELDS if record.get(name) is not None}
    if type(limit := fields.get("max_moves")) is float and limit.is_integer():
        fields["max_moves"] = int(limit)  # pandas writes 12.0 in a column that has gaps
    return fields


def read_record(record: Any, options: Options) -> Source:
    source, frame = _unframed(record, options), record.get("frame")
    if not isinstance(frame, dict) or frame.keys() != {"resolution", "origin"}:  # another program's `frame`
        return source
    if options.rooms and not _exits(record):
        raise MazeError("this record's frame measures its blocks, so they cannot be read as rooms")
    return replace(source, maze=Maze(source.maze, frame=Frame(source.maze.shape, **frame)))


def _unframed(record: Any, options: Options) -> Source:
    rows = _rows_of(record)
    start = check_end("start", _pair(_field(record, "start"))) if options.start is None else None
    stated = Options(record.get("wall"), start, _goal(record) if options.goal is None else None)
    exits, moves = _exits(record), options.checked(record.get("moves"))
    if exits:
        options = options._replace(rooms=False)  # its cells are rooms already
    if moves and (maze := _own_maze(rows, options.over(stated), exits)):
        check_stated(record.items(), maze.shape)
        return Source(maze, stated_kind(maze, moves), moves)
    source = _other_maze(record, rows, options, stated)
    if exits:
        source = Source(Maze(source.maze, exits=exits), "marked", "4")
    return source if moves is None else with_moves(source, moves)


def _rows_of(record: Any) -> list[Any] | str:
    if not isinstance(record, dict):
        raise MazeError(f"a record must be a JSON object with a 'maze', not {quote(record)}")
    rows = _field(record, "maze")
    if not isinstance(rows, list | str):
        raise MazeError(f"the record has no 'maze', a list of rows: its keys are {quote(list(record))}")
    if "directions" in record and rows is record.get("cells"):
        raise MazeError("this record is a route, with 'cells' and 'directions', and holds no maze")
    return rows


def _own_maze(rows: Any, options: Options, exits: dict[str, Any] | None) -> Maze | None:
    """The short cut for a record as we write it, which leaves nothing to work out."""
    if options.wall is not None or options.rooms or not isinstance(options.start, tuple):
        return None
    if options.goal is None or symbols_of(options.goal) or (grid := own_rows(rows, "#.")) is None:
        return None
    return Maze(grid, start=options.start, goal=cells_of(options.goal), exits=exits)


def _other_maze(record: dict[Any, Any], rows: list[Any] | str, given: Options, stated: Options) -> Source:
    said = _remarks(record)
    if stated.start or stated.goal or isinstance(rows, str):  # one end may have a name of another style than the other
        stated = stated._replace(start=stated.start or said.start, goal=stated.goal or said.goal)
        said = said._replace(start=None, goal=None)
    options = given.over(stated)
    notes: list[str] = []
    if isinstance(rows, str):
        source = read_lines(lines_of(rows), options, counted=True)
    else:
        source = interpret(table_of_rows(rows, record, options, notes), options, notes, said)
    maze = source.maze
    check_stated(record.items(), tuple(2 * side + 1 for side in maze.shape) if maze.exits else maze.shape)
    _refuse_unknown(record, source, options)
    has_end = any(_field(record, role) is not None for role in ROLES) or stated.start or stated.goal
    if source.kind == "classic" and has_end and stated_kind(maze, "RD") != "classic":
        return with_moves(source, "4")  # stated ends are as good as marks
    return source


def _refuse_unknown(record: dict[Any, Any], source: Source, options: Options) -> None:
    """An end that the record does not state may be a cell under a name that we do not know."""
    missing = [role for role, end in zip(ROLES, (options.start, options.goal), strict=True) if end is None]
    maze, cells = source.maze, _cells_in(record, source.maze) if missing else []
    if len(missing) == 1:
        known = ROLE_NAMES["goal" if missing == ["start"] else "start"]
        for key, cell in cells:
            if cell not in (maze.start, *maze.goals) and not str(key).lower().startswith(known):
                cause = f"the record has no {missing[0]!r}, but {quote(key)} may be it"
                raise MazeError(cause, {missing[0]: cell}, {missing[0]: ...})
    elif source.kind != "marked" and len(cells) > 1 and [cell for _, cell in cells] != [maze.start, maze.goal]:
        keys = listed([*dict.fromkeys(quote(key) for key, _ in cells)])
        in_order = {"start": cells[0][1], "goal": cells[1][1]}
        raise MazeError(f"the record has no 'start' and 'goal', but {keys} may be them", in_order, BOTH_ENDS)


def _remarks(record: dict[Any, Any]) -> Remarks:
    """What the other fields say: a legend, or ends under such names as `start_pos`."""
    fields = {key: value for key, value in record.items() if re.match(_ABOUT, str(key))}
    for ours, kind in ("notes", list), ("goals", list), ("exits", dict):  # notes are from an earlier batch's reader
        if isinstance(fields.get(ours), kind):
            del fields[ours]
    said = remarks_in(repr(fields) if fields.keys() - {"start", "goal"} else "")
    return said._replace(numbers=None, more_goals=())  # `_refuse_unknown` minds those, in any field


def _cells_in(record: dict[Any, Any], maze: Maze) -> list[tuple[Any, Cell]]:
    """The fields that could be cells of the maze, counted from 0 or from 1, with their keys."""
    rows, cols = maze.shape
    found = []
    for key, value in record.items():
        holds_both = isinstance(value, list) and len(value) == 2 and str(key).lower().startswith("end")
        holds_ends = holds_both or (str(key).lower() in ("targets", "destinations", "exits") and _are_cells(value))
        for cell in map(_pair, [value, *value] if holds_ends else [value]):
            is_pair = isinstance(cell, list) and len(cell) == 2 and type(cell[0]) is type(cell[1]) is int
            if is_pair and cell[0] <= rows and cell[1] <= cols and not re.search("(?i)size|shape|dim", str(key)):
                found.append((key, (cell[0], cell[1])))
    return found


def _field(record: dict[Any, Any], name: str) -> Any:
    if record.get(name) is not None:
        return record[name]
    folded = {str(key).lower(): value for key, value in record.items()}
    wanted = list | str if name == "maze" else list | dict
    return next((folded[key] for key in KEYS[name] if isinstance(folded.get(key), wanted)), None)


def _goal(record: dict[Any, Any]) -> End | SeveralGoals:
    """One goal or several. Our own records have them all under `goals`, and the first under `goal` too."""
    goal, goals = _field(record, "goal"), record.get("goals")
    if _are_cells(goal):
        return SeveralGoals([], [*map(_pair, goal)])
    goal = check_end("goal", _pair(goal))
    if goal is None and goals == []:
        return SeveralGoals([], [])
    if goals is None or not _are_cells(goals):
        return goal
    cells = [check_end("goal", _pair(cell)) for cell in goals]
    if goal is not None and goal not in cells:
        raise MazeError(f"the record's goal, {quote(goal)}, is not among its 'goals': keep only one of the two")
    return SeveralGoals([], cells)


def _are_cells(value: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and bool(value) and isinstance(value[0], (list, dict))


def _exits(record: dict[Any, Any]) -> dict[str, Any] | None:
    """A mask for each move, whose rows are strings of 0 and 1, or lists. Other programs' `exits` are left alone."""
    exits = record.get("exits")
    if not isinstance(exits, dict) or not any(isinstance(rows, list) for rows in exits.values()):
        return None
    masks = {}
    for move, rows in exits.items():
        is_text = isinstance(rows, list) and bool(rows) and isinstance(rows[0], str)
        masks[move] = own_rows(rows, "01") if is_text else rows
        if is_text and masks[move] is None:
            raise MazeError(f"the record's exits for {quote(move)} must be rows of 0s and 1s, all of one length")
    return masks


def _pair(end: Any) -> Any:
    """A cell as [row, col], if its axes are named or it is spelt [0.0, 1.0] or "0,1". Anything else stays as it is."""
    if isinstance(end, dict):
        axes = {str(key).lower(): value for key, value in end.items()}
        end = next(([axes[row], axes[col]] for row, col in AXES if row in axes and col in axes), end)
    if isinstance(end, str) and (cell := re.fullmatch(r"[(\[]?(\d{1,9}), ?(\d{1,9})[)\]]?", end)):
        end = [*cell.groups()]
    if isinstance(end, list) and len(end) == 2 and not type(end[0]) is type(end[1]) is int:
        return [int(float(number)) if re.fullmatch(r"[0-9]{1,9}(\.0)?", str(number)) else number for number in end]
    return end
