"""Tables of costs, as spreadsheets in each country save them."""

import numpy as np
import pytest

from ratmaze import MazeError, formats


@pytest.fixture
def costs(tmp_path):
    def read(text, shape=(2, 2)):
        (tmp_path / "costs").write_text(text)
        return formats.NumberFile(tmp_path / "costs").table(shape)

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"1,200",9.5\n1.25,3', [[1200, 9.5], [1.25, 3]]),
        ('2,"1,200.5"\n"1,000,000",3', [[2, 1200.5], [1e6, 3]]),
        ("1,200\t9.5\n1.25\t3", [[1200, 9.5], [1.25, 3]]),
        ("1.200;9,5\n1,25;3", [[1200, 9.5], [1.25, 3]]),
        ("1,200;9,5;#\n1.000,25;2;3", [[1.2, 9.5, np.nan], [1000.25, 2, 3]]),
        ('"0,125",2\n"1,200",3', [[0.125, 2], [1.2, 3]]),
        ("1.200,2\n1.125,3", [[1.2, 2], [1.125, 3]]),
        ("1.200 2\n1.125 #", [[1.2, 2], [1.125, np.nan]]),
        ("1.200;2.000\n1.125;3.000", [[1.2, 2], [1.125, 3]]),
        ("1.200;2\n1.5;inf", [[1.2, 2], [1.5, np.inf]]),
        ("1,5E+02;2\n1;3", [[150, 2], [1, 3]]),
    ],
)
def test_one_table_has_one_decimal_mark(costs, text, expected):
    np.testing.assert_array_equal(costs(text, np.shape(expected)), expected)


@pytest.mark.parametrize(("between", "marks"), [(",", ".,"), (";", ",."), ("\t", ".,"), ("\t", ",."), (" ", ".,")])
def test_a_sheet_with_thousands_is_read_exactly(costs, between, marks):
    random = np.random.default_rng(0)
    for _ in range(200):
        values = random.choice([1, 2, 12, 1.25, 1200, 35000.5], random.integers(2, 6, 2))
        values.flat[random.choice(values.size, 2, replace=False)] = 9.5, 1200
        rows = [[f"{value:,g}".translate(str.maketrans(".,", marks)) for value in row] for row in values]
        text = "\n".join(between.join(f'"{cell}"' if between in cell else cell for cell in row) for row in rows)
        assert np.array_equal(costs(text, values.shape), values), text


@pytest.mark.parametrize("text", ["1, 2\n3, 4", "1,\t2\n3,\t4", "1,2;\n3,4;", '"1,2"\n"3,4"', "[[1,2],[3,4]]"])
def test_commas_between_cells_stay_so(costs, text):
    assert costs(text).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('1,2\n"1,200",3', "'1,200' on line 2 may be a fraction or thousands"),
        ("1;2\n1.200;3", "'1.200' on line 2 may be a fraction or thousands"),
        ("1,200;1.200\n1,200;1.200", "'1,200' on line 1 may be"),
        ("9.5;2\n1,25;3", "'9.5' on line 1 has a decimal point, but '1,25' on line 2 a decimal comma"),
    ],
)
def test_a_mark_in_doubt_is_refused(costs, text, message):
    with pytest.raises(MazeError, match=f"costs: {message}"):
        costs(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12\n34\n56", [[12], [34], [56]]),
        ("12\n34\n56", [[1, 2], [3, 4], [5, 6]]),
        ("1\n200\n3.5", [[1], [200], [3.5]]),
        ("1,5\n2,5", [[1.5], [2.5]]),
        ("1,5\n2", [[1.5], [2]]),
        ("2\n7\n9", [[2], [7], [9]]),
        ("2\n7\n9", [[7], [9]]),
        ("1,2,3", [[1, 2, 3]]),
        ("1,200,300", [[1, 200, 300]]),
        ("10 20 30", [[10, 20, 30]]),
        ("1;2,5;3", [[1, 2.5, 3]]),
        ("123", [[1, 2, 3]]),
        ("123", [[123]]),
        ("2 2\n1 2\n3 4", [[1, 2], [3, 4]]),
        (",0\n0,4\n1,5", [[4], [5]]),
        (",0,1,2\n0,4,5,6", [[4, 5, 6]]),
        ("S23\n1#G", [[np.nan, 2, 3], [1, np.nan, np.nan]]),
        ("[[1,2,None],[1,null,3]]", [[1, 2, np.nan], [1, np.nan, 3]]),
        (",2,3\n,1,1", [[np.nan, 2, 3], [np.nan, 1, 1]]),
        ("1 2 3 4\n1 1 1 1", [[1, 2, 3, 4], [1, 1, 1, 1]]),
        ("0,1,2,3\n5,5,5,9", [[5, 5, 5, 9]]),
        ("Costs\n2 3\n1 2 3\n4 5 6\n", [[1, 2, 3], [4, 5, 6]]),
        (",0,1\n0,4,5\n1,6,7", [[4, 5], [6, 7]]),
        ("| 4 | 5 |\n|---|---|\n| 6 | 7 |", [[4, 5], [6, 7]]),
    ],
)
def test_the_maze_s_shape_tells_which_table_is_meant(costs, text, expected):
    np.testing.assert_array_equal(costs(text, np.shape(expected)), expected, verbose=True)


def test_the_command_reads_one_column_of_costs(cli, tmp_path):
    (tmp_path / "costs").write_text("10\n20\n35\n")
    assert '"cost": 55.0' in cli("solve", "--costs", "costs", "--format", "json", stdin="1\n1\n1").out


@pytest.mark.parametrize("read", [formats.load, formats.NumberFile])
def test_a_missing_file_s_name_cannot_drive_the_terminal(read):
    with pytest.raises(MazeError, match=r"cannot read no\\x1b\[2J\.txt"):
        read("no\x1b[2J.txt")
