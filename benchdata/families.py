#!/usr/bin/env python3
"""Writes an exact-cover instance in Knuth's format: families.py FAMILY SIZE SEED.

These are the families of BENCHMARKS.md. A family returns its options, and the bounds
of the items that are not wanted exactly once. In an option, an item that has a colour
or starts with "_" is secondary. Names are shortened on output, so that solvers with a
limit of eight characters can read them.
"""

import math
import random
import string
import sys
from collections import Counter, defaultdict
from itertools import combinations, permutations, product

FAMILIES = {}


def family(f):
    FAMILIES[f.__name__] = f
    return f


def write(options, bounds):
    items, colours, lines = {}, defaultdict(dict), []
    for option in options:
        words = []
        for entry in dict.fromkeys(option):
            item, _, colour = entry.partition(":")
            word = items.setdefault(item, f"i{len(items)}")
            if colour:
                word += ":" + (string.digits + string.ascii_letters)[colours[item].setdefault(colour, len(colours[item]))]
            words.append(word)
        lines.append(" ".join(words))
    primary, secondary = [], []
    for item, word in items.items():
        if item in colours or item[0] == "_":
            secondary.append(word)
        else:
            low, high = bounds.get(item, (1, 1))
            primary.append(word if low == high == 1 else f"{low}:{high}|{word}")
    print(*primary, *(["|"] + secondary if secondary else []))
    print("\n".join(dict.fromkeys(lines)))


def square(n):
    return list(product(range(n), repeat=2))


def beside(cell):
    return [cell[:k] + (cell[k] + d,) + cell[k + 1 :] for k in range(len(cell)) for d in (-1, 1)]


def around(cell):
    return [(cell[0] + a, cell[1] + b) for a, b in product((-1, 0, 1), repeat=2) if a or b]


def regions(cells, sizes, rng):
    """Cuts the cells into connected regions, each as near to a size drawn from sizes as will fit."""
    left, found = set(cells), []
    for cell in sorted(cells):
        if cell in left:
            region, size = [cell], rng.choice(sizes)
            left.remove(cell)
            while len(region) < size and (edge := [d for c in region for d in beside(c) if d in left]):
                region.append(rng.choice(edge))
                left.remove(region[-1])
            found.append(region)
    return found


