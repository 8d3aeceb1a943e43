"""A record rewritten in ratmaze's own spelling, without the fields that this makes untrue."""

import json
from contextlib import suppress

from ratmaze import formats
from ratmaze.batch import Outcome
from ratmaze.errors import MazeError
from ratmaze.formats.stated_size import SIZE_NAMES
from ratmaze.formats.write import maze_record
from ratmaze.job import Job

_RESULTS = ("fewest", "route", "routes", "count", "verdict", "heat")  # what ratmaze may have worked out for a record


def restated(job: Job) -> Outcome:
    """The fields to give a job's record, and those to take from it."""
    record, ours = job.data, maze_record(job.source)
    assert isinstance(record, dict)
    dropped = ["wall"]  # it spoke of the old rows
    if job.settings.reading:  # the maze may no longer be the one that the record states
        stated = {}
        with suppress(MazeError):
            stated = maze_record(formats.from_record(record))
        if stated != ours:
            dropped += [*_RESULTS, *(stated.keys() - ours.keys())]
    if "exits" in ours and "exits" not in record:  # a size may have counted blocks
        dropped += [
            name for name in record if name.lower() in SIZE_NAMES and _counts_blocks(record[name], job.maze.shape)
        ]
    fields = {name: json.dumps(value) for name, value in ours.items() if record.get(name) != value}
    return Outcome(fields, "shown", dropped=tuple(dropped))


def _counts_blocks(size: object, rooms: tuple[int, int]) -> bool:
    rows, cols = (2 * side + 1 for side in rooms)
    return size in (rows, cols, [rows, cols], [cols, rows])
