"""Random settings with a beginner's slips, or with givens that bite late, and their sensible twins.

python -m tools.fuzz_settings [CASES OF EACH KIND] [SEED]

The truth of each line is known from how it was made. A wrong mark is printed with its script.
"""

import random
from collections import Counter
from dataclasses import dataclass, field, replace

import gapviz as gv

from .fuzz import main

KINDS = ("drifts", "halvings", "sizes", "conditions", "draws")
KINDS += ("signs", "domains", "late", "reals", "twice")
# For each sort of line, the marks that are wrong. "refused" is a ValueError.
FORBIDDEN = {
    "slip": ("proved", "cited"),  # only a slip in the givens makes it follow
    "true": ("refuted", "refused"),
    "false": ("proved", "cited", "refused"),
    "hard": ("refuted", "refused"),  # true, but its reason does not say enough to prove it
    "unnamed": ("refuted",),  # true, but the checker may ask for the value of a real number
}
UNUSED = [{"numbers": variables} for variables in ("spare", "spare[t]", "spare[t,m]", "spare(r)")]
UNUSED += [{"integers": "count"}, {"integers": "count[t]"}, {"vectors": "idle[t]"}]


@dataclass
class Question:
    sort: str
    line: str
    variables: dict  # arguments of Setting
    givens: dict
    lemma: str = ""  # by induction on n; the line names it as [lemma]
    was: dict = field(default_factory=dict)  # the givens that what_if changes, as they were before
    unused: dict = field(default_factory=dict)  # if there are any, it is asked with them too


