"""The fewest keys from one work to another, by the rules of the editor of release 0.1.0.

Only edits that come nearer the goal are tried. A key with Shift counts as one. N is left out: it
could only save a key beyond the tenth phrase.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from typing import NamedTuple

from alignment_app.editor import edits
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.units import units

JUMP_KEYS = "qwertyuiop"
Gap = tuple[int, int]  # a side, and a unit of it that the gap follows


class Screen(NamedTuple):
    work: Pair
    side: int
    position: int
    number: str = ""  # just typed, so that another digit might lengthen it


def boundaries(work: Pair) -> set[Gap]:
    return {
        (side, end - 1)
        for side in (0, 1)
        for end in accumulate(len(units(phrase)) for phrase in work[:2][side])
    }


def shortest_route(start: Screen, goal: Pair, proposal: Sequence[Link]) -> list[str]:
    """`proposal` is what D gives once the spacing is the goal's."""
    order, seen = count(), set()
    routes: list[tuple[int, int, list[str], Screen]] = [(0, next(order), [], start)]
    while True:
        _, _, keys, screen = heapq.heappop(routes)
        if (state := (*map(tuple, screen.work), *screen[1:])) in seen:
            continue
        seen.add(state)
        if list(map(list, screen.work)) == list(map(list, goal)):
            return keys
        is_spaced = boundaries(screen.work) == boundaries(goal)
        fixes = _links(screen, goal, proposal) if is_spaced else _spacings(screen, goal)
        for more, (work, side, position, number) in (*fixes, *_moves(screen)):
            after = Screen(work, side, max(0, min(position, len(work[:2][side]) - 1)), number)
            heapq.heappush(routes, (len(keys + more), next(order), keys + more, after))


def _moves(screen: Screen) -> Iterator[tuple[list[str], Screen]]:
    work, side, position, _ = screen
    along = {"ArrowLeft": position - 1, "ArrowRight": position + 1, "Home": 0, "End": 9999}
    for key, place in along.items():
        yield [key], Screen(work, side, place)
    partner = next((link[1 - side] for link in work.links if link[side] == position), position)
    yield ["ArrowUp" if side else "ArrowDown"], Screen(work, 1 - side, partner)
    for place, key in enumerate(JUMP_KEYS[: len(work.target)]):
        yield [key], Screen(work, 1, place)


def _spacings(screen: Screen, goal: Pair) -> Iterator[tuple[list[str], Screen]]:
    work, side, position, _ = screen
    size, last = len(units(work[:2][side][position])), len(work[:2][side]) - 1
    tries = []
    for piece in range(1, size):
        choice = [str(piece)] if piece < 10 else [*["ArrowRight"] * (piece - 1), "Enter"]
        tries.append((["s", *choice] if size > 2 else ["s"], edits.split(*screen[:3], piece)))
    if last:
        tries.append((["m"], edits.merge(work, side, min(position, last - 1))))
    if position < last:
        tries.append((["Shift+ArrowRight"], edits.move_end(*screen[:3], forwards=True)))
        tries.append((["Shift+ArrowLeft"], edits.move_end(*screen[:3], forwards=False)))
    wanted = boundaries(goal)
    for keys, edited in tries:
        if boundaries(edited) ^ wanted < boundaries(work) ^ wanted:
            yield keys, Screen(edited, side, position)


def _links(
    screen: Screen, goal: Pair, proposal: Sequence[Link]
) -> Iterator[tuple[list[str], Screen]]:
    work, side, position, typed = screen

    def with_links(links: set[Link], number: str = "") -> Screen:
        return Screen(work._replace(links=sorted(links)), side, position, number)

    yield ["d"], with_links(set(proposal))
    yield ["0"], with_links({link for link in work.links if link[side] != position})
    for link in set(work.links) ^ set(goal.links):
        if link[side] == position:
            number = str(link[1 - side] + 1)
            runs_on = typed and int(typed + number[0]) <= len(work[:2][1 - side])
            yield (
                list("," + number if runs_on else number),
                with_links({link} ^ {*work.links}, number),
            )