def latin(n, rng, box=0):
    """Returns a scrambled Latin square, which is a Sudoku grid if box is the side of its boxes."""
    grid = {(r, c): (r * box + r // box + c) % n if box else (r + c) % n for r, c in square(n)}
    for _ in range(20 * n):
        a, b = rng.sample(range(n), 2)
        if box:
            b = a - a % box + (a + rng.randrange(1, box)) % box
        c, cycle = rng.randrange(n), []
        while c not in cycle:
            cycle.append(c)
            c = next(k for k in range(n) if grid[a, k] == grid[b, c])
        for c in cycle:
            grid[a, c], grid[b, c] = grid[b, c], grid[a, c]
        grid = {(c, r): v for (r, c), v in grid.items()}
    return grid


def graph(n, m, rng):
    return rng.sample(list(combinations(range(n), 2)), m)


def turns(shape):
    """Returns the shape in all its turns and mirror images, moved to the origin."""
    axes, found = range(len(shape[0])), set()
    for order, signs in product(permutations(axes), product((1, -1), repeat=len(axes))):
        image = sorted(tuple(c[k] * s for k, s in zip(order, signs)) for c in shape)
        found.add(tuple(tuple(x - y for x, y in zip(c, image[0])) for c in image))
    return sorted(found)


def placements(shapes, cells):
    inside = set(cells)
    for shape, at in product(shapes, cells):
        placed = [tuple(x + y for x, y in zip(c, at)) for c in shape]
        if inside.issuperset(placed):
            yield placed


def polyominoes(size):
    shapes = {((0, 0),)}
    for _ in range(size - 1):
        shapes = {t for s in shapes for c in s for d in beside(c) if d not in s for t in turns(s + (d,))}
    return sorted(shapes)


def table(name, variables, rows):
    """Returns the options of a constraint that allows the variables just those rows of values."""
    return [[name] + [f"{x}:{v}" for x, v in zip(variables, row)] for row in rows]


def bits(n):
    return product((0, 1), repeat=n)


# The families that were tuned on.


@family
def starters(n, rng):
    """Pairs of the numbers modulo 2n+1 that have every difference."""
    v = 2 * n + 1
    return [[f"d{d}", f"x{x}", f"x{(x + d) % v}"] for d in range(1, n + 1) for x in range(1, v) if (x + d) % v], {}


@family
def threepart(n, rng):
    """Triples with equal sums, from 3n numbers."""
    total, sizes = 12 * n, []
    for _ in range(n):
        a, b = rng.randint(3 * n, 5 * n), rng.randint(3 * n, 5 * n)
        sizes += [a, b, total - a - b]
    return [[f"x{i}" for i in t] for t in combinations(range(3 * n), 3) if sum(sizes[i] for i in t) == total], {}


@family
def dominosa(n, rng):
    """A double-n set of dominoes, laid on a grid of pips."""
    cells = list(product(range(n + 1), range(n + 2)))
    mate = {c: (c[0], c[1] ^ 1) if n % 2 == 0 else (c[0] ^ 1, c[1]) for c in cells}
    for r, c in rng.choices(list(product(range(n), range(n + 1))), k=40 * n * n):
        a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
        if mate[a] == b and mate[d] == e:
            mate.update({a: d, d: a, b: e, e: b})
        elif mate[a] == d and mate[b] == e:
            mate.update({a: b, b: a, d: e, e: d})
    stones, pips = [(a, b) for a in range(n + 1) for b in range(a + 1)], {}
    rng.shuffle(stones)
    for c in cells:
        if c < mate[c]:
            pips[c], pips[mate[c]] = rng.sample(stones.pop(), 2)
    return [[f"s{sorted((pips[a], pips[b]))}", f"c{a}", f"c{b}"] for a in cells for b in beside(a) if a < b and b in pips], {}


def sudoku(box, given, rng):
    n = box * box
    grid = latin(n, rng, box)
    clues = set(rng.sample(square(n), given))
    return [
        [f"p{r, c}", f"r{r, v}", f"c{c, v}", f"b{r // box, c // box, v}"]
        for (r, c), v in product(square(n), range(n))
        if (r, c) not in clues or grid[r, c] == v
    ], {}


@family
def sudoku16(n, rng):
    """A 16x16 Sudoku with 120-n clues."""
    return sudoku(4, 120 - n, rng)


@family
def sudoku25(n, rng):
    """A 25x25 Sudoku with 320-n clues."""
    return sudoku(5, 320 - n, rng)


@family
def sat3(n, rng):
    """Random 3-SAT on n variables, near the threshold."""
    options = []
    for k in range(int(4.1 * n)):
        barred = tuple(rng.choices((0, 1), k=3))
        options += table(f"k{k}", rng.sample(range(n), 3), (row for row in bits(3) if row != barred))
    return options, {}


@family
def indep(n, rng):
    """Independent sets of a third of the vertices of a random graph."""
    edges = graph(n, 4 * n, rng)
    return [["size"] + [f"_{e}" for e in edges if v in e] + [f"_{v}"] for v in range(n)], {"size": (n // 3,) * 2}


@family
def fillomino(n, rng):
    """Regions as large as their clues, with no two of one size side by side."""
    if n > 11:
        sys.exit("a fillomino of over 11 rows may take for ever to draw")
    cells, value = square(n), {}
    while len(value) < n * n:
        pieces = regions([c for c in cells if c not in value], (2, 3, 4, 5), rng)
        for piece in pieces:
            near = [p for p in {value[d] for c in piece for d in beside(c) if d in value} if len(p) == len(piece)]
            for c in [c for p in near for c in p] + [d for c in piece for d in beside(c) if near and len(piece) == 1]:
                for e in value.get(c, ()):
                    del value[e]
            if not near:
                value.update({c: tuple(piece) for c in piece})
    clue = {c: len(value[c]) for c in cells if rng.random() < 0.55}
    return [
        [f"c{c}" for c in p] + [f"_{k}{sorted((c, d))}" for c in p for d in beside(c) if d in value and d not in p]
        for k in range(1, 6)
        for p in placements(polyominoes(k), cells)
        if all(clue.get(c, k) == k for c in p)
    ], {}


@family
def listedge(n, rng):
    """Edge colourings, each edge from a list of three."""
    edges = graph(n, 3 * n, rng)
    degree = Counter(v for e in edges for v in e)
    return [[f"e{a, b}", f"_{a, c}", f"_{b, c}"] for a, b in edges for c in rng.sample(range(max(degree[a], degree[b]) + 1), 3)], {}


@family
def gtree(n, rng):
    """Graceful labellings of a random tree."""
    edges = [(rng.randrange(v), v) for v in range(1, n)]
    return [
        [f"e{u, v}", f"d{abs(x - y)}", f"v{u}:{x}", f"v{v}:{y}", f"l{x}:{u}", f"l{y}:{v}"]
        for u, v in edges
        for x, y in permutations(range(n), 2)
    ], {}


@family
def timetable(n, rng):
    """A period and a room for each lesson of n classes."""
    lessons = [(s, c, t) for s in range(n) for c, t in enumerate(rng.sample(range(n + 1), n))]
    return [
        [f"l{s, c}", f"c{c, when}", f"_t{t, when}", f"_r{room, when}"]
        for s, c, t in lessons
        for room in [c] + rng.sample(range(n), 1)
        for when in {s, *rng.sample(range(n), 3)}
    ], {}


@family
def allint(n, rng):
    """All-interval series."""
    return [
        [f"p{i}", f"d{abs(x - y)}", f"v{i}:{x}", f"v{i + 1}:{y}", f"l{x}:{i}", f"l{y}:{i + 1}"]
        for i in range(n - 1)
        for x, y in permutations(range(n), 2)
    ], {}


@family
def jobshop(n, rng):
    """n jobs on four machines, with one step of slack."""
    jobs = [[(m, rng.randint(1, 4)) for m in rng.sample(range(4), 4)] for _ in range(n)]
    end = max(sum(d for job in jobs for k, d in job if k == m) for m in range(4)) + 1
    return [
        [f"o{j, k}"]
        + [f"_m{m, t}" for t in range(start, start + d)]
        + [f"_j{j, k - 1, t}" for t in range(start, end) if k]
        + [f"_j{j, k, start + d - 1}"]
        for j, job in enumerate(jobs)
        for k, (m, d) in enumerate(job)
        for start in range(sum(x for _, x in job[:k]), end - sum(x for _, x in job[k:]) + 1)
    ], {}


@family
def lifeback(n, rng):
    """Parents of a position in the Game of Life."""
    alive = {c: rng.random() < 0.35 for c in square(n)}
    options = []
    for cell in square(n):
        near = [cell] + [d for d in around(cell) if d in alive]

        def lives(row):
            return sum(row[1:]) == 3 or row[0] and sum(row) == 3

        after = bool(lives([alive[d] for d in near]))
        options += table(f"c{cell}", near, (row for row in bits(len(near)) if bool(lives(row)) == after))
    return options, {}


@family
def equit(n, rng):
    """Four-colourings of a random graph with classes of equal size."""
    edges = graph(4 * n, 15 * n, rng)
    options = [[f"v{v}", f"k{k}"] + [f"_{e, k}" for e in edges if v in e] for v in range(4 * n) for k in range(4)]
    return options, {f"k{k}": (n, n) for k in range(4)}


@family
def cubepack(n, rng):
    """A 3x3xn box, from the pieces that it was cut into."""
    cells = list(product(range(n), range(3), range(3)))
    pieces = enumerate(regions(cells, (5, 6), rng))
    return [[f"p{k}"] + [f"c{c}" for c in p] for k, piece in pieces for p in placements(turns(piece), cells)], {}


@family
def tomography(n, rng):
    """A picture, from its sums in four directions."""

    def lines(r, c):
        return [f"r{r}", f"c{c}", f"d{r + c}", f"a{r - c}"]

    sums = Counter(line for c in square(n) if rng.random() < 0.4 for line in lines(*c))
    return [lines(*c) for c in square(n) if all(sums[x] for x in lines(*c))], {x: (k, k) for x, k in sums.items()}


@family
def hampath(n, rng):
    """Hamiltonian paths from one vertex of a sparse graph."""
    tour = rng.sample(range(n), n)
    edges = {*zip(tour, tour[1:]), *graph(n, n + n // 4, rng)}
    return [
        [f"t{t}", f"v{b}", f"x{t}:{a}", f"x{t + 1}:{b}"]
        for t in range(n - 1)
        for e in sorted(edges)
        for a, b in (e, e[::-1])
        if (a == tour[0]) == (t == 0) and b != tour[0]
    ], {}


@family
def dm3(n, rng):
    """Three-dimensional matchings."""
    triples = {*zip(range(n), rng.sample(range(n), n), rng.sample(range(n), n))}
    while len(triples) < 8 * n:
        triples.add(tuple(rng.choices(range(n), k=3)))
    return [[f"a{a}", f"b{b}", f"c{c}"] for a, b, c in sorted(triples)], {}


@family
def kakuro(n, rng):
    """Runs of different digits with given sums."""
    grid = latin(9, rng)
    white = {(r, c): grid[r % 9, c % 9] + 1 for r, c in square(n) if (r + 2 * c) % 5 and rng.random() < 0.95}
    options = []
    for (r, c), (dr, dc) in product(white, ((0, 1), (1, 0))):
        if (r - dr, c - dc) not in white:
            run = [(r, c)]
            while (step := (run[-1][0] + dr, run[-1][1] + dc)) in white:
                run.append(step)
            total = sum(white[x] for x in run)
            options += table(f"s{r, c, dr}", run, (p for p in permutations(range(1, 10), len(run)) if sum(p) == total))
    return options, {}


@family
def schur(n, rng):
    """Four-colourings of 1 to n with no a + b = c in one colour."""
    sums = [(a, b, a + b) for a in range(1, n) for b in range(a, n - a + 1)]
    options = [[f"x{x}"] + [f"s{s, k}" for s in sums if x in s] for x in range(1, n + 1) for k in range(4)]
    return options, {f"s{s, k}": (0, len(set(s)) - 1) for s in sums for k in range(4)}


@family
def crossword(n, rng):
    """Double word squares of side 5, from 40n random words."""
    words = sorted({tuple(rng.choices(range(14), range(14, 0, -1), k=5)) for _ in range(40 * n)})
    lines = [[(i, j) if across else (j, i) for j in range(5)] for across in (0, 1) for i in range(5)]
    return [o + [f"_w{w}"] for k, line in enumerate(lines) for w, o in enumerate(table(f"l{k}", line, words))], {}


@family
def twofold(n, rng):
    """Twofold triple systems, of the nth order that has one."""
    v = [x for x in range(6, 99) if x % 3 != 2][n]
    options = [[f"p{p}" for p in combinations(t, 2)] for t in combinations(range(v), 3)]
    return options, {f"p{p}": (2, 2) for p in combinations(range(v), 2)}


@family
def queens(n, rng):
    """n queens."""
    return [[f"r{r}", f"c{c}", f"_a{r + c}", f"_b{r - c}"] for r, c in square(n)], {}


@family
def torusqueens(n, rng):
    """Queens on the nth torus that takes them."""
    n = [x for x in range(5, 999) if math.gcd(x, 6) == 1][n]
    return [[f"r{r}", f"c{c}", f"a{(r + c) % n}", f"b{(r - c) % n}"] for r, c in square(n)], {}


@family
def pieces(n, rng):
    """A square, from the polyominoes that it was cut into."""
    cut = enumerate(regions(square(n), (7, 8, 9), rng))
    return [[f"p{k}"] + [f"c{c}" for c in p] for k, piece in cut for p in placements(turns(piece), square(n))], {}


@family
def stamps(n, rng):
    """A square tiled by some fixed pentominoes, with a few holes."""
    cells = square(n)
    shapes = sorted({t for piece in regions(cells, (5,), rng) if len(piece) == 5 for t in turns(piece)[:1]})
    options = [[f"c{c}" for c in p] for p in placements(shapes, cells)]
    return options + [["spare", f"c{c}"] for c in cells], {"spare": (0, n // 2)}


@family
def onefact(n, rng):
    """One-factorisations of the complete graph on 2n vertices."""
    edges = list(combinations(range(2 * n), 2))
    return [[f"e{a, b}", f"v{a, k}", f"v{b, k}"] for a, b in edges for k in range(2 * n - 1) if a or b == k + 1], {}


@family
def subgraph(n, rng):
    """Copies of a graph of n vertices in a random one of 40."""
    host = graph(40, 200, rng)
    pattern = [(rng.randrange(v), v) for v in range(1, n)]
    pattern = sorted({*pattern, *graph(n, n + n // 3, rng)})
    return [[f"e{u, v}", f"v{u}:{x}", f"v{v}:{y}", f"l{x}:{u}", f"l{y}:{v}"] for u, v in pattern for e in host for x, y in (e, e[::-1])], {}


@family
def crews(n, rng):
    """Duties that fly each of 4n flights once."""
    duties = {tuple(range(k, k + 4)) for k in range(0, 4 * n, 4)}
    while len(duties) < 30 * n:
        first = rng.randrange(4 * n)
        duties.add(tuple(sorted({(first + d) % (4 * n) for d in rng.sample(range(40), rng.randint(3, 7))})))
    return [[f"f{f}" for f in duty] for duty in sorted(duties)], {}


@family
def battleship(n, rng):
    """A fleet, from its sums by row and column."""
    fleet, sea, sums = {4: n // 8, 3: n // 4, 2: n // 3, 1: n // 3}, set(), Counter()
    spots = {k: list(placements(turns([(0, j) for j in range(k)]), square(n))) for k in fleet}

    def halo(ship):
        return sorted({(r + a, c + b) for r, c in ship for a, b in bits(2)})

    for k in [k for k in fleet for _ in range(fleet[k])]:
        ship = rng.choice([s for s in spots[k] if sea.isdisjoint(halo(s))])
        sea.update(halo(ship))
        sums.update(x for r, c in ship for x in (f"r{r}", f"c{c}"))
    options = [[f"k{k}"] + [f"_h{h}" for h in halo(s)] + [f"c{c}" for c in s] for k in fleet for s in spots[k] if fleet[k]]
    options += [[f"c{r, c}", f"wr{r}", f"wc{c}"] for r, c in square(n)]
    water = {f"w{x}{i}": (n - sums[f"{x}{i}"],) * 2 for x in "rc" for i in range(n)}
    return options, water | {f"k{k}": (fleet[k],) * 2 for k in fleet}


@family
def akari(n, rng):
    """Lamps that light every cell and not each other."""
    white = {c for c in square(n) if rng.random() > 0.22}

    def run(cell, k):
        while (before := cell[:k] + (cell[k] - 1,) + cell[k + 1 :]) in white:
            cell = before
        return cell, k

    lamps, lit = set(), set()
    for c in rng.sample(sorted(white), len(white)):
        if lit.isdisjoint((run(c, 0), run(c, 1))):
            lamps.add(c)
            lit.update((run(c, 0), run(c, 1)))
    clue = {c: sum(d in lamps for d in beside(c)) for c in square(n) if c not in white and rng.random() < 0.6}
    runs = defaultdict(list)
    for c, k in product(sorted(white), (0, 1)):
        runs[run(c, k)].append(c)
    options = [
        [f"w{d}" for k in (0, 1) for d in runs[run(c, k)]] + [f"_{run(c, k)}" for k in (0, 1)] + [f"n{d}" for d in beside(c) if d in clue]
        for c in sorted(white)
        if all(clue.get(d, 1) for d in beside(c))
    ]
    return options, {f"w{c}": (1, 2) for c in white} | {f"n{c}": (k, k) for c, k in clue.items()}


@family
def hidato(n, rng):
    """A king's path over 7x7 cells, with 16-n of its steps given."""
    path = [(r, c if r % 2 else 6 - c) for r, c in square(7)]
    for _ in range(2000):
        path.reverse()
        k = path.index(rng.choice([d for d in around(path[-1]) if d in path]))
        path[k + 1 :] = path[:k:-1]
    fixed = {0, 48, *rng.sample(range(1, 48), 14 - n)}

    def fits(t, c):
        return c == path[t] if t in fixed else path.index(c) not in fixed

    return [
        [f"t{t}", f"c{b}", f"x{t}:{a}", f"x{t + 1}:{b}"]
        for t, a in product(range(48), square(7))
        for b in around(a)
        if b in path and fits(t, a) and fits(t + 1, b)
    ], {}


@family
def slant(n, rng):
    """A diagonal in each cell, with given numbers meeting at some points."""

    def ends(r, c, k):
        return (r, c + k), (r + 1, c + 1 - k)

    meets = Counter(p for c in square(n) for p in ends(*c, rng.randrange(2)))
    clue = {p: meets[p] for p in square(n + 1) if rng.random() < 0.6}
    options = [
        [f"c{c}"] + [f"p{p}" for p in ends(*c, k) if p in clue]
        for c, k in product(square(n), (0, 1))
        if all(clue.get(p, 1) for p in ends(*c, k))
    ]
    return options, {f"p{p}": (k, k) for p, k in clue.items()}


@family
def magic(n, rng):
    """4x4 magic squares from the numbers up to n."""
    lines = [[(i, j) for j in range(4)] for i in range(4)] + [[(j, i) for j in range(4)] for i in range(4)]
    lines += [[(i, i) for i in range(4)], [(i, 3 - i) for i in range(4)]]
    rows = [p for p in permutations(range(1, n + 1), 4) if sum(p) == 2 * n + 2]
    return [
        [f"l{k}"] + [e for c, v in zip(line, row) for e in (f"x{c}:{v}", f"v{v}:{c}")] for k, line in enumerate(lines) for row in rows
    ], {}


@family
def dominate(n, rng):
    """Small dominating sets of a random graph."""
    edges = graph(n, 2 * n, rng)
    near = [[v] + [a + b - v for a, b in edges if v in (a, b)] for v in range(n)]
    bounds = {f"v{v}": (1, len(near[v])) for v in range(n)}
    return [["size"] + [f"v{u}" for u in near[v]] for v in range(n)], bounds | {"size": (0, n // 4 + 1)}


@family
def tatami(n, rng):
    """Mats on a square, no four of which meet."""
    cells = square(n)
    mats = list(placements(polyominoes(2) + [((0, 0),), ((0, 0), (0, 1), (1, 0), (1, 1))], cells))
    options = []
    for mat in mats:
        (top, left), (bottom, right) = mat[0], mat[-1]
        options.append(
            [f"c{c}" for c in mat] + [f"k{p}" for p in product((top, bottom + 1), (left, right + 1))] + ["one"] * (len(mat) == 1)
        )
    return options, {f"k{p}": (0, 3) for p in square(n + 1)} | {"one": (0, 2)}


@family
def norinori(n, rng):
    """Dominoes that do not touch, and shade two cells of each region."""
    shaded, dominoes = set(), []
    spots = list(placements(polyominoes(2), square(n)))
    for d in rng.sample(spots, len(spots)):
        if all(e not in shaded for c in d for e in beside(c) + [c]):
            shaded.update(d)
            dominoes.append(d)
    home = {c: k for k, d in enumerate(dominoes) for c in d}
    while len(home) < n * n:
        c = rng.choice(square(n))
        if c not in home and (near := [home[d] for d in beside(c) if d in home]):
            home[c] = rng.choice(near)
    options = [[f"x{c}" for c in d] + [f"_{sorted((c, e))}" for c in d for e in beside(c)] for d in spots]
    options += [[f"x{c}", f"g{home[c]}"] for c in square(n)]
    return options, {f"g{k}": (size - 2,) * 2 for k, size in Counter(home.values()).items() if size > 2} | {
        f"g{k}": (0, 1) for k, size in Counter(home.values()).items() if size == 2
    }


@family
def cars(n, rng):
    """An order for n cars that overloads no station."""
    kinds = [tuple(rng.random() < p for p in (0.4, 0.55, 0.28, 0.33)) for _ in range(n)]
    limits = (1, 2), (2, 3), (1, 3), (2, 5)
    options = [
        [f"t{t}", f"k{kind}"] + [f"w{f, s}" for f, (_, span) in enumerate(limits) if kind[f] for s in range(t - span + 1, t + 1)]
        for t, kind in product(range(n), sorted(set(kinds)))
    ]
    windows = {f"w{f, s}": (0, most) for f, (most, _) in enumerate(limits) for s in range(-5, n)}
    return options, windows | {f"k{kind}": (k, k) for kind, k in Counter(kinds).items()}


@family
def armies(n, rng):
    """Two armies of queens at peace."""
    size = 7 * n * n // 48
    options = [
        [f"a{k}", f"_{r, c}", f"r{r}:{k}", f"c{c}:{k}", f"d{r + c}:{k}", f"e{r - c}:{k}"] for (r, c), k in product(square(n), (0, 1))
    ]
    return options, {f"a{k}": (size, size) for k in (0, 1)}


@family
def capset(n, rng):
    """Sets without a line, among n points of a space over three elements."""
    points = list(product(range(3), repeat=4))[:n]
    lines = [t for t in combinations(points, 3) if all(sum(x) % 3 == 0 for x in zip(*t))]
    return [["size"] + [f"l{t}" for t in lines if p in t] for p in points], {f"l{t}": (0, 2) for t in lines} | {"size": (n // 4 + 2,) * 2}


@family
def cycles4(n, rng):
    """A random graph cut into cycles of four."""
    rings = [(a, b, c, d) for a, b, c, d in permutations(range(n), 4) if a < min(b, c, d) and b < d]
    used = set()
    for ring in rng.sample(rings, len(rings)):
        sides = [tuple(sorted(e)) for e in zip(ring, ring[1:] + ring[:1])]
        if used.isdisjoint(sides) and len(used) < 0.7 * math.comb(n, 2):
            used.update(sides)
    options = ([tuple(sorted(e)) for e in zip(ring, ring[1:] + ring[:1])] for ring in rings)
    return [[f"e{e}" for e in sides] for sides in options if used.issuperset(sides)], {}


@family
def radio(n, rng):
    """Frequencies for n masts, further apart the nearer they stand."""
    spots = [(rng.random(), rng.random()) for _ in range(n)]
    near = [
        (a, b, 2 if d < 0.45 / n**0.5 else 1) for a, b in combinations(range(n), 2) if (d := math.dist(spots[a], spots[b])) < 1.3 / n**0.5
    ]
    return [
        [f"v{v}"] + [f"_{a, b, f + k}" for a, b, gap in near if v in (a, b) for k in range(gap)]
        for v in range(n)
        for f in sorted(rng.sample(range(10), 5))
    ], {}


@family
def slither(n, rng):
    """Slitherlink, with any number of loops."""
    inside = {c for c in square(n) if rng.random() < 0.5}
    for _, (r, c) in product(range(9), square(n - 1)):
        if [x in inside for x in ((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c))] in ([1, 0, 1, 0], [0, 1, 0, 1]):
            inside ^= {(r + rng.randrange(2), c + rng.randrange(2))}
    points, options = square(n + 1), []
    for p in points:
        sides = [sorted((p, q)) for q in beside(p) if q in points]
        options += table(f"p{p}", sides, (row for row in bits(len(sides)) if sum(row) in (0, 2)))
    for r, c in square(n):
        if rng.random() < 0.55:
            corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]
            walls = sum(((r, c) in inside) != (d in inside) for d in beside((r, c)))
            sides = [sorted(e) for e in zip(corners, corners[1:] + corners[:1])]
            options += table(f"c{r, c}", sides, (row for row in bits(4) if sum(row) == walls))
    return options, {}


@family
def league(n, rng):
    """A round robin of 2n teams, each at most twice in one period."""
    teams, weeks = range(2 * n), range(2 * n - 1)
    options = [
        [f"g{a, b}", f"w{w, a}", f"w{w, b}", f"s{w, p}", f"p{p, a}", f"p{p, b}"]
        for (a, b), w, p in product(combinations(teams, 2), weeks, range(n))
        if (w or (a, b) == (2 * p, 2 * p + 1)) and (a or b == w + 1)
    ]
    return options, {f"p{p, t}": (0, 2) for p in range(n) for t in teams}


@family
def debruijn(n, rng):
    """Cycles of n bits whose windows all differ."""
    return [
        [f"t{t}", f"w{word}"] + [f"x{(t + k) % n}:{b}" for k, b in enumerate(word)]
        for t, word in product(range(n), bits(math.ceil(math.log2(n))))
    ], {f"w{word}": (0, 1) for word in bits(math.ceil(math.log2(n)))}


@family
def parity(n, rng):
    """Random parity equations of four variables."""
    secret, options = rng.choices((0, 1), k=n), []
    for k in range(n - 4):
        variables = [k] + rng.sample([v for v in range(n) if v != k], 3)
        options += table(f"k{k}", variables, (row for row in bits(4) if sum(row) % 2 == sum(secret[v] for v in variables) % 2))
    return options, {}


@family
def mols(n, rng):
    """Orthogonal mates of a Latin square."""
    first = latin(n, rng)
    return [[f"p{r, c}", f"r{r, v}", f"c{c, v}", f"s{first[r, c], v}"] for (r, c), v in product(square(n), range(n)) if r or c == v], {}


@family
def mines(n, rng):
    """Layouts of mines that agree with the numbers shown."""
    cells = square(n)
    mined = {c for c in cells if rng.random() < 0.3}
    shown = {c: sum(d in mined for d in around(c)) for c in cells if c not in mined and rng.random() < 0.62}
    options = [[f"n{d}" for d in around(c) if d in shown] for c in cells if c not in shown and all(shown.get(d, 1) for d in around(c))]
    return [o + [f"_{k}"] for k, o in enumerate(options) if o], {f"n{c}": (k, k) for c, k in shown.items()}


@family
def takuzu(n, rng):
    """Lines with as many 0 as 1 and no three alike, on a board of side 2n with a few givens."""
    lines = [t for t in bits(2 * n) if sum(t) == n and all(0 < sum(t[k : k + 3]) < 3 for k in range(2 * n - 2))]
    top, side = rng.choice(lines), rng.choice([(0, 1) * n, (1, 0) * n])
    given = {(r, c): top[c] ^ side[r] for r, c in square(2 * n) if rng.random() < 0.22}
    rows = [[(r, c) for c in range(2 * n)] for r in range(2 * n)]
    return [
        option
        for k, cells in enumerate(rows + [[c[::-1] for c in row] for row in rows])
        for option in table(f"l{k}", cells, (t for t in lines if all(given.get(c, v) == v for c, v in zip(cells, t))))
    ], {}


@family
def matchings(n, rng):
    """Perfect matchings of a random graph on 2n vertices."""
    edges = graph(2 * n, 5 * n, rng) + [(v, v + 1) for v in range(0, 2 * n, 2)]
    return [[f"v{a}", f"v{b}"] for a, b in edges], {}


@family
def golomb(n, rng):
    """Rulers of n marks with no distance twice, each mark's place given by the pairs that hold it."""
    length = (0, 1, 3, 6, 11, 17, 25, 34, 44, 55)[n - 1] + 2
    return [
        [f"p{a, b}", f"m{a}:{x}", f"m{b}:{y}", f"_{y - x}"]
        for a, b in combinations(range(n), 2)
        for x, y in combinations(range(length + 1), 2)
        if (a or not x) and x >= a * (a + 1) // 2 and y - x >= (b - a) * (b - a + 1) // 2
    ], {}


@family
def waerden(n, rng):
    """Three colours for 1 to n, with no four of one colour evenly spaced, nor three of the first two."""
    runs = [(c, tuple(range(a, n, d)[: 3 + c // 2])) for c in range(3) for a in range(n) for d in range(1, n)]
    runs = [(c, run) for c, run in runs if len(run) == 3 + c // 2]
    options = [[f"x{x}"] + [f"r{k}" for k, (d, run) in enumerate(runs) if d == c and x in run] for x in range(n) for c in range(3)]
    return options, {f"r{k}": (0, len(run) - 1) for k, (_, run) in enumerate(runs)}


@family
def wang(n, rng):
    """A square of tiles whose edges match, from a random set that may be used again and again."""
    tiles = rng.sample(list(product(range(5), repeat=4)), 27)
    edges = lambda r, c: (f"h{r, c}", f"h{(r + 1) % n, c}", f"v{r, c}", f"v{r, (c + 1) % n}")
    return [option for r, c in square(n) for option in table(f"c{r, c}", edges(r, c), tiles)], {}


@family
def tents(n, rng):
    """A tent beside each tree, none touching, with the number in each line."""
    pitched, trees = [], []
    for c in rng.sample(square(n), n * n):
        spots = [d for d in beside(c) if 0 <= min(d) and max(d) < n and d not in trees + pitched]
        if c not in trees and spots and not set(around(c)) & set(pitched):
            pitched.append(c)
            trees.append(rng.choice(spots))
    sums = Counter(f"r{r}" for r, _ in pitched) + Counter(f"c{c}" for _, c in pitched)
    options = [
        [f"t{t}", f"r{r}", f"c{c}"] + [f"_{r + a, c + b}" for a, b in bits(2)]
        for t in trees
        for r, c in beside(t)
        if (r, c) not in trees and f"r{r}" in sums and f"c{c}" in sums
    ]
    return options, {line: (k, k) for line, k in sums.items()}


@family
def triangles(n, rng):
    """A random graph on 3n vertices, parted into triangles."""
    edges = {e for e in combinations(range(3 * n), 2) if e[0] // 3 == e[1] // 3 or rng.random() < 1.55 * (3 * n) ** -0.55}
    return [[f"v{v}" for v in t] for t in combinations(range(3 * n), 3) if edges.issuperset(combinations(t, 2))], {}


@family
def completions(n, rng):
    """The ways to complete a Latin square with some holes."""
    grid, holes = latin(n, rng), rng.sample(square(n), int(1.75 * n**1.55))
    free = {("r", r, grid[r, c]) for r, c in holes} | {("c", c, grid[r, c]) for r, c in holes}
    return [[f"p{r, c}", f"r{r, v}", f"c{c, v}"] for r, c in holes for v in range(n) if {("r", r, v), ("c", c, v)} <= free], {}


@family
def numberlink(n, rng):
    """Lines that join pairs of ends and fill the board, loops allowed."""
    left, paths = set(square(n)), []
    while left:
        path = [min(left)]
        left.remove(path[0])
        while len(path) < 3 * n and (steps := [d for d in beside(path[-1]) if d in left]):
            path.append(rng.choice(steps))
            left.remove(path[-1])
        paths += [path] if len(path) > 1 else []
    cells, ends = {c for p in paths for c in p}, {p[e]: k % 60 + 1 for k, p in enumerate(paths) for e in (0, -1)}
    return [
        [f"c{c}"] + [f"e{sorted((c, d))}:{line if d in used else 0}" for d in beside(c) if d in cells]
        for c in sorted(cells)
        for line in ([ends[c]] if c in ends else sorted(set(ends.values())))
        for used in combinations([d for d in beside(c) if d in cells], 1 if c in ends else 2)
    ], {}


@family
def cutting(n, rng):
    """Rolls of width 100 cut without waste, to meet orders for n widths."""
    widths = rng.sample(range(12, 55), n)
    cuts = [cut for k in (3, 4) for cut in combinations(widths, k) if sum(cut) == 100]
    orders = Counter(w for cut in rng.sample(cuts, min(len(cuts), n // 2)) for w in cut)
    return [[f"w{w}" for w in cut] for cut in cuts if all(orders[w] for w in cut)], {f"w{w}": (k, k) for w, k in orders.items()}


@family
def wordsearch(n, rng):
    """n words in a small square, in any of eight directions, where they may share letters."""
    side = math.isqrt(3 * n) + 1
    words = [rng.choices("aabcdeef", k=rng.randint(side - 1, side)) for _ in range(n)]
    lines = lambda k: placements([[(a * i, b * i) for i in range(k)] for a, b in around((0, 0))], square(side))
    return [[f"w{k}"] + [f"{c}:{x}" for c, x in zip(line, word)] for k, word in enumerate(words) for line in lines(len(word))], {}


@family
def oneinthree(n, rng):
    """Values for n variables that make just one of three true in each clause."""
    secret, clauses = [rng.random() < 1 / 3 for _ in range(n)], []
    while len(clauses) < 0.62 * n:
        clause = rng.sample(range(n), 3)
        if sum(secret[v] for v in clause) == 1:
            clauses.append(clause)
    return [o + [f"_{v}"] for v in range(n) if (o := [f"k{k}" for k, clause in enumerate(clauses) if v in clause])], {}


@family
def polyhex(n, rng):
    """A parallelogram of 4n hexagons, tiled by the fixed pieces of four that a random list allows."""
    steps, shapes = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)), {((0, 0),)}
    for _ in range(3):
        grown = (sorted({*s, (r + a, c + b)}) for s in shapes for r, c in s for a, b in steps if (r + a, c + b) not in s)
        shapes = {tuple((r - g[0][0], c - g[0][1]) for r, c in g) for g in grown}
    return [[f"c{c}" for c in p] for p in placements(rng.sample(sorted(shapes), 14), square(2 * n))], {}


@family
def skyscrapers(n, rng):
    """A Latin square of heights, with how many can be seen from some ends of its lines."""
    grid, options = latin(n, rng), []
    seen = lambda line: sum(v == max(line[: k + 1]) for k, v in enumerate(line))
    rows = [[(r, c) for c in range(n)] for r in range(n)]
    for k, cells in enumerate(rows + [[c[::-1] for c in row] for row in rows]):
        clues = [(way, seen([grid[c] for c in cells][::way])) for way in (1, -1) if way == 1 or rng.random() < 0.5]
        options += table(f"l{k}", cells, (p for p in permutations(range(n)) if all(seen(p[::way]) == v for way, v in clues)))
    return options, {}


@family
def suguru(n, rng):
    """Each region holds 1 up to its size, and equal numbers do not touch."""
    pattern, options = lambda c: (2 * c[0] + c[1]) % 5, []
    for k, region in enumerate(regions(square(n), (5, 6, 7), rng)):
        for c, v in product(region, range(7)):
            if v == pattern(c) or rng.random() < 0.6:
                options.append([f"c{c}", f"_g{k, v}"] + [f"_{c[0] + a, c[1] + b, v}" for a, b in bits(2)])
    return options, {}


@family
def ramsey(n, rng):
    """Two colours for the edges of a random graph, with no triangle of one."""
    edges = set(graph(n, int(1.2 * n**1.5), rng))
    triples = [t for t in combinations(range(n), 3) if edges.issuperset(combinations(t, 2))]
    options = [[f"e{e}"] + [f"t{t, c}" for t in triples if set(e) < set(t)] for e in sorted(edges) for c in (0, 1)]
    return [o for o in options if len(o) > 1], {f"t{t, c}": (0, 2) for t in triples for c in (0, 1)}


@family
def permanent(n, rng):
    """Ways to give n people a job each, from lists of five."""
    return [[f"p{p}", f"j{j}"] for p in range(n) for j in {p, *rng.sample(range(n), 4)}], {}


@family
def langford3(n, rng):
    """Three of each number up to n in a row with two blanks, where k others lie between two k."""
    length = 3 * n + 2
    return [[f"k{k}"] + [f"_{a + i * (k + 1)}" for i in range(3)] for k in range(1, n + 1) for a in range(length - 2 * k - 2)], {}


@family
def mastermind(n, rng):
    """Codes of n pegs in six colours that fit the black pegs of some guesses."""
    code, guesses = rng.choices(range(6), k=n), [rng.choices(range(6), k=n) for _ in range(n)]
    hits = [sum(a == b for a, b in zip(code, guess)) for guess in guesses]
    pegs = ((p, c, [k for k, guess in enumerate(guesses) if guess[p] == c]) for p in range(n) for c in range(6))
    return [[f"p{p}", f"_{p, c}"] + [f"g{k}" for k in ks] for p, c, ks in pegs if all(hits[k] for k in ks)], {f"g{k}": (h, h) for k, h in enumerate(hits)}


@family
def bridges(n, rng):
    """Up to two bridges between neighbouring islands, with the number at each."""
    spans = [(a, b) for a in square(n) for b in beside(a) if a < b and max(b) < n and rng.random() < 0.8]
    degree = Counter(c for span in spans for c in span * rng.randint(0, 2))
    options = []
    for c in square(n):
        near = [span for span in spans if c in span]
        options += table(f"c{c}", near, (row for row in product(range(3), repeat=len(near)) if sum(row) == degree[c]))
    return options, {}


@family
def rectangles(n, rng):
    """The n rectangles that a square was cut into, put back with turning allowed."""
    side, pieces = n, [(n, n)]
    while len(pieces) < n:
        long, short = sorted(pieces.pop(pieces.index(max(pieces, key=math.prod))), reverse=True)
        cut = rng.randint(1, long - 1)
        pieces += [(cut, short), (long - cut, short)]
    shapes = lambda a, b: sorted({tuple(product(range(a), range(b))), tuple(product(range(b), range(a)))})
    return [[f"p{k}"] + [f"c{c}" for c in p] for k, piece in enumerate(pieces) for p in placements(shapes(*piece), square(side))], {}


@family
def homomorphism(n, rng):
    """Maps from a random graph to a cycle of seven that keep neighbours apart by two or more."""
    apart = [(a, b) for a, b in square(7) if 2 <= (a - b) % 7 <= 5]
    return [option for a, b in graph(n, int(2.5 * n), rng) for option in table(f"e{a, b}", (a, b), apart)], {}


@family
def knights(n, rng):
    """Knights, two in each row and column, none attacking another, on a board with holes."""
    cells = [c for c in square(n) if rng.random() < 0.6]
    leaps = lambda c: [d for d in cells if abs((c[0] - d[0]) * (c[1] - d[1])) == 2]
    options = [[f"r{c[0]}", f"c{c[1]}"] + [f"_{sorted((c, d))}" for d in leaps(c)] for c in cells]
    return options, {f"{line}{k}": (2, 2) for line in "rc" for k in range(n)}


@family
def cages(n, rng):
    """A killer Sudoku with cages of up to n cells, and no givens."""
    grid, options = latin(9, rng, 3), []
    for k, cage in enumerate(regions(square(9), range(2, n + 1), rng)):
        digits = sorted(grid[c] for c in cage)
        sets = {s for s in combinations(range(9), len(cage)) if sum(s) == sum(digits)} | {tuple(digits)}
        for row in sorted({p for s in sets for p in permutations(s)}):
            uses = [use for (r, c), v in zip(cage, row) for use in (f"r{r, v}", f"c{c, v}", f"b{r // 3, c // 3, v}")]
            options += [[f"k{k}"] + uses] if len(set(uses)) == len(uses) else []
    return options, {}


@family
def seating(n, rng):
    """3n guests at tables of three for three courses, where no two meet twice and only friends meet."""
    friends = set(graph(3 * n, int(3 * n * (4.6 + n / 5)), rng))
    tables = [t for t in combinations(range(3 * n), 3) if friends.issuperset(combinations(t, 2))]
    return [[f"g{g, course}" for g in t] + [f"_{pair}" for pair in combinations(t, 2)] for course in range(3) for t in tables], {}


@family
def auction(n, rng):
    """A fixed number of bids that want no lot twice."""
    return [["won"] + [f"_{lot}" for lot in rng.sample(range(n), rng.randint(3, 6))] for _ in range(3 * n)], {"won": (n // 4,) * 2}


@family
def shifts(n, rng):
    """A week for each of n workers, from lists of their own, that covers each shift just enough."""
    week = lambda: [f"s{day, rng.randrange(3)}" for day in rng.sample(range(7), 5)]
    lists = [[week() for _ in range(12)] for _ in range(n)]
    needs = Counter(shift for weeks in lists for shift in rng.choice(weeks))
    options = [[f"w{k}"] + w for k, weeks in enumerate(lists) for w in weeks if all(needs[shift] for shift in w)]
    return options, {shift: (k, k) for shift, k in needs.items()}


@family
def ripple(n, rng):
    """Ripple Effect: each room holds 1 to its size, and two of a number k in a line have k cells between them."""
    options = []
    for k, room in enumerate(regions(square(n), (4, 5, 6), rng)):
        for (r, c), v in product(room, range(1, len(room) + 1)):
            spans = [f"_{line, v, at - d}" for line, at in ((f"r{r}", c), (f"c{c}", r)) for d in range(v + 1)]
            options.append([f"p{r, c}", f"v{k, v}"] + spans)
    return options, {}


@family
def packing(n, rng):
    """Places for some crates in a square hold, which they nearly fill."""
    crates = []
    while sum(w * h for w, h in crates) < 0.86 * n * n:
        crates.append((rng.randint(2, 4), rng.randint(2, 5)))
    shapes = [turns(list(product(range(w), range(h)))) for w, h in crates]
    return [[f"k{k}"] + [f"_{c}" for c in p] for k, shape in enumerate(shapes) for p in placements(shape, square(n))], {}


@family
def kings(n, rng):
    """As many kings as are likely to fit on a board with holes, none beside another."""
    cells = [c for c in square(n) if rng.random() < 0.75]
    return [["king"] + [f"_{r + a, c + b}" for a, b in bits(2)] for r, c in cells], {"king": ((n + 1) ** 2 * 2 // 9,) * 2}


@family
def codes(n, rng):
    """Words of weight 4 and length n, from a random list, that share at most one place and use each three times."""
    words = rng.sample(list(combinations(range(n), 4)), min(14 * n, math.comb(n, 4)))
    options = [[f"p{i}" for i in word] + [f"_{pair}" for pair in combinations(word, 2)] for word in words]
    return options, {f"p{i}": (3 - (i < 3 * n % 4),) * 2 for i in range(n)}


@family
def fixtures(n, rng):
    """A round robin of 2n teams, in which each match can be held in only some of the rounds."""
    rounds = range(2 * n - 1)
    return [[f"m{a, b}", f"t{a, r}", f"t{b, r}"] for a, b in combinations(range(2 * n), 2) for r in rng.sample(rounds, min(7, len(rounds)))], {}


@family
def maxcut(n, rng):
    """Cuts of a random graph that leave at most a quarter of its edges uncut."""
    edges = graph(n, 3 * n, rng)
    options = [[f"e{a, b}", f"v{a}:{x}", f"v{b}:{y}"] + ["uncut"] * (x == y) for a, b in edges for x, y in bits(2)]
    return options, {"uncut": (0, len(edges) // 4)}


@family
def anagram(n, rng):
    """Sets of words, none with a letter twice, that use up the letters of a phrase of n words."""
    words = [rng.sample(range(16), rng.randint(3, 6)) for _ in range(150)]
    letters = Counter(letter for word in rng.sample(words, n) for letter in word)
    options = [[f"l{letter}" for letter in sorted(word)] for word in words if all(letters[letter] for letter in word)]
    return options, {f"l{letter}": (k, k) for letter, k in letters.items()}


@family
def circuit(n, rng):
    """Inputs for which a random circuit of three-input gates gives the same outputs as for a hidden one."""
    wires, options = [rng.randrange(2) for _ in range(n)], []
    for gate in range(n, 4 * n):
        inputs, truth = rng.sample(range(gate), 3), dict(zip(bits(3), rng.sample([0, 1] * 4, 8)))
        wires.append(truth[tuple(wires[w] for w in inputs)])
        rows = [row + (out,) for row, out in truth.items() if gate < 3.4 * n or out == wires[gate]]
        options += table(f"g{gate}", [f"w{w}" for w in inputs + [gate]], rows)
    return options, {}


@family
def ice(n, rng):
    """Directions for the edges of a random graph, so that each vertex has about as many in as out."""
    edges = graph(n, 5 * n // 2, rng)
    degree = Counter(v for e in edges for v in e)
    return [[f"e{e}", f"in{v}"] for e in edges for v in e], {f"in{v}": (d // 2, (d + 1) // 2) for v, d in degree.items()}


@family
def stars(n, rng):
    """Partitions of a random graph on 4n vertices into claws."""
    near = defaultdict(list)
    for a, b in graph(4 * n, 13 * n, rng):
        near[a].append(b)
        near[b].append(a)
    return [[f"v{v}" for v in sorted((centre,) + tips)] for centre in near for tips in combinations(near[centre], 3)], {}


@family
def antiknight(n, rng):
    """Latin squares with a given first row, in which no two cells a knight's move apart are alike."""
    leaps = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]
    options = [
        [f"p{r, c}", f"r{r, v}", f"c{c, v}"] + [f"_{v, sorted([(r, c), (r + a, c + b)])}" for a, b in leaps if 0 <= r + a < n and 0 <= c + b < n]
        for (r, c), v in product(square(n), range(n))
        if (v == c if r == 0 else rng.random() < 0.9)
    ]
    return options, {}


@family
def mendelsohn(n, rng):
    """Directed triangles, from a random list, that use each arc on n points once. Sizes of 2 mod 3 have none."""
    triples = [t for a, b, c in combinations(range(n), 3) for t in ((a, b, c), (a, c, b)) if rng.random() < 7 / n]
    return [[f"a{t[k - 1], t[k]}" for k in range(3)] for t in triples], {}


@family
def exams(n, rng):
    """A slot for each of n exams, with few rooms, and none at once that share students."""
    slots, clashes = 5, graph(n, 5 * n, rng)
    options = [
        [f"e{e}", f"s{s}"] + [f"_{pair, s}" for pair in clashes if e in pair] for e in range(n) for s in rng.sample(range(slots), 4)
    ]
    return options, {f"s{s}": (0, n // slots + 1) for s in range(slots)}


@family
def ternary(n, rng):
    """Random tables on three of n variables with five values each, around a hidden solution."""
    hidden, options = [rng.randrange(5) for _ in range(n)], []
    for k in range(3 * n // 2):
        scope = rng.sample(range(n), 3)
        rows = [row for row in product(range(5), repeat=3) if rng.random() < 0.42 or list(row) == [hidden[x] for x in scope]]
        options += table(f"t{k}", [f"x{x}" for x in scope], rows)
    return options, {}


@family
def rooks(n, rng):
    """Rooks that do not attack, on two thirds of the rows of a ragged band along the diagonal."""
    cells = [(r, c) for r, c in square(n) if abs(r - c) < 7 and rng.random() < 0.6]
    return [["size", f"_r{r}", f"_c{c}"] for r, c in cells], {"size": (2 * n // 3,) * 2}


@family
def yinyang(n, rng):
    """Two colours on a board, with some given, and no 2x2 block of one colour or chequered."""
    given = {(r, c): r % 2 for r, c in square(n) if rng.random() < 0.3}
    options = []
    for r, c in square(n - 1):
        block = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]
        rows = (row for row in bits(4) if row[:2] != row[2:] and all(given.get(x, v) == v for x, v in zip(block, row)))
        options += table(f"b{r, c}", block, rows)
    return options, {}


@family
def pipes(n, rng):
    """Turn each tile of a torus so that all pipes meet."""
    sides = {(r, c): [("v", r, c), ("h", r, c), ("v", (r + 1) % n, c), ("h", r, (c - 1) % n)] for r, c in square(n)}
    laid = {side: rng.randrange(2) for cell in sides.values() for side in cell}
    options = []
    for cell, four in sides.items():
        tile = [laid[side] for side in four]
        options += table(f"c{cell}", four, (tile[k:] + tile[:k] for k in range(4)))
    return options, {}


@family
def vees(n, rng):
    """Cut a random graph on 3n vertices into paths of three."""
    near = defaultdict(list)
    for a, b in graph(3 * n, 3 * n, rng) + [(v, (v + 1) % (3 * n)) for v in range(3 * n)]:
        near[a].append(b)
        near[b].append(a)
    return [[f"v{x}" for x in sorted((v, *ends))] for v in near for ends in combinations(sorted(set(near[v])), 2)], {}


@family
def scores(n, rng):
    """Outcomes of 4n games among n teams that give each its number of wins."""
    games = graph(n, 4 * n, rng)
    wins = Counter(rng.choice(game) for game in games)
    options = [[f"g{game}", f"t{team}"] for game in games for team in game if wins[team]]
    return options, {f"t{team}": (won, won) for team, won in wins.items()}


@family
def orderings(n, rng):
    """Orders of n tasks that keep some random precedences."""
    before = graph(n, 2 * n, rng)
    return [
        [f"t{task}", f"p{place}"]
        + [f"_{pair, k}" for pair in before if pair[0] == task for k in range(place + 1)]
        + [f"_{pair, k}" for pair in before if pair[1] == task for k in range(place, n)]
        for task, place in square(n)
    ], {}


@family
def harmonious(n, rng):
    """Different labels for the n vertices of a graph with n + 3 edges, whose sums mod n + 3 all differ."""
    m = n + 3
    edges = [(rng.randrange(v), v) for v in range(1, n)]
    edges += rng.sample([e for e in combinations(range(n), 2) if e not in edges], 4)
    options = [[f"e{a, b}", f"s{(x + y) % m}", f"v{a}:{x}", f"v{b}:{y}"] for a, b in edges for x, y in permutations(range(m), 2)]
    return options + [[f"l{v}", f"v{v}:{x}", f"_{x}"] for v in range(n) for x in range(m if v else 1)], {}


@family
def guards(n, rng):
    """Few enough guards to watch each of 2n rooms, from n posts that each see some."""
    options = [["size", f"_p{post}"] + [f"r{room}" for room in rng.sample(range(2 * n), 10)] for post in range(n)]
    return options, {"size": (0, 2 * n // 5)} | {f"r{room}": (1, n) for room in range(2 * n)}


@family
def trains(n, rng):
    """Tracks that never branch or end, with a given number of cells in each row and column."""
    height = {cell: rng.random() < 0.3 for cell in square(n - 1)}
    for r, c in square(n - 1):
        height[r, c] &= height.get((r, c - 1), False) or height.get((r - 1, c), False) or not height.get((r - 1, c - 1), False)
    used = [(r, c) for r, c in square(n) if len({height.get((r - a, c - b), False) for a, b in square(2)}) > 1]
    totals, options = Counter(line for r, c in used for line in (f"r{r}", f"k{c}")), []
    for cell in square(n):
        near, lines = [d for d in beside(cell) if 0 <= min(d) and max(d) < n], [f"r{cell[0]}", f"k{cell[1]}"]
        for ends in [()] + list(combinations(near, 2)) * all(totals[line] for line in lines):
            options.append([f"c{cell}"] + lines * bool(ends) + [f"e{sorted((cell, d))}:{int(d in ends)}" for d in near])
    return options, {line: (total, total) for line, total in totals.items()}


@family
def hitori(n, rng):
    """Cells to shade, none beside another, so that no number is left twice in a line."""
    grid, shaded = latin(n, rng), set()
    for cell in rng.sample(square(n), n * n // 2):
        if shaded.isdisjoint(beside(cell)):
            shaded.add(cell)
            grid[cell] = rng.randrange(n)
    options = [[f"c{r, c}", f"_r{r, grid[r, c]}", f"_k{c, grid[r, c]}"] for r, c in square(n)]
    return options + [[f"c{cell}"] + [f"_e{sorted((cell, d))}" for d in beside(cell)] for cell in square(n)], {}


@family
def gates(n, rng):
    """A gate for each of 6n flights, among the few that suit it, with no two at one gate at once."""
    options = []
    for flight in range(6 * n):
        home, start = flight % n, flight // n * 4 + rng.randrange(2)
        for gate in {home, *rng.sample(range(n), 2)}:
            options.append([f"f{flight}"] + [f"_{gate, hour}" for hour in range(start, start + 3 + flight // n % 2 * (start % 2 == 0))])
    rng.shuffle(options)
    return options, {}


@family
def kidneys(n, rng):
    """Exchanges in cycles of two to four that serve all of 3n pairs of a donor and a patient."""
    suits = {a: {a // 3 * 3 + (a + 1) % 3, *rng.sample(range(3 * n), round(1.2 * n**0.4))} - {a} for a in range(3 * n)}
    paths, options = [[a] for a in suits], []
    for _ in range(3):
        paths = [path + [b] for path in paths for b in sorted(suits[path[-1]]) if b > path[0] and b not in path]
        options += [[f"p{a}" for a in sorted(path)] for path in paths if path[0] in suits[path[-1]]]
    return options, {}


@family
def magnets(n, rng):
    """Poles on some dominoes of a square, with like poles apart and a given number of each in each line."""
    poles, totals, options = {}, Counter(), []
    slots = [region for region in regions(square(n), [2], rng) if len(region) == 2]
    for slot in slots:
        for ends in rng.sample([slot, slot[::-1]], 2):
            if rng.random() < 0.8 and ends[0] not in poles and all(poles.get(d) != sign for sign, cell in enumerate(ends) for d in beside(cell)):
                poles |= {cell: sign for sign, cell in enumerate(ends)}
                totals.update(f"l{axis, cell[axis], sign}" for sign, cell in enumerate(ends) for axis in (0, 1))
    for k, slot in enumerate(slots):
        options.append([f"s{k}"])
        for ends in slot, slot[::-1]:
            lines = [f"l{axis, cell[axis], sign}" for sign, cell in enumerate(ends) for axis in (0, 1)]
            if all(totals[line] for line in lines):
                options.append([f"s{k}"] + lines + [f"_{sorted((cell, d)), sign}" for sign, cell in enumerate(ends) for d in beside(cell)])
    return options, {line: (total, total) for line, total in totals.items()}


@family
def reviews(n, rng):
    """Three reviewers for each of n papers, from different groups, and three or four papers for each reviewer."""
    people = n * 9 // 10
    options = [[f"p{paper}", f"r{who}", f"_{paper, who % 4}"] for paper in range(n) for who in rng.sample(range(people), 7)]
    return options, {f"p{paper}": (3, 3) for paper in range(n)} | {f"r{who}": (2, 4) for who in range(people)}


@family
def galaxies(n, rng):
    """Tile a square of side n by rectangles of up to 4 by 4 whose centres are among some given points."""
    left, centres = set(square(n)), set()
    for r, c in square(n):
        if (r, c) in left:
            h, w = rng.choice([(h + 1, w + 1) for h, w in square(4) if left.issuperset(product(range(r, r + h + 1), range(c, c + w + 1)))])
            left.difference_update(product(range(r, r + h), range(c, c + w)))
            centres.add((2 * r + h, 2 * c + w))
    centres |= set(rng.sample(square(2 * n), n * n))
    fitting = [(r, c, h + 1, w + 1) for r, c in square(n) for h, w in square(4) if r + h < n and c + w < n]
    return [[f"c{cell}" for cell in product(range(r, r + h), range(c, c + w))] for r, c, h, w in fitting if (2 * r + h, 2 * c + w) in centres], {}


@family
def haplotypes(n, rng):
    """A string of n letters, of four kinds, in which each of n random triples of places has one of some given readings."""
    secret, options = [rng.randrange(4) for _ in range(n)], []
    for k in range(n):
        places = rng.sample(range(n), 3)
        readings = {tuple(secret[p] for p in places), *rng.sample(list(product(range(4), repeat=3)), 19)}
        options += table(f"t{k}", [f"x{p}" for p in places], sorted(readings))
    return options, {}


@family
def rainbow(n, rng):
    """A perfect matching of a random graph on 2n vertices whose edges all differ in colour."""
    edges = graph(2 * n, 5 * n, rng) + [(v, v + n) for v in range(n)]
    return [[f"v{a}", f"v{b}", f"_{rng.randrange(n * 11 // 10)}"] for a, b in edges], {}


# The families that were set aside.


@family
def pedigree(n, rng):
    """Pairs of three alleles for n relatives, a third of whom are known, with one allele from each parent."""
    kinds, people, options = [(a, b) for a, b in square(3) if a <= b], [], []
    children = lambda x, y: sorted({tuple(sorted(pair)) for pair in product(x, y)})
    for k in range(n):
        if k < 6 or rng.random() < 0.3:
            people.append(rng.choice(kinds))
            options += [[f"k{k}", f"p{k}:{kind}"] for kind in kinds]
            continue
        a, b = rng.sample(range(max(k - 16, 0), k), 2)
        people.append(rng.choice(children(people[a], people[b])))
        options += table(f"k{k}", [f"p{a}", f"p{b}", f"p{k}"], [(x, y, z) for x in kinds for y in kinds for z in children(x, y)])
    return options + [[f"t{k}", f"p{k}:{people[k]}"] for k in rng.sample(range(n), n // 3)], {}


@family
def aquarium(n, rng):
    """A level of water in each tank of a square, with a given number of wet cells in each line."""
    totals, options = Counter(), []
    lines = lambda cells: [f"l{axis, cell[axis]}" for cell in cells for axis in (0, 1)]
    for k, tank in enumerate(regions(square(n), [3, 4, 5, 6], rng)):
        levels = sorted({r for r, _ in tank}) + [n]
        secret = rng.choice(levels)
        totals.update(lines([cell for cell in tank if cell[0] >= secret]))
        options += [[f"t{k}"] + [f"w{cell}:{cell[0] >= level}" for cell in tank] for level in levels]
    for cell in square(n):
        options.append([f"c{cell}", f"w{cell}:False"])
        if all(totals[line] for line in lines([cell])):
            options.append([f"c{cell}", f"w{cell}:True"] + lines([cell]))
    return options, {line: (total, total) for line, total in totals.items()}


@family
def stable(n, rng):
    """Marriages of n and n people, who each know six and rank them in three classes, that no pair would both leave."""
    pairs = sorted({(a, b) for a in range(n) for b in [a] + rng.sample(range(n), 5)})
    ranks = {pair: (rng.randrange(3), rng.randrange(3)) for pair in pairs}
    rivals = lambda pair, side: [p for p in pairs if p[side] == pair[side] and ranks[p][side] < ranks[pair][side]]
    return [[f"m{p[0]}", f"w{p[1]}"] + [f"_{q}" for side in (0, 1) for q in rivals(p, side)] for p in pairs], {}


@family
def patchwork(n, rng):
    """Tile a square of side n by dominoes and straight trominoes of three colours, with like colours apart."""
    shapes = [((0, 0), (0, 1)), ((0, 0), (1, 0)), ((0, 0), (0, 1), (0, 2)), ((0, 0), (1, 0), (2, 0))]
    return [
        [f"c{cell}" for cell in piece] + [f"_{sorted((cell, d)), colour}" for cell in piece for d in beside(cell) if d not in piece]
        for piece in placements(shapes, square(n))
        for colour in rng.sample(range(3), 2)
    ], {}


@family
def barcodes(n, rng):
    """Words of five bits for n samples, each from a short list, that differ in two bits wherever the samples meet."""
    meetings = graph(n, 4 * n, rng)
    return [
        [f"s{k}"] + [f"_{pair, word | 1 << bit, bit}" for pair in meetings if k in pair for bit in range(5)]
        for k in range(n)
        for word in rng.sample(range(32), 4 if k % 2 else 3)
    ], {}


@family
def antennas(n, rng):
    """Sites for masts in a square of side n, that reach every cell once or twice."""
    reach = lambda cell: [cell] + around(cell) + rng.sample([d for c in around(cell) for d in beside(c)], 3)
    inside = set(square(n))
    sites = [[f"_{cell}"] + [f"c{d}" for d in reach(cell) if d in inside] for cell in square(n) if rng.random() < 0.85]
    return sites, {f"c{cell}": (1, 2) for cell in inside}


@family
def superstring(n, rng):
    """An order of n reads of six letters from a circular text, in which each read overlaps the next in two."""
    text = [rng.randrange(3) for _ in range(4 * n)]
    reads = [(text + text)[4 * k : 4 * k + 6] for k in range(n)]
    return [
        [f"r{k}", f"p{place}", f"j{place}:{read[:2]}", f"j{(place + 1) % n}:{read[4:]}"]
        for k, read in enumerate(reads)
        for place in (range(1, n) if k else [0])
    ], {}


@family
def lits(n, rng):
    """One tetromino in each region of a square, with no block of four filled, and no like shapes side by side."""
    shapes = [((0, 0), (0, 1), (0, 2), last) for last in ((0, 3), (1, 0), (1, 1))] + [((0, 0), (0, 1), (1, 1), (1, 2))]
    options = [
        [f"r{k}"] + [f"f{cell}:True" for cell in piece] + [f"_{sorted((c, d)), kind}" for c in piece for d in beside(c) if d not in piece]
        for k, region in enumerate(regions(square(n), [6, 7, 8], rng))
        for kind, shape in enumerate(shapes)
        for piece in placements(turns(shape), region)
    ]
    for r, c in square(n - 1):
        block = [(r + a, c + b) for a, b in square(2)]
        options += [[f"b{r, c}"] + [f"f{cell}:{cell != block[k]}" for cell in block[: k + 1]] for k in range(4)]
    return options, {}


@family
def berths(n, rng):
    """A place on a quay of eight and a starting hour for each of n ships, within four hours of its arrival."""
    options, free = [], [0] * 8
    for ship in range(n):
        length, stay = rng.randint(2, 4), rng.randint(2, 5)
        start, place = min((max(free[p : p + length]), p) for p in range(9 - length))
        free[place : place + length] = [start + stay] * length
        arrival = start - rng.randrange(5)
        for p, hour in product(range(9 - length), range(max(arrival, 0), arrival + 5)):
            options.append([f"s{ship}"] + [f"_{p + a, hour + b}" for a in range(length) for b in range(stay)])
    return options, {}


@family
def splitting(n, rng):
    """A subset of n points that has some, but not all, of each of 4n random sets of four."""
    quads = [rng.sample(range(n), 4) for _ in range(4 * n)]
    options = [[f"_{point}"] + [f"q{k}" for k, quad in enumerate(quads) if point in quad] for point in range(n)]
    return [o for o in options if o[1:]], {f"q{k}": (1, 3) for k in range(4 * n)}


@family
def alphametic(n, rng):
    """Different digits in base n for the letters of a sum of two words of 2n/3 letters."""
    words = [[rng.randrange(n) for _ in range(2 * n // 3)] for _ in range(2)]
    options, carry = [], 0
    for k, (a, b) in enumerate(zip(*words)):
        carry, c = divmod(a + b + carry, n)
        for x, y, into in product(range(n), range(n), range(2 if k else 1)):
            out, z = divmod(x + y + into, n)
            pairs = {(a, x), (b, y), (c, z)}
            if len(pairs) == len(dict(pairs)) == len({x, y, z}):
                digits = [f"{kind}{p[side]}:{p[1 - side]}" for p in sorted(pairs) for side, kind in enumerate("ld")]
                options.append([f"k{k}", f"c{k}:{into}", f"c{k + 1}:{out}"] + digits)
    return options, {}


@family
def turnpike(n, rng):
    """Places for n posts along a road, that have given distances between neighbours and between next neighbours."""
    gaps = [rng.randint(1, 9) for _ in range(n - 1)]
    spans = Counter(a + b for a, b in zip(gaps, gaps[1:]))
    options = [
        [f"p{k}", f"s{a + b}", f"d{a}", f"g{k}:{a}", f"g{k + 1}:{b}"]
        for k in range(n - 2)
        for a, b in product(sorted(set(gaps)), repeat=2)
        if a + b in spans
    ] + [["last", f"d{a}", f"g{n - 2}:{a}"] for a in sorted(set(gaps))]
    return options, {f"s{s}": (k, k) for s, k in spans.items()} | {f"d{d}": (k, k) for d, k in Counter(gaps).items()}


@family
def routing(n, rng):
    """Shortest routes on a grid of side n for 2n²/3 pairs of nearby points, with at most two routes on each edge."""
    options, load = [], Counter()
    for k in range(2 * n * n // 3):
        r, c, down, across = rng.randrange(n - 2), rng.randrange(n - 2), rng.choice((1, 2)), rng.choice((1, 2))
        mirrored, routes = rng.random() < 0.5, []
        for steps in sorted(set(permutations([0] * down + [1] * across))):
            path = [(r + steps[:i].count(0), c + steps[:i].count(1)) for i in range(len(steps) + 1)]
            path = [(a, n - 1 - b if mirrored else b) for a, b in path]
            routes.append([f"e{sorted(edge)}" for edge in zip(path, path[1:])])
        if room := [route for route in routes if all(load[edge] < 2 for edge in route)]:
            load.update(rng.choice(room))
            options += [[f"p{k}"] + route for route in routes]
    return options, {edge: (0, 2) for option in options for edge in option[1:]}


@family
def registers(n, rng):
    """One of six registers for each of n values, from a list of three, with none shared by values that are alive together."""
    options, free = [], [0] * 6
    for value in range(n):
        own = min(range(6), key=free.__getitem__)
        born, free[own] = free[own], free[own] + rng.randint(2, 14)
        allowed = [own] + rng.sample([r for r in range(6) if r != own], 2)
        options += [[f"v{value}"] + [f"_{r, t}" for t in range(born, free[own] - 1)] for r in sorted(allowed)]
    return options, {}


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in FAMILIES:
        sys.exit("usage: families.py FAMILY SIZE SEED\nfamilies: " + " ".join(FAMILIES))
    name, size, seed = sys.argv[1:]
    write(*FAMILIES[name](int(size), random.Random(int(seed))))