class Cases(random.Random):
    """Each method whose name is in KINDS yields the questions of one case."""

    def some_round(self):
        return self.randint(*self.choice([(2, 6), (2, 6), (7, 12), (13, 60), (61, 600)]))

    def sometimes(self, entries):
        return entries if self.random() < 0.3 else {}

    def guarded(self, variables, condition, statement):
        spellings = [f"{condition}\n{statement}", f"implies({condition}, {statement})"]
        return f"for {variables}: {self.choice(spellings)}"

    def drifts(self):
        """Round `last` is the first outside the bound, unless the step is projected."""
        last, start, step = self.some_round(), self.randint(-3, 3), self.randint(1, 4)
        sign, inside, project = self.choice([("+", "<=", "min"), ("-", ">=", "max")])
        edge = f"{start} {sign} {step * (last - 1) - self.choice([0.5, step])}"
        moved = f"w[t] {sign} {self.choice([step, 'eta'])}"
        variables = {"numbers": "w[t] eta", "integers": "T", "assume": ["T >= 1", f"eta == {step}"]}
        givens = {"start": f"w[1] == {start}", "step": f"for t: w[t+1] == {moved}"}
        givens["bound"] = f"for t: w[t] {inside} {edge}"
        projected = {"step": f"for t: w[t+1] == {project}({moved}, {edge})"}
        position = f"{start} {sign} {step}*(n - 1)"
        lemma, reason = f"w[n] == {position}  # [start] [step]", f"[lemma: n = {last}]"
        if last <= 12 and self.random() < 0.7:
            lemma, reason = "", "[start]" + "".join(f" [step: t = {t}]" for t in range(1, last))
        absurd = self.choice(["0 == 1", "T <= 0", "eta < 0", f"w[1] == {start + 1}", "T == 1"])
        line = f"{absurd}  # {reason} [bound: t = {last}]"
        yield Question("slip", line, variables, givens, lemma, self.sometimes(projected))
        twin = givens | projected
        lemma = lemma.replace(position, f"{project}({position}, {edge})")
        yield Question("true", f"w[{last}] == {edge}  # {reason}", variables, twin, lemma)
        yield Question("false", line, variables, twin, lemma)
        # A bound that stops in time is no slip either.
        stopped = {"bound": self.guarded("t", f"t < {last}", f"w[t] {inside} {edge}")}
        line = f"w[2] == {start} {sign} {step}  # [start] [step: t = 1]"
        yield Question("true", line, variables, givens | stopped)

    def halvings(self):
        """V shrinks by m/(m + 1) in every round, so it cannot stay above 1."""
        m, factor = self.choice([1, 1, 2, 3, 9]), self.choice([2, 10, 1000, 10**6])
        start = self.choice(["N", "N", "N**2", 2 ** self.randint(1, 40)])
        variables = {"numbers": "V[t]", "integers": "N T", "assume": ["N >= 1", "T >= 1"]}
        step = self.choice([f"V[t+1] <= {m}*V[t]/{m + 1}", f"{m + 1}*V[t+1] == {m}*V[t]"])
        givens = {"start": f"V[1] {self.choice(['==', '<='])} {start}", "step": f"for t: {step}"}
        floor = {"floor": self.choice(["for t: V[t] >= 1", "for t: 1 <= V[t]", "for t: V[t] > 1"])}
        positive = {"floor": "for t: V[t] >= 0"}
        lemma = f"(n + {m - 1})*V[n] <= {m}*{start}  # [start] [step] [floor]"
        line = f"{factor}*T <= {m}*{start}  # [lemma: n = {factor}*T] [floor: t = {factor}*T]"
        yield Question("slip", line, variables, givens | floor, lemma, self.sometimes(positive))
        line = f"T*V[T] <= {m}*{start}  # [lemma: n = T] [floor]"
        yield Question("true", line, variables, givens | positive, lemma)
        yield Question("false", "V[2] >= V[1]  # [start] [step]", variables, givens | positive)

    def sizes(self):
        """Each entry and the total leave room for `size` terms, and more are assumed."""
        size, weight = self.choice([1, 1, 2, self.some_round()]), self.choice([1, 1, 2, 0.5])
        variables = {"numbers": "P[t,i]", "integers": "N", "ranges": {"i": "N"}}
        variables["assume"] = [self.choice([f"N >= {size + 1}", f"N > {size}"])]
        relation, row = self.choice(["==", "<="]), self.choice([1, 1, self.some_round()])
        total = {"total": f"for t: sum(P[t,i], i) {relation} {size * weight}"}
        even = {"entry": f"for i: P[{row},i] == {size * weight}/N"}
        forgotten = {"entry": f"for i: {weight} {relation} P[{row},i]"}
        step = self.choice(["<=", relation.replace("==", "=")])
        line = f"{weight}*N\n{step} sum(P[{row},i], i)  # [entry]\n"
        line += f"{step} {size * weight}  # [total]"
        yield Question("slip", line, variables, total | forgotten, was=self.sometimes(even))
        line = f"sum(P[{row},i], i) == {size * weight}  # [entry]"
        yield Question("true", line, variables, total | even)
        variables = variables | {"assume": ["N >= 2"]}
        yield Question("false", "N == 1  # [entry] [total]", variables, total | even)

    def conditions(self):
        """The condition is on #. It holds at `inside`, and fails somewhere."""
        far, shift = self.some_round(), self.randint(0, 5)
        condition, statement, inside = self.choice(
            [
                ("# > 0", "ln(#) <= # - 1", far),
                ("# > -1", "ln(1 + #) <= #", far),
                ("# >= 0", "sqrt(#) <= (1 + #)/2", far),
                ("0 <= # <= 1", "#**2 <= #", 0.5),
                (f"# != {far}", f"(# - {far})/(# - {far}) == 1", 0),
                (f"# <= {far}", f"exp(#) <= exp({far})", 1),
                (f"# >= -{far}", "#**2 >= 0", 1),
            ]
        )
        at = lambda text, value: text.replace("#", str(value))
        parts = [at(condition, "q"), at(statement, "q")]
        twin = {"law": self.guarded("q", *parts)}
        joined = {"law": f"for q: {' and '.join(self.sample(parts, 2))}"}
        variables = {"numbers": self.choice(["x", "x", "x a[t]"])}
        line = f"{at(condition, f'(x - {shift})')}  # [law: q = x - {shift}]"
        yield Question("slip", line, variables, joined, was=self.sometimes(twin))
        yield Question("false", line, variables, twin)
        line = f"case x == {inside}\n{at(statement, 'x')}  # [law: q = x]"
        yield Question("true", line, variables, twin)

    def draws(self):
        """L adds up what is paid at the arm #, so with the drawn arm it belongs in `before`."""
        paid = self.choice(["loss[t,#]", "2*loss[t,#]", "sum(loss[t,i]*ind(# == i), i)"])
        step = f"L[t+1] == L[t] + {paid}"
        definition = self.choice(
            [
                f"for t: {step}",
                f"for t: L[1] == 0 and {step}",
                f"for t: L[t] + {paid} == L[t+1]",
                f"for t: L[t+1] - L[t] == {paid}",
                f"for t: L[t+1] - {paid} - L[t] == 0",
                f"for t: L[t+1] <= L[t] + {paid} and L[t+1] >= L[t] + {paid}",
                f"for t: L[t] + {paid} <= L[t+1] <= L[t] + {paid}",
                f"for t: L[t+1] == sum({paid.replace('t,', 's,').replace('#', '@')}, s, 1, t)",
                self.guarded("t", f"t <= {self.some_round()}", step),
                self.guarded("t, i", "# == i", "L[t+1] == L[t] + loss[t,i]"),
            ]
        )
        drawn = {"total": definition.replace("#", "I[t]").replace("@", "I[s]")}
        fixed = {"total": definition.replace("#", "1").replace("@", "1")}
        variables = {"numbers": "loss[t,i] P[t,i] L[t]", "integers": "N I[t]", "ranges": {"i": "N"}}
        variables |= {"draw": "I[t] ~ P[t,i]", "assume": ["N >= 2"]}
        spellings = ["E(#**2) == E(#)**2", "E(#) == #", "E((# - E(#))**2) <= 0"]
        line = self.choice(spellings).replace("#", f"L[{self.randint(2, 3)}]") + "  # [total]"
        yield Question("slip", line, variables, drawn, was=self.sometimes(fixed))
        yield Question("false", line, variables | {"before": "L"}, drawn)
        yield Question("true", line, variables, fixed)

    def signs(self):
        """None of these looks is a norm or a square."""
        bars = ["|A|", r"\lvert A\rvert", r"\left|A\right|", r"\vert A\vert", "|A_1|", "|AB|"]
        look = self.choice([*bars, "|A|_1", "|A| - |B|", r"\|A\| - \|B\|", "-A^2", "A^3"])
        plus, minus = self.choice([("a*d", "b*c"), ("a", "b"), ("a*b", str(self.some_round()))])
        variables = {"numbers": "a b c d", "names": {"det": look}}
        givens = {"meaning": f"det == {plus} - {minus}"}
        line = self.choice([f"{plus} >= {minus}", "det >= 0", "abs(det) == det"])
        yield Question("false", f"{line}  # [meaning]", variables, givens)
        yield Question(
            "true", f"{line}  # [meaning] [sign]", variables, givens | {"sign": "det > 0"}
        )

    def domains(self):
        """The line needs [sign] only to be well defined."""
        term = self.choice(["ln(a[t])", "sqrt(a[t])", "ln(a[t] + 1)", "a[t]**b"])
        total = lambda summand: f"sum({summand}, t, 1, T)"
        factor, far = self.randint(2, 9), self.some_round()
        line = self.choice(
            [
                f"{total(f'{factor}*{term}')} == {factor}*{total(term)}",
                f"{total(f'{term} + {factor}')} == {total(term)} + {factor}*T",
                f"for t:\n{term} < {term} + {factor}",
            ]
        )
        variables = {"numbers": "a[t] b", "integers": "T", "assume": ["T >= 1"]}
        was = {"sign": f"for t: a[t] {self.choice(['> 0', '>= 1'])}"}
        outside = ["for t: a[t] < -1", f"for t: a[t] == {far} - t", f"a[{far}] == -2", None]
        yield Question("slip", line, variables, {"sign": self.choice(outside)}, was=was)
        inside = {"sign": f"for t: a[t] >= {factor}"}
        yield Question("true", line, variables, inside, was=was)
        line = f"{total('a[t]')} >= {factor}*T  # [sign]"
        yield Question("false", line, variables, was, was=inside)

    def late(self):
        """The sequence moves one way and ends at a level, so it starts on one side of that."""
        last, level = self.some_round(), self.randint(-2, 2)
        way, side = self.sample(["<=", ">="], 2)
        variables = {"numbers": "a[t] d", "integers": "T", "assume": ["T >= 1"]}
        step = {"step": f"for t: a[t+1] {way} a[t]"}
        ending = f"a[t] {self.choice(['==', side])} {level}"
        endings = [self.guarded("t", f"t {relation} {last}", ending) for relation in (">=", "==")]
        endings.append(f"for t: {ending.replace('[t]', f'[t + {last - 1}]')}")
        givens = step | {"end": self.choice(endings)}
        claim = f"a[1] {side} {level}"
        was = self.sometimes({"end": f"for t: {ending}"})
        yield Question("hard", f"{claim}  # [step] [end]", variables, givens, was=was)
        line = f"{claim}  # [lemma: n = {last}] [end: t = {last}] [end: t = 1]"
        yield Question("true", line, variables, givens, f"a[n] {way} a[1]  # [step]")
        yield Question("false", f"{claim}  # [step]", variables, step)
        # No round is named here: any fall reaches the floor in the end.
        givens = {"step": "for t: a[t+1] == a[t] - d", "floor": f"for t: a[t] >= -{last}"}
        yield Question("hard", "d <= 0  # [step] [floor]", variables, givens)

    def reals(self):
        """Each line keeps its truth whether s is any real number or, beside z[s], an index."""
        far = self.some_round()
        body, consequence = self.choice(
            [
                ("M[t]*s <= c", "M[1] <= 0"),
                (f"M[t]*s <= c + {far}", "M[1] <= 0"),
                ("M[t]*s**2 <= c", f"{far}*M[1] <= c"),
                (f"M[t] <= c + (s - {far})**2", "M[1] <= c"),
                (f"M[t] <= c + abs(s - {far})", "M[1] <= c"),
            ]
        )
        variables = {"numbers": self.choice(["M[t] c z[s]", "M[t] c z[s]", "M[t] c"])}
        variables |= {"integers": "T", "assume": self.choice([["c > 0"], ["T >= 1", "c >= 0"]])}
        givens = {"bound": f"for t, s: {body}"}
        yield Question("unnamed", f"for t, s:\n{body}  # [bound]", variables, givens)
        yield Question("hard", f"{consequence}  # [bound: t = 1; s = 1]", variables, givens)
        yield Question("true", f"for t, s:\n{body}  # [bound: t = t; s = s]", variables, givens)
        yield Question("false", "M[1] < -c  # [bound: t = 1; s = 1]", variables, givens)

    def twice(self):
        """A line of known truth cannot be both proved and refuted without a wrong mark."""
        last, step, slack = self.randint(2, 12), self.randint(1, 3), self.choice([-1, 0, 1])
        givens = {"step": f"for t: a[t+1] <= a[t] - {step}", "end": f"a[{last}] >= 0"}
        claim = f"a[1] >= {step * (last - 1) - slack}  # [end]"
        named = claim + "".join(f" [step: t = {t}]" for t in range(1, last))
        sorts = ("false", "false") if slack < 0 else ("true", "hard")
        for sort, line in zip(sorts, (named, f"{claim} [step]"), strict=True):
            yield Question(sort, line, {"numbers": "a[t]"}, givens, unused=self.choice(UNUSED))
        smaller, larger = self.choice(
            [
                ("p*ln(x) + (1 - p)*ln(y)", "ln(p*x + (1 - p)*y)"),
                ("(ln(x) + ln(y))/2", "ln((x + y)/2)"),
                (f"ln({last}*x)", f"{last}*x - 1"),
                ("sqrt(x*y)", "(x + y)/2"),
                ("(p*x + (1 - p)*y)**2", "p*x**2 + (1 - p)*y**2"),
                (f"{step}*x", f"{step}*x + {last}*y"),
            ]
        )
        for sort, relation in (("true", "<="), ("false", ">=")):
            line = f"for x, y, p: x > 0 and y > 0 and 0 <= p <= 1\n{smaller} {relation} {larger}"
            yield Question(sort, line, {}, {}, unused=self.choice(UNUSED))


