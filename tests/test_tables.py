import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat

import helpers as h

POINTS = np.array([[1.5, -2], [3, 4.25], [0.5, 6]])
PEOPLE = np.array([[170, 168, 181.5], [65.5, np.nan, 80]])


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "1.5 -2\n3 4.25\n0.5 6",
        "  1.5 \t -2\r\n\r\n3   4.25\r\n.5 +6e0\r\n",
        "1.5,-2\r3,4.25\r0.5,6",
        "1.5, -2\n3, 4.25\n0.5, 6\n",
        "\ufeffX;Y\n1,5;−2\n;\n3;4,25\n0,5;6\n",
        "1,5 -2\n3 4,25\n0,5 6",
        "1,5\t-2\n3\t4,25\n0,5\t6",
        'x,y\n"1,5",-2\n3,"4,25"\n"0,5",6',
        "Measured in 2026, lab 3\n\ny (m),x (m)\n-2,1.5\n4.25,3\n6,0.5",
        "Survey 2026\n# a comment\nx y\n1.5 -2\n% another\n3 4.25 # odd\n0.5 6",
        "Results,,\nx,y,\n1.5,-2,\n3,4.25,\n,,\n0.5,6,",
        ",x,y\n0,1.5,-2\n1,3,4.25\n2,0.5,6",
        '"x" "y"\n"1" 1.5 -2\n"2" 3 4.25\n"3" 0.5 6',
        ",0,1\n0,1.5,-2\n1,3,4.25\n2,0.5,6",
        "name,t,x,weight\na,-2,1.5,9\nb,4.25,3,9\nc,6,0.5,9",
        "1.5 3 0.5\n-2 4.25 6",
        "y;-2;4,25;6\nx;1,5;3;0,5",
        "Größe;Maß\n1,5;-2\n3;4,25\n0,5;6".encode("cp1252"),
    ],
)
def test_points_read_like_the_clean_file(saved, text):
    assert_array_equal(h.load_points(saved(text)), POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "# weight(kg) size (cm) gender(m|f)\n65.5 170 m\n-1 168 f\n80 181.5 m\n\n",
        "65.5 170\nNA 168\n80 181.5",
        "Class of 2026\nSex;HEIGHT;Weight\nm;170;65,5\nf;168;\nm;181,5;80",
        "height_cm,weight_kg\n170,65.5\n168,n/a\n181.5,80",
        "height,weight\n170,65.5\n168\n181.5,80",
        "Weight\tHeight\n65.5\t170\n\t168\n80\t181.5",
        "id,Body height [cm],age,Body weight [kg]\n1,170,20,65.5\n2,168,21,-1.0\n3,181.5,22,80",
    ],
)
def test_heights_read_like_the_clean_file(saved, text):
    assert_array_equal(h.load_heights(saved(text)), PEOPLE)


def test_a_comma_and_a_space_after_a_whole_number_is_a_separator(saved):
    assert_array_equal(h.load_points(saved("1, 2.5\n3, 4.5\n5, 6")), [[1, 2.5], [3, 4.5], [5, 6]])


def test_a_first_row_without_a_weight_is_not_taken_for_a_title(saved):
    for text in (
        "NA 168\n65 170\n80 181",
        ",168\n65,170\n80,181",
        "height,weight\n168\n170,65\n181,80",
    ):
        assert_array_equal(h.load_heights(saved(text)), [[168, 170, 181], [np.nan, 65, 80]])


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (h.load_points, "x,y\n1,2\n#DIV/0!,4\n5,6", "row 3: the value '#DIV/0!'"),
        (h.load_points, "", "no row holds two numbers"),
        (h.load_points, "x,y\n1,2\n3,oops\n5,6", "row 3: the value 'oops' in column 2"),
        (h.load_points, "x,y\n1,oops\n3,4\n5,6", "row 2"),
        (h.load_points, "x,y\n1;2\n3,4\n5,6\n7,8", "row 2"),
        (h.load_points, "x,y\n1,2\n3,\n5,6", "row 3: .* is missing"),
        (h.load_points, "1 2\n3 4 5\n6 7\n8 9", "row 2: it has 3 cells"),
        (h.load_points, "1,5,2,5\n3,5,4,5\n5,5,6,5", "4 numeric columns"),
        (h.load_points, "1,234\t5\n2,500\t6\n7\t8", "row 1: '1,234' may have .* thousands"),
        (h.load_points, "1.5;2\n3,5;4\n5,5;6", "row 1: '1.5' has another decimal mark"),
        (h.load_points, "1 2\n3 1e999\n4 5", "row 2"),
        (h.load_points, "x,y\n1,2".encode("utf-16"), "not UTF-8"),
        (h.load_heights, "height,weight\n170,65,5\n180,80,5", "row 2: .* decimal commas"),
        (h.load_heights, "Height data\n65 170\n80 180", "do not look like weight"),
        (h.load_heights, "170 65\n180 80", "do not look like weight"),
        (h.load_heights, "weight height\n65 170\n168\n80 181", "row 3: it has 1 cell"),
        (
            h.load_heights,
            "weight,height\n65,170\n70,-1\n80,181",
            "row 3: a height must be positive",
        ),
        (h.load_heights, "weight,height,height\n65,170,171\n1,2,3", "more than one column"),
        (h.load_labelled, "1,2,a\n3,4,\n5,6,b", "row 2: the label is missing"),
        (h.load_labelled, "1,2\n3,4\n5,6", "needs three columns"),
    ],
)
def test_what_is_unclear_names_the_file_and_the_cause(saved, load, text, message):
    with pytest.raises(ValueError, match=f"table.csv.*{message}"):
        load(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "1.5 -2 cat\n3 4.25 dog\n0.5 6 Cat",
        "Label;Y;X\ncat;-2;1,5\ndog;4,25;3\ncat;6;0,5",
        "animal,x,y\ncat,1.5,-2\ndog,3,4.25\ncat,0.5,6",
    ],
)
def test_labels_may_be_words_in_any_column(saved, text):
    points, labels = h.load_labelled(saved(text))
    assert_array_equal(points, POINTS)
    assert list(labels) == ["cat", "dog", "cat"]


def test_npy_and_mat_files(tmp_path):
    for array in POINTS, POINTS.T, POINTS.astype(">f4"):
        np.save(tmp_path / "p.npy", array)
        assert_array_equal(h.load_points(tmp_path / "p.npy"), POINTS)
    for target in "tyzT":
        savemat(tmp_path / "p.mat", {target: POINTS[:, 1:], "x": POINTS[:, 0]})
        assert_array_equal(h.load_xy(tmp_path / "p.mat"), POINTS.T)


def test_damaged_and_pickled_files_are_refused(tmp_path, saved):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    np.save(tmp_path / "object.npy", np.array([Trap()]))
    for path in (
        tmp_path / "object.npy",
        saved("junk", "j.npy"),
        saved("junk", "j.mat"),
        tmp_path / "no.csv",
    ):
        with pytest.raises(ValueError, match=path.name):
            h.load_points(path)
    assert not (tmp_path / "unpickled").exists()


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(ValueError, match="big.csv takes 101 MB; the limit is 100 MB"):
        h.load_points(tmp_path / "big.csv")
    (tmp_path / "long.csv").write_text("1 2\n" * 1_000_001)
    with pytest.raises(ValueError, match="long.csv has 1,000,001 rows; the limit"):
        h.load_points(tmp_path / "long.csv")
