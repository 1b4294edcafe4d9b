"""Show a game as a table of rounds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..counterexamples.simple_functions import BOUNDED, coefficients
from ..counterexamples.small_games import Played
from ..findings import Finding, Refutation, TheoremExample, UnfinishedGame
from ..kernel.recursions import upstream
from ..kernel.terms import (
    FUNCTION,
    STATEMENT,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    is_plain,
    make,
    variables_in,
)
from ..kernel.unrolling import Draws, Entry
from ..syntax.notation import Notation, with_indices
from .figures import value_of
from .markdown import in_words, mathematics, table
from .typesetting import typeset

MOST_COLUMNS = 9
MORE_ROWS = 2  # of a regular game, after those in which its moves are chosen
REPEATING = {  # by the period: said of one sequence, and of several
    1: ("does not change", "do not change"),
    2: ("takes the same two values in turn", "each take the same two values in turn"),
}


def _tuple(entries: Sequence[str]) -> str:
    return f"({', '.join(entries)})" if entries[1:] else entries[0]


def _times(coefficient: str, factor: str) -> str:
    return factor if coefficient == "1" else rf"{coefficient}\cdot{factor}"


def _narrow_tables(titles: list[str], rows: list[list[str]], keys: int) -> Iterator[str]:
    """Each repeats the first `keys` columns. Braces keep an entry on one line."""
    count = len(titles) - keys
    width = math.ceil(count / math.ceil(count / MOST_COLUMNS))
    for start in range(keys, len(titles), width):
        heads, *body = ([*line[:keys], *line[start : start + width]] for line in (titles, *rows))
        cells = ([mathematics(cell and f"{{{cell}}}") for cell in row] for row in body)
        yield table({mathematics(head): 8 for head in heads}, cells)


def _behind(terms: Iterable[Term], played: Played) -> list[Entry]:
    """The entries that these terms are worked out from."""
    sources = played.ancestors(variables_in(*terms))
    entries = played.witness.game.entries
    return [entry for entry, coordinates in entries.items() if not sources.isdisjoint(coordinates)]


def _entries_that_break(claim: Term, played: Played) -> list[Entry]:
    if is_plain(claim):
        own = _behind((value for *_, value in played.witness.game.ways(claim, {})), played)
        if not any(entry.indices for entry in own):  # about constants alone, a table tells nothing
            return own
    return _behind((term for _, *both in played.witness.ways for term in both), played)


def _moves(statements: Sequence[Term], played: Played) -> list[Entry]:
    """Those that the statements depend on. The definitions work out the other entries."""
    game = played.witness.game
    names = upstream(variables_in(*map(game.inlined, statements)), played.witness.recursions)
    return [
        entry
        for entry in game.entries
        if entry.name in names and (entry.name not in game.computed or not entry.indices)
    ]


class GameTable:
    """The `shown` entries of a game, in tables and in a list of constants."""

    def __init__(self, played: Played, claim: Term, notation: Notation, shown: list[Entry]) -> None:
        self.played = played
        self.game = played.witness.game
        self.entries = played.witness.game.entries
        self.values = played.values
        self.notation = notation
        self.claim = claim
        self.shown = shown

    def _latex(self, term: Term) -> str:
        return typeset(term, self.notation)

    def _entry(self, entry: Entry) -> str:
        figures = [value_of(coordinate, self.values) for coordinate in self.entries[entry]]
        shown = [latex if is_exact else rf"{{\approx}}{{{latex}}}" for latex, is_exact in figures]
        size = max(1, self.game.dimension)
        return _tuple([_tuple(shown[n : n + size]) for n in range(0, len(shown), size)])

    def _equation(self, entry: Entry) -> str:
        name = self._latex(entry.name)
        (latex, is_exact), *others = [
            value_of(part, self.values) for part in self.entries[entry]
        ] or [("", True)]
        return (
            f"{name}={self._entry(entry)}" if is_exact or others else rf"{name}\approx {{{latex}}}"
        )

    def _coefficient(self, name: Term, indices: tuple[int, ...], draws: Draws) -> str:
        """Empty if it is 0."""
        entry = self._find(name, indices, draws)
        is_zero = not entry or all(self.values[part] == ZERO for part in self.entries[entry])
        return self._entry(entry) if entry and not is_zero else ""

    def _function(self, name: Term, indices: tuple[int, ...], draws: Draws) -> str:
        v = self._latex(self.notation.parameters[name][-1])
        is_vector = name.shape.takes[-1] == VECTOR
        is_wide = is_vector and (self.game.dimension > 1 or bool(self.notation.matrices))
        square = rf"\|{v}\|^2" if is_vector else f"{v}^2"
        curvature, slope, height = (
            self._coefficient(part, indices, draws) for part in coefficients(name)
        )
        summands = [
            curvature and _times(curvature, rf"\tfrac12 {square}"),
            slope and (rf"\langle {slope},{v}\rangle" if is_wide else _times(slope, f" {v}")),
            height,
        ]
        first, *rest = list(filter(None, summands)) or ["0"]
        return first + "".join(term if term[0] == "-" else f"+{term}" for term in rest)

    def _find(self, name: Term, indices: tuple[int, ...], draws: Draws) -> Entry | None:
        options = (Entry(name, indices, draws[:n]) for n in range(len(draws) + 1))
        return next((option for option in options if option in self.entries), None)

    def _cell(self, name: Term, indices: tuple[int, ...], draws: Draws) -> str:
        """Later indices make a list."""
        if len(indices) < len(name.shape.limits):
            limit = name.shape.limits[len(indices)]
            count = self.game.sizes[limit] if limit else self.game.rounds
            is_cut = limit and self.game.is_endless(limit)
            count = self.game.rounds if is_cut else count
            cells = [self._cell(name, (*indices, n + 1), draws) for n in range(count)]
            rest = [r"\dots"] if is_cut else []
            return _tuple([*(cell or r"\cdot" for cell in cells), *rest]) if any(cells) else ""
        if name.shape.takes:
            is_there = self._find(coefficients(name)[-1], indices, draws)
            return self._function(name, indices, draws) if is_there else ""
        entry = self._find(name, indices, draws)
        return self._entry(entry) if entry else ""

    def _heading(self, name: Term) -> str:
        parameters = self.notation.parameters[name]
        if name.shape.takes:
            return self._latex(make("apply", name, *parameters))
        return with_indices(self.notation.latex[name], [self._latex(parameters[0])])

    def _columns(self) -> dict[Term, list[Entry]]:
        """For each sequence or function that matters, its entries that do."""
        columns = {}
        for name in self.notation.parameters:
            own = coefficients(name) if name.shape.takes else [name]
            if entries := [entry for entry in self.shown if entry.name in own]:
                columns[name] = entries
        return columns

    @cached_property
    def tables(self) -> list[str]:
        return list(self._tables())

    def _tables(self) -> Iterator[str]:
        """One for each variable that is a first index."""
        columns = {name: entries for name, entries in self._columns().items() if name.shape.limits}
        for index in dict.fromkeys(self.notation.parameters[name][0] for name in columns):
            names = [name for name in columns if self.notation.parameters[name][0] == index]
            places = {(entry.indices[0], entry.draws) for name in names for entry in columns[name]}
            extends = lambda a, b: a != b and a[0] == b[0] and a[1] == b[1][: len(a[1])]
            places = {
                place for place in places if not any(extends(place, other) for other in places)
            }
            if self.played.is_regular:
                places = {place for place in places if place[0] <= self.game.rounds + MORE_ROWS}
            titles = [self._latex(index), *map(self._heading, names)]
            rows = [
                [str(n), *(self._cell(name, (n,), draws) for name in names)]
                for n, draws in sorted(places)
            ]
            has_draws = any(draws for _, draws in places)
            if has_draws:
                titles.insert(1, r"\text{draws so far}")
                for row, (_, draws) in zip(rows, sorted(places), strict=True):
                    row.insert(1, ", ".join(map(str, draws)))
            yield from _narrow_tables(titles, rows, keys=1 + has_draws)

    def _constants(self) -> Iterator[str]:
        lengths = self.notation.limits.values()
        wanted = list(variables_in(self.game.inlined(self.claim)))
        if self.tables or self.claim == TRUE:
            rounds = [index for index in self.notation.indices.values() if index in self.game.sizes]
            witness = self.played.witness
            running = [
                *witness.conditions,
                *(recursion.clause for recursion in witness.recursions.values()),
            ]
            wanted += [
                name for given in running if given.variables for name in given.free_variables
            ]
            wanted += [*lengths, *(rounds or self.game.sizes), *variables_in(witness.event)]
        for name, size in self.game.sizes.items():
            if name in wanted:
                yield f"{self._latex(name)}={size}"
        for entry in self.shown:
            if entry.name.kind != FUNCTION and entry.name != BOUNDED:
                if entry.name.kind == STATEMENT:
                    holds = self.values[self.entries[entry][0]] == TRUE
                    yield self._latex(entry.name if holds else ~entry.name)
                else:
                    yield self._equation(entry)
        for name in self._columns():
            if not name.shape.limits:
                yield f"{self._heading(name)}={self._cell(name, (), ())}"
        for name, meaning in self.game.functions.items():
            if name in self.notation.norms and meaning.body.op == "norm":
                yield self._latex(make("apply", name, *meaning.parameters).equals(meaning.body))
        if Entry(BOUNDED) in self.entries:
            everything = r"\mathbb R" if self.values[BOUNDED] != TRUE else "[-1,1]"
            for name in self.game.functions:
                if name.shape.gives == STATEMENT:
                    yield f"{self.notation.latex[name]}={everything}{self._power(name)}"

    def _power(self, points: Term) -> str:
        """The exponent that tells how many entries each point of a set has."""
        game = self.game
        if self.notation.parameters[points][-1] in self.notation.matrices:
            return rf"^{{{game.rows}\times {game.dimension}}}"
        return f"^{game.dimension}" if game.dimension > 1 else ""

    def constants(self) -> str:
        return ", ".join(f"${equation}$" for equation in self._constants())

    def pattern(self) -> str:
        """How the rounds, or the experts, go on where the tables end."""
        game = self.game
        sentences = []
        for place in "round", "index":
            repeated = [
                f"${self.notation.latex[name]}$"
                for name in self._columns()
                for limit in name.shape.limits
                if game.repeats(name, limit) and (limit is None) == (place == "round")
            ]
            start = game.rounds - game.period + 1
            if names := list(dict.fromkeys(repeated)):
                how = REPEATING[game.period][len(names) > 1]
                sentences.append(f" From {place} {start} on, {in_words(names)} {how}.")
        return "".join(sentences)


def game_table(finding: Finding, notation: Notation) -> GameTable | None:
    """Of the game that a finding has, if it has one."""
    match finding:
        case Refutation(claim, Played() as played) | UnfinishedGame(claim, played):
            return GameTable(played, claim, notation, _entries_that_break(claim, played))
        case TheoremExample(Played() as played, relevant):
            return GameTable(played, TRUE, notation, _moves(relevant, played))
    return None