def script(question, spelling):
    """Code that leaves a mark in `result`. `spelling` seeds where each of the givens is put."""
    chance = random.Random(spelling)
    outer = question.variables | {"assume": [*question.variables.get("assume", [])]}
    for kind, variable in question.unused.items():
        outer[kind] = f"{outer.get(kind, '')} {variable}".strip()
    inner, line, lemma = {}, question.line, question.lemma
    for name, given in (question.givens | question.was).items():
        layer = chance.choice([outer, outer, outer, inner])
        needs_its_name = name in question.was or f"[{name}:" in line or ", s:" in given
        place = chance.choice(["facts", "definitions", "facts" if needs_its_name else "assume"])
        if place == "assume":
            layer.setdefault(place, []).append(given)
            line, lemma = (text.replace(f" [{name}]", "") for text in (line, lemma))
        else:
            layer.setdefault(place, {})[name] = given
    written = lambda layer: ", ".join(f"{key}={value!r}" for key, value in layer.items() if value)
    rows = [f"setting = gv.Setting({written(outer)})"]
    if inner:
        rows.append(f"setting = gv.Setting(within=setting, {written(inner)})")
    if lemma:
        statement = f"for n:\n{lemma}"
        rows.append(f"setting.by_induction({statement!r}, on='n', name='lemma')")
    rows.append(f"result = setting.prove({line!r}, name='line')")
    if changes := {name: question.givens[name] for name in question.was}:
        rows.append(f"result = setting.what_if({changes!r})")
    return "\n".join(rows)


