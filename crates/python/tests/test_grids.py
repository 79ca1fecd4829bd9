"""The solid grids from Python, and their STL files as an independent mesh library reads them."""

import io
import math
import random
from pathlib import Path

import pytest
import trimesh
from cases import ROOT

import polycover
from polycover import InputError, Piece, Puzzle

# For each grid a block, and the volume in it when a cell's size is 1.
BLOCKS = {
    "square": ("4x4", 16),
    "hex": ("4x4", 16 * math.sqrt(3) / 2),
    "triangle": ("3x3", 18 * math.sqrt(3) / 4),
    "cube": ("3x3x3", 27),
    "prism": ("3x2x2", 24 * math.sqrt(3) / 4),
    "rhombic": ("2x2x2", 8),
    "tetra-octa": ("2x2x2", 8),
}


def volume(path: Path) -> float:
    mesh = trimesh.load_mesh(path)
    assert mesh.is_watertight and mesh.is_winding_consistent
    return float(mesh.volume)


@pytest.mark.filterwarnings("ignore:piece .* separate parts")
@pytest.mark.parametrize("grid", BLOCKS)
def test_a_block_dealt_into_pieces_keeps_its_volume(grid: str, tmp_path: Path) -> None:
    block, whole = BLOCKS[grid]
    tiling = Puzzle(block, [Piece(block)], grid=grid).solve()
    assert tiling is not None
    cells = list(tiling.pieces[0].cells)
    random.Random(grid).shuffle(cells)
    half = len(cells) // 2
    puzzle = Puzzle(block, {"a": cells[:half], "b": cells[half:]}, grid=grid)
    assert puzzle.verify(puzzle.solve() or "")

    exact = puzzle.save_stl(tmp_path, cell_size=20, clearance=0)
    assert [path.name for path in exact] == ["a.stl", "b.stl"]
    assert sum(map(volume, exact)) == pytest.approx(whole * 20**3, rel=1e-4)
    (loose,) = puzzle.save_stl(tmp_path / "all.stl", cell_size=20, clearance=0.1)
    assert 0.95 < volume(loose) / (whole * 20**3) < 0.999


def test_a_clearance_comes_off_every_side(tmp_path: Path) -> None:
    brick = Puzzle("2x3x4", [Piece("2x3x4")])
    (path,) = brick.save_stl(tmp_path / "brick.stl", cell_size=10, clearance=1)
    assert volume(path) == pytest.approx(19 * 29 * 39)
    text = trimesh.load_mesh(io.StringIO(brick.export("stl")), file_type="stl")
    assert text.is_watertight and text.volume == pytest.approx(19.8 * 29.8 * 39.8)


def test_spheres_print_as_one_body_a_piece(tmp_path: Path) -> None:
    puzzle = polycover.load(ROOT / "examples/kanoodle-pyramid.toml")
    assert isinstance(puzzle, Puzzle)
    paths = puzzle.save_stl(f"{tmp_path}/new/", cell_size=12, clearance=0)
    assert [trimesh.load_mesh(path).body_count for path in paths] == [1] * 12
    assert sum(map(volume, paths)) == pytest.approx(55 * math.pi / 6 * 12**3, rel=0.02)


def test_loose_parts_get_a_warning_and_bad_sizes_an_error(tmp_path: Path) -> None:
    puzzle, path = Puzzle("2x2", {"bow": "#.\n.#"}, count=2), tmp_path / "bow.stl"
    with pytest.warns(UserWarning, match="`bow` prints as 2 separate parts"):
        puzzle.save_stl(path, thickness=2)
    with pytest.raises(InputError, match="clearance must be from 0 to 4 mm"):
        puzzle.save_stl(path, clearance=5)
    with pytest.raises(TypeError, match="cell_size must be a number"):
        puzzle.save_stl(path, cell_size="10")  # type: ignore[arg-type]


def test_a_heap_of_spheres_answers_every_question() -> None:
    # A tetrahedron has three pairs of opposite edges, and its turns make them one.
    pairs = Puzzle("tetrahedron 2", "dominoes", count=2)
    assert (pairs.count(), pairs.count(distinct=True)) == (3, 1)
    tiling = pairs.solve()
    assert tiling is not None and pairs.verify(tiling) and pairs.verify(repr(tiling))
    assert "layer 1 is on top" in tiling.to_svg()
    assert Puzzle("tetrahedron 2", "O-tetromino").explain() is not None
