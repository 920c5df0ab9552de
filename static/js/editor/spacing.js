// The gaps of a work, and what follows when its spacing changes.
// A gap is {side, unit}: the place after that unit of a side, counted from 0. Respacing leaves it in place.
// `work.gaps` has, for each side that the spacer cut, [chance of a boundary, whether it came with one] for each gap.
import { DOUBTFUL_BELOW, withLinks } from "./work.js";

/** For each unit of a side, the position of its phrase. */
const positionsOf = (phrases) => phrases.flatMap(({ pieces }, position) => pieces.map(() => position));

/** A side's gaps. Each is `piece` units into the phrase at `position`. `chance` is that it is right as it stands. */
export function gapsOf(work, side) {
  const inPhrases = work.sides[side].flatMap(({ pieces }, position) =>
    pieces.map((_, index) => ({ position, piece: index + 1, isBoundary: index + 1 === pieces.length })),
  );
  return inPhrases.slice(0, -1).map((gap, unit) => {
    const [cut, wasBoundary] = work.gaps?.[side]?.[unit] ?? [0, null];
    const sureness = Math.max(cut, 1 - cut);
    const isDoubtful = sureness < DOUBTFUL_BELOW && gap.isBoundary === wasBoundary;
    return { ...gap, side, unit, sureness, isDoubtful, chance: gap.isBoundary ? cut : 1 - cut };
  });
}

/** Where the phrase at a place of `before` starts, now that the spacing may have changed. */
export function followed({ side, position }, before, now) {
  const [old, current] = [before, now].map((work) => positionsOf(work.sides[side]));
  return { side, position: old.length === current.length ? (current[old.indexOf(position)] ?? position) : position };
}

/** The server's `edited` work, with what only the browser knows of the work `before` the edit. */
export function carriedOver(before, edited, { edit, side }) {
  const [old, current] = [before, edited].map((work) => work.sides.map(positionsOf));
  const keepsUnits = [0, 1].map((each) => old[each].length === current[each].length);
  const work = { ...edited, gaps: before.gaps?.map((gaps, each) => (keepsUnits[each] ? gaps : null)) };
  // Whoever types a bracket line gives all its links.
  if (!before.linkedByHand || edit === "lines") return work;

  if (["split", "merge", "lengthen", "shorten"].includes(edit) && keepsUnits[side]) {
    const heirs = current[side].filter((_, unit) => before.linkedByHand[side].includes(old[side][unit]));
    work.linkedByHand = before.linkedByHand.with(side, [...new Set(heirs)]);
    return proposedAgain(work, side, changedPhrases(old[side], current[side]));
  }
  const keepsPositions = before.sides[side].length === edited.sides[side].length;
  return keepsPositions || !before.linkedByHand[side].length ? { ...work, linkedByHand: before.linkedByHand } : work;
}

/** The positions of the phrases on either side of a gap that has changed. */
function changedPhrases(old, current) {
  const isCut = (positions, unit) => positions[unit] !== positions[unit + 1];
  return current.flatMap((_, unit) => (isCut(old, unit) === isCut(current, unit) ? [] : current.slice(unit, unit + 2)));
}

function proposedAgain(work, side, positions) {
  const isOpen = (link) =>
    positions.includes(link[side]) && !link.some((position, each) => work.linkedByHand[each].includes(position));
  return withLinks(work, [...work.links.filter((link) => !isOpen(link)), ...work.proposal.links.filter(isOpen)]);
}