def mark_of(code):
    """The very text that is printed is run, so that a wrong case can be pasted."""
    scope = {"gv": gv}
    try:
        exec(code, scope)
    except ValueError:
        return "refused"
    except Exception as error:
        return f"crashed with {type(error).__name__}"
    return scope["result"].status


def verdict(question, spelling):
    """The checker's mark, and what is wrong with it, if anything."""
    askings = [replace(question, unused={}), question] if question.unused else [question]
    marks = {code: mark_of(code) for code in (script(asking, spelling) for asking in askings)}
    for code, mark in marks.items():
        if mark in FORBIDDEN[question.sort] or mark.startswith("crashed"):
            return mark, f"# This {question.sort} line is {mark}:\n{code}"
    if question.sort != "slip" and len(set(marks.values())) > 1:
        both = "\n".join(f"{code}  # {mark}" for code, mark in marks.items())
        return mark, f"# An unused declaration changes the mark:\n{both}"
    return mark, ""


def fuzz(kind, count, seed):
    """How often each sort of line got each mark, and how many were "wrong"."""
    cases = Cases(f"{kind} {seed}")
    marks, asked = Counter(), Counter()
    for question in [question for _ in range(count) for question in getattr(cases, kind)()]:
        question.unused = question.unused or cases.sometimes(cases.choice(UNUSED))
        mark, fault = verdict(question, cases.random())
        asked[question.sort] += 1
        marks[f"{question.sort} {mark}"] += 1
        if fault:
            marks["wrong"] += 1
            print(fault, end="\n\n")
    # Else a checker that never decides would pass. A handful of lines is too few to tell.
    for sort, mark in (("true", "proved"), ("false", "refuted")):
        if asked[sort] >= 8 and 2 * marks[f"{sort} {mark}"] < asked[sort]:
            marks["wrong"] += 1
            print(f"# Fewer than half of the {sort} lines of {kind} are {mark}.\n")
    return marks


if __name__ == "__main__":
    main(KINDS, fuzz, usual_count=20)
