"""The lengths that a tour cannot have, where every move changes colour or a turn must keep it."""

import numpy as np

from tourwright.models.core.graph import NOWHERE
from tourwright.models.tours.bounds.obstacles import Obstacles
from tourwright.models.tours.geometry.numbering import turned_images
from tourwright.models.tours.geometry.pins import pins_of


def wrong_length(obstacles: Obstacles, length: int) -> str | None:
    tour = obstacles.tour
    if tour.symmetry and length > 2 and (reason := _against_the_turn(obstacles, length)):
        return reason
    if not obstacles.alternates:
        return None
    changes, words = f"colour: {obstacles.alternation}", tour.board.words
    if tour.closed and length % 2:
        even = f"an even number of {words.squares}"
        return f"{changes}, so a closed tour has {even}, and not {length:,}"
    if len(obstacles.ends) == 2 and (obstacles.light[obstacles.ends].sum() + length) % 2 == 0:
        relation = "another colour than" if length % 2 == 0 else "the same colour as"
        return f"{changes}, so a tour of {words.counted(length)} ends on {relation} its start"
    if tour.clues and (reason := _against_the_clues(obstacles, length)):
        return f"{changes}, so {reason}"
    return None


def _against_the_clues(obstacles: Obstacles, length: int) -> str | None:
    """Each step that is given says which colour the odd steps have."""
    tour, light = obstacles.tour, obstacles.light
    steps, squares = zip(*pins_of(tour, length), strict=True)
    told = light[obstacles.graph.numbers_of(squares)] == (np.array(steps) % 2 == 1)
    says = {
        bool(told[first]): f"step {steps[first]} at {tour.board.name_of(squares[first])}"
        for first in sorted(np.unique(told, return_index=True)[1])
    }
    if len(says) == 2:
        return "{} and {} cannot both hold".format(*says.values())
    ((starts_light, pin),) = says.items()
    if (room := int((light == starts_light).sum())) < (length + 1) // 2:
        there = tour.board.words.counted(room)
        return f"with {pin} the odd steps need more than the {there} of their colour"
    return None


def _against_the_turn(obstacles: Obstacles, length: int) -> str | None:
    """The turn maps the tour onto itself, so it shifts a cycle along or reads a tour backwards."""
    tour, graph = obstacles.tour, obstacles.graph
    images, words = turned_images(graph, tour), tour.board.words
    here, image, order = images[0], images[1], len(images)
    if order > 2 and not tour.closed:
        places = f"more than two {words.squares}"
        return f"a {tour.symmetry} would take the ends of a symmetric tour to {places}"
    if order == 2:
        # Read backwards, the tour has middles that the turn keeps: one if open, two if closed.
        squares = length % 2
        moves = 1 + tour.closed - squares
        kept_moves = int((graph.find_edge(here, image) != NOWHERE).sum()) // 2
        if (image == here).sum() >= squares and kept_moves >= moves:
            return None
        if not tour.closed:
            return (
                f"a half-turn keeps the middle {words.square if squares else 'move'} of an open"
                f" tour of {words.counted(length)}, but it keeps none on this board"
            )
    shift, left_over = divmod(length, order)
    if left_over:
        return f"a {tour.symmetry} cannot split a closed tour of {words.counted(length)} evenly"
    stays = (image != NOWHERE) & (obstacles.parts == obstacles.parts[image])
    swaps = obstacles.light[stays] != obstacles.light[image[stays]]
    if obstacles.alternates and (swaps != shift % 2).all():
        return (
            f"colour: a {tour.symmetry} takes each {words.square} {shift:,} steps along a tour of"
            f" {length:,}, but it {'keeps' if shift % 2 else 'swaps'} the colours"
        )
    return None
