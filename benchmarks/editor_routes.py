"""The fewest keys from one work to another in the editor.

Only edits that come nearer the goal are tried. A key with Shift counts as one. N is left out: it
could only save a key beyond the tenth phrase.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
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


Step = tuple[list[str], Screen]  # keys, and what they lead to


def shortest_route(start: Screen, goal: Pair, proposal: Sequence[Link]) -> list[str]:
    """By the keys of 0.1.0. `proposal` is what D gives once the spacing is the goal's."""

    def fixes(screen: Screen) -> Iterator[Step]:
        is_spaced = boundaries(screen.work) == boundaries(goal)
        return _links(screen, goal, proposal) if is_spaced else _spacings(screen, goal)

    steps = _search(start, fixes, lambda work: list(map(list, work)) == list(map(list, goal)))
    return [key for keys, _ in steps for key in keys]


def next_spacing_step(start: Screen, goal: Pair, signs: dict[Gap, str]) -> Step:
    """With the keys of gaps too. Links are proposed anew after an edit, so ask again after it."""

    def fixes(screen: Screen) -> Iterator[Step]:
        wrong = boundaries(screen.work) ^ boundaries(goal)
        for gap in sorted(wrong & signs.keys()):
            yield [signs[gap]], _toggled(screen, gap)
        yield ["Space", *["its key" for _ in wrong]], screen._replace(work=goal)
        yield from _spacings(screen, goal)

    return _search(start, fixes, lambda work: boundaries(work) == boundaries(goal))[0]


def _search(
    start: Screen, fixes: Callable[[Screen], Iterator[Step]], is_done: Callable[[Pair], bool]
) -> list[Step]:
    order, seen = count(), set()
    routes: list[tuple[int, int, list[Step], Screen]] = [(0, next(order), [], start)]
    while True:
        length, _, steps, screen = heapq.heappop(routes)
        if (state := (*map(tuple, screen.work), *screen[1:])) in seen:
            continue
        seen.add(state)
        if is_done(screen.work):
            return steps
        for keys, (work, side, position, number) in (*fixes(screen), *_moves(screen)):
            after = Screen(work, side, max(0, min(position, len(work[:2][side]) - 1)), number)
            heapq.heappush(
                routes, (length + len(keys), next(order), [*steps, (keys, after)], after)
            )


def _toggled(screen: Screen, gap: Gap) -> Screen:
    """The cursor stays on its text."""
    work, (side, unit) = screen.work, gap
    earlier = [end for own, end in boundaries(work) if own == side and end < unit]
    position, is_merge = len(earlier), gap in boundaries(work)
    if is_merge:
        work = edits.merge(work, side, position)
    else:
        work = edits.split(work, side, position, unit - max(earlier, default=-1))
    shift = (-1 if is_merge else 1) * (screen.side == side and screen.position > position)
    return Screen(work, screen.side, screen.position + shift)


def _moves(screen: Screen) -> Iterator[Step]:
    work, side, position, _ = screen
    along = {"ArrowLeft": position - 1, "ArrowRight": position + 1, "Home": 0, "End": 9999}
    for key, place in along.items():
        yield [key], Screen(work, side, place)
    partner = next((link[1 - side] for link in work.links if link[side] == position), position)
    yield ["ArrowUp" if side else "ArrowDown"], Screen(work, 1 - side, partner)
    for place, key in enumerate(JUMP_KEYS[: len(work.target)]):
        yield [key], Screen(work, 1, place)


def _spacings(screen: Screen, goal: Pair) -> Iterator[Step]:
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


def _links(screen: Screen, goal: Pair, proposal: Sequence[Link]) -> Iterator[Step]:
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
