// A work is what is on screen: {sides: [phrases, phrases], links: [[source, target]], reading, tags,
// proposal, lcs}. While bracket lines have not been read, it also has `typed` (the lines, null if
// untouched), `typedOver` (the work that they change) and `numberedSide`.
// `hasOwnReading` says that the person has changed the reading. With no `reading`, the stored one counts.
// The same goes for `hasOwnTags` and `tags`, whose form is described in text/syntax/given.py.
// `linkedByHand` has, for each side, the phrases whose links the person has set. The others' links are a
// proposal. Without it, none are: they came from a file, a draft or a review. For `gaps`, see spacing.js.
// Works are replaced, never altered. Drafts, undo and conflicts handle each as one value, and know
// its layers only through `serialized` and `asText`.

export const DOUBTFUL_BELOW = 0.8;

export const linkKey = (link) => link.join("-");
const inOrder = (links) => links.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);

export const withLinks = (work, links) => ({ ...work, links: inOrder(links) });

export const withProposal = (work) => ({ ...withLinks(work, work.proposal.links), linkedByHand: [[], []] });

/** Notes that the person has set the links of these phrases, given side by side. */
const setByHand = (work, phrases) => ({
  ...work,
  linkedByHand: work.linkedByHand?.map((positions, side) => positions.concat(phrases[side])),
});

export function toggled(work, link) {
  const others = work.links.filter((other) => linkKey(other) !== linkKey(link));
  return withLinks(setByHand(work, link), others.length < work.links.length ? others : [...others, link]);
}

export const unlinked = (work, { side, position }) =>
  withLinks(setByHand(work, [[], []].with(side, [position])), work.links.filter((link) => link[side] !== position));

export const partners = (work, side, position) =>
  work.links.filter((link) => link[side] === position).map((link) => link[1 - side]);

/** The positions, side by side, of every phrase connected to this one. */
export function groupOf(work, { side, position }) {
  const group = [new Set(), new Set()];
  const visit = (side, position) => {
    if (group[side].has(position)) return;
    group[side].add(position);
    for (const partner of partners(work, side, position)) visit(1 - side, partner);
  };
  visit(side, position);
  return group;
}

/** The links that the aligner was unsure about, whether it proposed them or not. */
export function doubts(work) {
  const proposed = new Set(work.proposal.links.map(linkKey));
  const present = new Set(work.links.map(linkKey));
  return Object.entries(work.proposal.chances)
    .filter(([key, chance]) => chance < DOUBTFUL_BELOW && proposed.has(key) === present.has(key))
    .map(([key, chance]) => ({ link: key.split("-").map(Number), chance, isLinked: present.has(key) }));
}

export const marker = (work, side, position, numberedSide) =>
  side === numberedSide
    ? `[${position + 1}]`
    : `(${partners(work, side, position).map((partner) => partner + 1).join(",")})`;

export const bracketLine = (work, side, numberedSide) =>
  work.sides[side]
    .map((phrase, position) => phrase.escaped + marker(work, side, position, numberedSide))
    .join(" ");

export const plainLine = (work, side) => work.sides[side].map(({ text }) => text).join(" ");

/** The work as a person compares it with another. */
export function asText(work, numberedSide, own = work) {
  const lines = [0, 1].map((side) => work.typed?.[side] ?? bracketLine(work, side, work.numberedSide ?? numberedSide));
  return [...lines, ...layerLines(work, own)].join("\n");
}

/** The reading and the tags of a work, if the person has changed those of `own`. */
export const layerLines = (work, own) => [
  ...(own.hasOwnReading ? [work.reading] : []),
  ...(own.hasOwnTags ? [(work.tags?.match(/[^\t\n]+\/[A-Z]+/g) ?? []).map((text) => text.replaceAll(" ", "")).join(" ")] : []),
];

/**
 * A layer that the person left alone, and may never have seen, must not undo another's correction.
 * Gives the fields to put over a work so that the stored layer counts.
 */
export const yieldedLayers = (mine, theirs) => ({
  ...(!mine.hasOwnReading && mine.reading !== theirs.reading && { reading: undefined, readings: undefined }),
  ...(!mine.hasOwnTags && mine.tags !== theirs.tags && { tags: undefined, tagged: undefined }),
});

/** The form in which the server takes a work. */
export function serialized(work) {
  const [source, target] = work.sides.map((phrases) => phrases.map((phrase) => phrase.text));
  return JSON.stringify({ source, target, links: inOrder(work.links), reading: work.reading, tags: work.tags });
}

export const differs = (work, other) => Boolean(work.typed) || serialized(work) !== serialized(other);

/** The links that the person started from, if they were a proposal. */
export const proposalOf = (pair) => (pair.isProposal ? JSON.stringify(pair.work.links) : "");
