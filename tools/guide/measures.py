"""The front's measurements in millimetres, which the paper faceplate and the case share."""

PLATE = (186, 152)
CORNER = 5
# From the plate's top left corner.
RING_CENTRE = (93, 64)
# Inner and outer radius of the two usual sizes of 24-LED ring.
SMALL_RING, LARGE_RING = (26, 33), (36, 43)
# Where each slot's number stands, and its key if it has one.
KEY_RADIUS = 48.5
KEY_HOLE = 8.6
# The windows for a 0.96" and for a 1.3" screen.
SMALL_SCREEN, LARGE_SCREEN = (25, 14), (32, 17)
# From the ring's centre, to the right and downwards: Prev, Next, OK and Back.
BUTTON_PLACES = tuple((36 * (index - 1.5), 69) for index in range(4))
BUTTON_HOLE = 12
