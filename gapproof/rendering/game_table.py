"""Show a game as a table of rounds."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..counterexamples.definitions import Values
from ..counterexamples.simple_functions import BOUNDED, coefficients
from ..counterexamples.small_games import Played
from ..kernel.evaluation import Evaluation
from ..kernel.recursions import upstream
from ..kernel.terms import (
    FUNCTION,
    STATEMENT,
    TRUE,
    VECTOR,
    Term,
    Undecided,
    conjuncts,
    is_plain,
    make,
    number,
    variables_in,
)
from ..kernel.unrolling import Draws, Entry
from ..syntax.notation import Notation, with_indices
from ..syntax.sympy_bridge import to_sympy
from .explaining import comparison, value_of
from .markdown import in_words, mathematics, table
from .typesetting import RELATIONS, typeset

MOST_COLUMNS = 9
MORE_ROWS = 2  # of a regular game, after those in which its moves are chosen
MOST_REPEATED = 1000  # rounds or classes that a counterexample lists
REPEATING = {  # by the period: said of one sequence, and of several
    1: ("does not change", "do not change"),
    2: ("takes the same two values in turn", "each take the same two values in turn"),
}


def _tuple(entries: Sequence[str]) -> str:
    return f"({', '.join(entries)})" if entries[1:] else entries[0]


def _narrow_tables(titles: list[str], rows: list[list[str]], keys: int) -> Iterator[str]:
    """Each repeats the first `keys` columns. Braces keep an entry on one line."""
    count = len(titles) - keys
    width = math.ceil(count / math.ceil(count / MOST_COLUMNS))
    for start in range(keys, len(titles), width):
        heads, *body = ([*it[:keys], *it[start : start + width]] for it in (titles, *rows))
        cells = ([mathematics(it and f"{{{it}}}") for it in row] for row in body)
        yield table({mathematics(it): 8 for it in heads}, cells)


class GameTable:
    def __init__(self, played: Played, claim: Term, notation: Notation) -> None:
        self.played = played
        self.game = played.witness.game
        self.entries = played.witness.game.entries
        self.values = played.values
        self.notation = notation
        self.claim = claim
        self.shown = self._behind(it for _, *both in played.witness.ways for it in both)
        if is_plain(claim):  # about constants alone, a table would tell nothing
            own = self._behind(it for *_, it in self.game.ways(claim, {}))
            self.shown = self.shown if any(it.indices for it in own) else own

    def _behind(self, terms: Iterable[Term]) -> list[Entry]:
        names = self.played.ancestors(variables_in(*terms))
        return [it for it, own in self.entries.items() if not names.isdisjoint(own)]

    def _latex(self, term: Term) -> str:
        return typeset(term, self.notation)

    def _entry(self, entry: Entry) -> str:
        figures = [value_of(it, self.values) for it in self.entries[entry]]
        shown = [latex if is_exact else rf"{{\approx}}{{{latex}}}" for latex, is_exact in figures]
        size = max(1, self.game.dimension)
        return _tuple([_tuple(shown[n : n + size]) for n in range(0, len(shown), size)])

    def _function(self, name: Term, indices: tuple[int, ...], draws: Draws) -> str:
        v = self._latex(self.notation.parameters[name][-1])
        is_vector = name.shape.takes[-1] == VECTOR
        is_wide = is_vector and (self.game.dimension > 1 or bool(self.notation.matrices))
        square = rf"\|{v}\|^2" if is_vector else f"{v}^2"
        forms = [
            rf"#\cdot\tfrac12 {square}",
            rf"\langle #,{v}\rangle" if is_wide else rf"#\cdot {v}",
            "#",
        ]
        pieces = []
        for coefficient, form in zip(coefficients(name), forms, strict=True):
            entry = self._find(coefficient, indices, draws)
            if entry and any(self.values[it] != number(0) for it in self.entries[entry]):
                pieces.append(form.replace("#", self._entry(entry)).removeprefix(r"1\cdot"))
        return "+".join(pieces).replace("+-", "-") or "0"

    def _find(self, name: Term, indices: tuple[int, ...], draws: Draws) -> Entry | None:
        options = (Entry(name, indices, draws[:n]) for n in range(len(draws) + 1))
        return next((it for it in options if it in self.entries), None)

    def _cell(self, name: Term, indices: tuple[int, ...], draws: Draws) -> str:
        """Later indices make a list."""
        if len(indices) < len(name.shape.limits):
            limit = name.shape.limits[len(indices)]
            count = self.game.sizes[limit] if limit else self.game.rounds
            is_cut = limit and self.game.is_endless(limit)
            count = self.game.rounds if is_cut else count
            cells = [self._cell(name, (*indices, n + 1), draws) for n in range(count)]
            rest = [r"\dots"] if is_cut else []
            return _tuple([*(it or r"\cdot" for it in cells), *rest]) if any(cells) else ""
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
            if entries := [it for it in self.shown if it.name in own]:
                columns[name] = entries
        return columns

    def tables(self) -> Iterator[str]:
        """One for each variable that is a first index."""
        columns = {it: entries for it, entries in self._columns().items() if it.shape.limits}
        for index in dict.fromkeys(self.notation.parameters[it][0] for it in columns):
            names = [it for it in columns if self.notation.parameters[it][0] == index]
            places = {(entry.indices[0], entry.draws) for it in names for entry in columns[it]}
            extends = lambda a, b: a != b and a[0] == b[0] and a[1] == b[1][: len(a[1])]
            places = {it for it in places if not any(extends(it, other) for other in places)}
            if self.played.is_regular:
                places = {place for place in places if place[0] <= self.game.rounds + MORE_ROWS}
            titles = [self._latex(index), *map(self._heading, names)]
            rows = [
                [str(n), *(self._cell(it, (n,), draws) for it in names)]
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
        if any(self.tables()) or self.claim == TRUE:
            rounds = [it for it in self.notation.indices.values() if it in self.game.sizes]
            witness = self.played.witness
            running = [*witness.conditions, *(one.clause for one in witness.recursions.values())]
            wanted += [
                name for given in running if given.variables for name in given.free_variables
            ]
            wanted += [*lengths, *(rounds or self.game.sizes), *variables_in(witness.event)]
        for name, size in self.game.sizes.items():
            if name in wanted:
                yield f"{self._latex(name)}={size}"
        for entry in (it for it in self.shown if it.name.kind != FUNCTION and it.name != BOUNDED):
            if entry.name.kind == STATEMENT:
                holds = self.values[self.entries[entry][0]] == TRUE
                yield self._latex(entry.name if holds else ~entry.name)
            else:
                equation = f"{self._latex(entry.name)}={self._entry(entry)}"
                yield equation.replace(r"={\approx}", r"\approx ")
        for name in (it for it in self._columns() if not it.shape.limits):
            yield f"{self._heading(name)}={self._cell(name, (), ())}"
        for name, meaning in self.game.functions.items():
            if name in self.notation.norms and meaning.body.op == "norm":
                yield self._latex(make("apply", name, *meaning.parameters).equals(meaning.body))
        if Entry(BOUNDED) in self.entries:
            everything = r"\mathbb R" if self.values[BOUNDED] != TRUE else "[-1,1]"
            for name in (one for one in self.game.functions if one.shape.gives == STATEMENT):
                yield f"{self.notation.latex[name]}={everything}{self._power(name)}"

    def _power(self, points: Term) -> str:
        """The exponent that tells how many entries each point of a set has."""
        game = self.game
        if self.notation.parameters[points][-1] in self.notation.matrices:
            return rf"^{{{game.rows}\times {game.dimension}}}"
        return f"^{game.dimension}" * (game.dimension > 1)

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

    def show_only_the_moves(self, statements: Sequence[Term]) -> None:
        """Those that the statements depend on. The definitions work out the other entries."""
        names = upstream(
            variables_in(*map(self.game.inlined, statements)), self.played.witness.recursions
        )
        is_a_move = lambda entry: entry.name not in self.game.computed or not entry.indices
        self.shown = [entry for entry in self.entries if entry.name in names and is_a_move(entry)]

    def as_an_example(self) -> str:
        start = f"Take {where}." if (where := self.constants()) else ""
        rest = " The definitions give the rest." if self.game.computed else ""
        return f"{start}{self.pattern()}{rest}".strip()

    def sentence(self, opening: str = "False") -> str:
        claim = self.claim
        where = self.constants()
        if any(self.tables()):
            sentence = f"{opening} in the game below" + f", with {where}" * bool(where)
        else:
            sentence = opening + f" at {where}" * bool(where)
        evaluation = Evaluation(self.values)
        with suppress(Undecided):
            ways = self.played.witness.ways
            draws = next(it for it, chance, event in ways if evaluation.holds((chance > 0) & event))
            if draws:
                sentence += f", when the draws are {', '.join(map(str, draws))}"
            written = lambda it: self.game.value(self.game.inlined(it), {}, draws)[0]
            if claim.op == "and":
                claim = next(it for it in conjuncts(claim) if not evaluation.holds(written(it)))
                sentence += f", where ${self._latex(claim)}$ fails"
            if claim.op in RELATIONS and claim.args[0].kind != VECTOR:
                left, right = map(written, claim.args)
                sentence += ": " + comparison(left, right, self.values)
        return f"{sentence}.{self.pattern() if self.played.is_regular else ''}"

    def counterexample(self) -> dict[str, Any]:
        """Under names such as "T" and "w[2]". After a bar come the draws that an entry depends on."""
        found: dict[str, Any] = {
            name.name: to_sympy(number(n)) for name, n in self.game.sizes.items()
        }
        evaluation = Evaluation(self.values)
        for (name, indices, draws), own in self.entries.items():
            exact = [_number(it, self.values, evaluation) for it in own]
            for place in itertools.product(
                *map(self._repeats, [name] * len(indices), indices, name.shape.limits)
            ):
                label = name.name + f"{[*place]}".replace(" ", "") * bool(place)
                label += f"|{','.join(map(str, draws))}" * bool(draws)
                found[label] = tuple(exact) if VECTOR in (name.kind, name.shape.gives) else exact[0]
        return found

    def _repeats(self, name: Term, index: int, limit: Term | None) -> range:
        """The indices that share this entry, as far as the game speaks of them."""
        game = self.game
        last = game.sizes[limit] if limit else max([0, *game.sizes.values()]) + 1
        if (
            game.repeats(name, limit)
            and index > game.rounds - game.period
            and last <= MOST_REPEATED
        ):
            return range(index, max(index, last) + 1, game.period)
        return range(index, index + 1)


def _number(name: Term, values: Values, evaluation: Evaluation) -> Any:
    """Exact, unless it is irrational and was worked out from other entries."""
    if not variables_in(values[name]):
        return to_sympy(values[name])
    return to_sympy(number(evaluation.bounds(name, 128)[0])).evalf(30)
