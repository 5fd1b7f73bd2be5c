"""The case as shipped, against the sizes of the parts; and the collar and the markers."""

import itertools
import math
from xml.etree import ElementTree

import pytest
import trimesh

from companion.text.phrasebook import languages
from host_tools.wording import words_in
from tools.case import parts, shell
from tools.case.__main__ import BUILDS, DOCS, printable
from tools.case.solids import band, box, disc, on_circle
from tools.guide import collar, markers, measures

NOTHING = 0.01  # cubic millimetres, where two faces only touch


@pytest.fixture(params=BUILDS)
def build(request):
    return request.param


def test_the_shipped_files_are_watertight_current_and_fit_a_bed(build):
    for name, solid in printable(BUILDS[build]).items():
        mesh = trimesh.load_mesh(DOCS / "case" / f"{build}-{name}.stl")
        assert mesh.is_watertight and mesh.is_winding_consistent, name
        assert mesh.volume == pytest.approx(solid.volume(), rel=2e-4), "run make case"
        assert list(mesh.bounds.flat) == pytest.approx(solid.bounding_box(), abs=0.01)
        assert mesh.bounds[0][2] == pytest.approx(0, abs=1e-3) and max(mesh.extents) <= 200
        assert len(solid.decompose()) == (
            len(shell.switches(BUILDS[build])) if name == "caps" else 1
        )


@pytest.mark.parametrize("ring", [measures.SMALL_RING, measures.LARGE_RING])
@pytest.mark.parametrize("screen", parts.SCREENS.values())
def test_no_piece_or_part_is_in_anothers_way(build, ring, screen):
    keys = BUILDS[build]
    solids = [
        shell.base(keys),
        shell.top(keys),
        parts.pico(),
        parts.ring(ring),
        parts.screen(screen),
    ]
    solids += [parts.switch(at) for at, _ in shell.switches(keys)] + shell.caps(keys)
    for (i, one), (j, other) in itertools.combinations(enumerate(solids), 2):
        assert (one ^ other).volume() < NOTHING, (i, j)


def test_every_part_rests_on_the_base_and_a_cap_cannot_fall_out(build):
    keys = BUILDS[build]
    base, top = shell.base(keys), shell.top(keys)
    resting = [parts.pico(), parts.ring(measures.SMALL_RING), parts.ring(measures.LARGE_RING)]
    for part in resting + [parts.switch(at) for at, _ in shell.switches(keys)]:
        assert (part.translate((0, 0, -0.2)) ^ base).volume() > 1
    for cap in shell.caps(keys):
        assert (cap.translate((0, 0, 0.6)) ^ top).volume() > 1
        assert (cap.translate((0, 0, -0.5)) ^ (top + base)).volume() < NOTHING


def test_each_slot_has_a_light_well_of_its_own_over_either_ring(build):
    top = shell.top(BUILDS[build])
    above = (parts.RING_SEAT + parts.RING_THICKNESS + 1, shell.TOP - 0.1)
    assert len((band((25.6, 42.6), above) - top).decompose()) == 12
    for radii, slot in itertools.product((measures.SMALL_RING, measures.LARGE_RING), range(12)):
        for led in (0.25, 0.75):
            beam = disc(on_circle(sum(radii) / 2, slot + led), 4, above)
            assert (beam ^ top).volume() < NOTHING
    assert (box((0, 0), (29.5, 14.8), above) ^ top).volume() < NOTHING


def test_the_holes_lie_under_the_faceplates_circles():
    root = ElementTree.parse(DOCS / "print" / "faceplate-en.svg").getroot()
    circles = [
        [float(each.get(key)) for key in ("cx", "cy", "r")] for each in root.findall("{*}circle")
    ]
    x0, y0, _ = next(each for each in circles if each[2] == measures.LARGE_RING[1])
    for (x, y), width in shell.switches(True):
        assert any(math.dist((x0 + x, y0 - y, width / 2), each) < 0.02 for each in circles)


def numbers(svg):
    texts = [each.text.rstrip(".") for each in ElementTree.fromstring(svg).findall("{*}text")]
    return [int(text) for text in texts if text.isdecimal()]


@pytest.mark.parametrize("size", [40, 120.5, 162, 163, 300])
def test_a_collar_has_the_size_given_and_fits_the_sheet(size):
    svg = collar.draw(words_in(), size)
    lines = [
        [tuple(map(float, pair.split(","))) for pair in each.get("points").split()]
        for each in ElementTree.fromstring(svg).findall("{*}polyline")
    ]
    inner_edges = [line for line in lines if len(line) > 2][::2]
    length = sum(math.dist(*pair) for line in inner_edges for pair in itertools.pairwise(line))
    assert length == pytest.approx(math.pi * size, rel=2e-3)
    assert all(0 <= x <= 190 and 12 <= y <= 258 for line in lines for x, y in line)
    assert numbers(svg) == list(range(1, 13))


@pytest.mark.parametrize("size", ["12", "1000", "nan", "wide"])
def test_a_collar_of_no_likely_size_is_refused(size, capsys):
    with pytest.raises(SystemExit):
        collar.main([size])
    assert "in mm, from 40 to 300" in capsys.readouterr().err


@pytest.mark.parametrize("language", languages())
def test_there_is_a_marker_for_each_region(language):
    svg = markers.draw(words_in(language))
    assert numbers(svg) == list(range(1, 11)) and words_in(language).say("region.7") in svg
