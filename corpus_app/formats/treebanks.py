"""CoNLL-U, the format of Universal Dependencies."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS

from corpus_app.formats.records import Unreadable
from corpus_app.text.errors import InputError
from corpus_app.text.languages import plain_key
from corpus_app.text.limits import MAX_CHARACTERS
from corpus_app.text.phrases import tidy
from corpus_app.text.syntax.given import check_tag
from corpus_app.text.syntax.trees import ROOT, UNSPECIFIED, Tree, is_tree

# In the MISC column, these repeat what a model proposed. So they mark it as automatic, and tell
# which sentences a person has corrected since.
PROPOSED_TAG, PROPOSED_ARC = "ProposedTag", "ProposedArc"
_MARKS = PROPOSED_TAG, PROPOSED_ARC
# This comment tells whether the words have been cut otherwise, or a person's tag has been changed.
_CHECKSUM = "tags_checksum"
MOST_WORDS = 500_000

_SENTENCE = re.compile(r"(?:^[^\S\n]*\S.*\n?)+", re.MULTILINE)
_RELATION = re.compile(r"[a-z]{2,15}(?::\w{1,15}){0,2}|")
_CHECKED = re.compile(r"^\s*#\s*checked\s*=\s*yes\b", re.MULTILINE | re.IGNORECASE)
# These are carried through as text, whatever they hold.
_AS_TEXT = dict.fromkeys(["feats", "deps"], lambda columns, n: columns[n])


class Block(NamedTuple):
    """One sentence of a file."""

    line: int
    # With its comments, and with tokens that stand for several words.
    tokens: conllu.TokenList
    is_checked: bool

    @property
    def words(self) -> list[conllu.Token]:
        return [token for token in self.tokens if isinstance(token["id"], int)]

    @property
    def forms(self) -> list[str]:
        return [tidy(token["form"]) or "_" for token in self.words]


def blocks_of(text: str) -> Iterator[Block]:
    problem = InputError(
        "This sentence is not in CoNLL-U, which has a line of ten tab-separated columns for"
        " each word, numbered from 1, and an empty line after each sentence."
    )
    line, done = 1, 0
    for match in _SENTENCE.finditer(text):
        line, done = line + text.count("\n", done, match.start()), match.start()
        try:
            tokens = conllu.parse(match[0], field_parsers=dict(_AS_TEXT))[0]
        except (ParseException, IndexError, ValueError) as error:
            raise Unreadable(line, problem) from error
        block = Block(line, tokens, bool(_CHECKED.search(match[0])))
        numbers = [token["id"] for token in block.words]
        if numbers != list(range(1, len(numbers) + 1)) or not all(t["id"] for t in tokens):
            raise Unreadable(line, problem)
        if sum(map(len, block.forms)) > MAX_CHARACTERS:
            limit = InputError("A sentence may have %(limit)s characters.", limit=MAX_CHARACTERS)
            raise Unreadable(line, limit)
        if numbers:
            yield block


def read_trees(text: str) -> tuple[list[Tree], int]:
    """What people have given, and how many sentences were left out as untouched proposals."""
    trees, left_out, size = [], 0, 0
    for block in blocks_of(text):
        size += len(block.tokens)
        if size > MOST_WORDS:
            raise InputError("The limit is %(limit)s words.", limit=f"{MOST_WORDS:,}")
        try:
            tree = _by_people(block, tree_of(block))
        except InputError as problem:
            raise Unreadable(block.line, problem) from problem
        trees += [tree] if tree and (any(tree.tags) or tree.heads) else []
        left_out += tree is None
    return trees, left_out


def tree_of(block: Block) -> Tree:
    words = block.words
    tags = [_column(word, "upos").upper() for word in words]
    for tag in filter(None, tags):
        check_tag(tag)
    heads = [word.get("head") for word in words]
    if set(heads) == {None}:
        return Tree(block.forms, tags)
    numbers = [-1 if head is None else head for head in heads]
    if not is_tree(numbers):
        raise InputError(
            "The heads of this sentence make no tree. One word must have the head 0, and all the"
            " others must lead up to it."
        )
    relations = [_column(word, "deprel") for word in words]
    for relation in relations:
        if not _RELATION.fullmatch(relation):
            raise InputError("“%(text)s” is not the name of a relation.", text=relation[:40])
    named = [UNSPECIFIED if name == ROOT else name for name in relations]
    named[numbers.index(0)] = ROOT
    return Tree(block.forms, tags, numbers, named)


def new_block(forms: Sequence[str], misc: Sequence[Mapping[str, str]], **comments: str) -> Block:
    tokens = [
        conllu.Token(id=number, form=form, misc={k: _escaped(v) for k, v in own.items() if v})
        for number, (form, own) in enumerate(zip(forms, misc, strict=True), 1)
    ]
    metadata = conllu.Metadata({name: text for name, text in comments.items() if text})
    return Block(0, conllu.TokenList(tokens, metadata), False)


def written(block: Block, tree: Tree, given_tags: Sequence[bool], is_tree_given: bool) -> str:
    """The sentence with this analysis in place of any that it had."""
    metadata = conllu.Metadata(block.tokens.metadata)
    metadata.pop("checked", None)
    if not tree.heads:
        # Most tools refuse a sentence that has no tree.
        metadata["tree"] = "none, so every word hangs on one"
        root = tree.tags.index("VERB") + 1 if "VERB" in tree.tags else 1
        heads = [root * (number != root) for number in range(1, len(tree.words) + 1)]
        tree = tree._replace(heads=heads, relations=[UNSPECIFIED if h else ROOT for h in heads])
    else:
        metadata.pop("tree", None)
    for word, tag, head, relation, is_given in zip(block.words, *tree[1:], given_tags, strict=True):
        misc = {k: v for k, v in (word.get("misc") or {}).items() if k not in _MARKS}
        misc |= {} if is_given else {PROPOSED_TAG: tag or "X"}
        misc |= {} if is_tree_given else {PROPOSED_ARC: f"{head}:{relation}"}
        word.update(upos=tag or "X", head=head, deprel=relation or UNSPECIFIED, deps=None)
        word["misc"] = misc or None
    metadata.pop(_CHECKSUM, None)
    if not (is_tree_given and all(given_tags)):
        metadata[_CHECKSUM] = _checksum(block.forms, [word["upos"] for word in block.words])
    # An empty node belongs to the enhanced graph, which is gone.
    kept = [t for t in block.tokens if isinstance(t["id"], int) or t["id"][1] == "-"]
    tokens = [conllu.Token({name: token.get(name) for name in DEFAULT_FIELDS}) for token in kept]
    return conllu.TokenList(tokens, metadata).serialize()


def _by_people(block: Block, tree: Tree) -> Tree | None:
    """A proposal never teaches the model that made it, until a person has been through it."""
    marks = [word.get("misc") or {} for word in block.words]
    if not any(mark in own for own in marks for mark in _MARKS):
        return tree
    arcs = [f"{head}:{name}" for head, name in zip(tree.heads, tree.relations, strict=True)]
    is_retagged, is_reparsed = (
        any(own.get(mark, now) != now for own, now in zip(marks, values, strict=False))
        for mark, values in ((PROPOSED_TAG, tree.tags), (PROPOSED_ARC, arcs))
    )
    checksum = _checksum(tree.words, tree.tags)
    is_retagged |= block.tokens.metadata.get(_CHECKSUM, checksum) != checksum
    if not (block.is_checked or is_retagged or is_reparsed):
        return None
    is_tree_given = not any(PROPOSED_ARC in own for own in marks)
    is_placeholder = set(tree.relations) <= {ROOT, UNSPECIFIED}
    has_tree = (block.is_checked or is_reparsed or is_tree_given) and not is_placeholder
    return tree if has_tree else Tree(tree.words, tree.tags)


def _checksum(words: Sequence[str], tags: Sequence[str]) -> str:
    return f"{zlib.crc32(' '.join([*words, *tags]).encode()):08x}"


def _column(word: conllu.Token, name: str) -> str:
    return plain_key(word.get(name) or "").strip("_ ")


def _escaped(value: str) -> str:
    """A bar parts the items of the MISC column. The format writes one in a value as this."""
    return value.replace("|", "\\p")
