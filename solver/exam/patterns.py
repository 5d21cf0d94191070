"""The groups that an exam asks about, by topic. The referee works out which are melds.

| in a pattern | stands for |
|---|---|
| `5`, `5b`, `5S` | A card. Letters a to d are four suits at random, and a is the default. |
| `*` | A joker of any kind |
| `JK`, `N` | A printed joker, or a neighbour of the cut |
| `W`, `Wa`, `W2` | A wild card outside suit a, in it, or of the second cut |
| `7:`, `7+8:` at the start | The cuts. With none, only a long run names a card that is a joker. |
| `~` at the start | All ranks may move up together, as far as the king. |
"""

from collections.abc import Iterator

from solver.cards import ACE, RANK_NAMES

LADDER = [RANK_NAMES[ACE], *RANK_NAMES.values()]
RANKS = LADDER[:-1]
JOKER_KINDS = ("JK", "W", "Wa", "W2", "N")


def _each(*lists: str) -> list[str]:
    return [pattern.strip() for patterns in lists for pattern in patterns.split(",")]


def _anywhere(*lists: str) -> list[str]:
    return [f"~{pattern}" for pattern in _each(*lists)]


def _long_runs() -> Iterator[str]:
    for length in range(4, len(LADDER)):
        yield " ".join(LADDER[:length])
        yield " ".join(LADDER[-length:])
    yield from (f"~{' '.join(LADDER[1 : length + 1])}" for length in range(4, len(RANKS), 2))
    yield from (" ".join(run) for run in (LADDER, [*RANKS, "*"], [*RANKS[:6], *RANKS[7:], "A"]))
    yield from (" ".join([*LADDER[1:-1], *"*" * jokers]) for jokers in (1, 2))
    yield from (" ".join(RANKS).replace(" 7", other) for other in ("", " 7b"))


_PLACES = "{0} 3 4, 2 {0} 4, 2 3 {0}, 2 3 4 {0}, 2 {0} {0}, {0} 2 2b, 2 {0} 2b, 2 2b 2c {0}"

GROUPS = {
    "runs of three": [" ".join(LADDER[low : low + 3]) for low in range(len(LADDER) - 2)],
    "long runs": list(_long_runs()),
    "aces at both ends": _each(
        "A 2 *, A * 3, * 2 3, Q K *, Q * A, * K A, A * *, A 2 3 *, * Q K A, * * K A, A 2 * *",
        "A * * 4, J * * A, A * * * 5, 10 * * * A, A 2 * 4 5, 10 J * K A, Q K * *",
        "9 * J Q K A, 9 10 J Q * A, 7 8 * 10 J Q K A, A * 3 4 5 6 7 8, A 2 3 4 5 6 7 * 9 10",
        "9 * * * * A, 8 9 * * * * A, A * * * * 6, A * * * * * * * * 10",
        "JK A 2, JK 2 3, Q K JK, K A JK, JK A 2 3",
        "A 3 4, J Q A, A * 4, J * A, A * * 5, 10 * * A, 9 10 A, A 2 K",
    ),
    "round the corner": _each(
        "K A 2, Q K A 2, K A 2 3, J Q K A 2 3, Q K A A 2 3, Q K A A, A A 2 3",
        "K * 2, K A 2 *, K A * 3, Q * A 2, Q K * 2, K * * 3",
    ),
    "gaps in a run": [
        *_anywhere("2 3 5, 2 4 5, 2 4 6, 2 3 4 6, 2 4 5 6, 2 3 5 6, 2 3 4 6 7 8"),
        *_each("8 9 J, 9 10 Q, 9 J Q, 10 J K, 10 Q K, 2 3 10"),
    ],
    "gaps that jokers fill": [
        *_anywhere(
            "2 * 4, 2 * 5, 2 * * 5, 2 * * 6, 2 * * * 6, 2 * 4 * 6, 2 * 4 6, 2 * 4 * 7, 2 3 * 5",
            "2 3 * 6, 2 * 4 5 *, 2 * 4 *, 2 3 * * *, 2 3 4 5 * 7 8, 2 3 4 * 6 8",
        ),
        *_each("8 * 10, 9 * J, 10 * Q, J * K, 10 * K, 2 3 * *"),
    ],
    "twins in a run": _anywhere(
        "2 2 3, 2 2 4, 2 3 3 4, 2 3 3 5, 2 3 4 4, 2 2 3 4, 2 2 3 3 4 4",
        "2 2 *, 2 2 3 *, 2 2 * 4, 2 2 * *, 2 2 2, 2 2 2 *, 2 2 2 2b",
        "2 3 2, 2 3 2 *, 3 2 4 3, 2 * 2",
    ),
    "suits in a run": [
        *_anywhere(
            "2b 3 4, 2 3b 4, 2 3 4b, 2 3b 4c, 2 3 4 5b, 2 3 4b 5 6, 2 3 4 5b 6b 7b",
            "2 * 4b, 2 3b *, 2b 3 4 *, 2H 3D 4H, 2S 3S 4C",
        ),
        *_each("Q K Ab, Ab 2 3"),
    ],
    "sets of three and four": [
        *_anywhere(
            "2 2b 2c, 2 2b 2c 2d, 2 2b * *, 2 2 2b, 2 2b 2, 2 2b 2c 2c, 2 2b 2 2b, 2 2b 2b *",
            "2 2b 2 *, 2 2b 2c 2, 2 * 2b *, 2 2 * 2b",
            "2 2b 3c, 2 2b 2c 3d, 2 2b 3c *, 2 2b 2c 3 4",
        ),
        *_each("A Ab Ac, 10 10b 10c 10d, K Kb *, J Qb Kc, 10 10b Jc, K Kb Qc, A Ab 10c, K Qb *"),
    ],
    "large sets": [
        *_anywhere("2 2b 2c 2d 2, 2 2b 2c * *, 2 2b * * *, 2 2b * * * *"),
        *(f"~2 2b 2c 2d{' *' * jokers}" for jokers in (1, 2, 3, 4, 9, 10)),
    ],
    "short groups": [*_anywhere("2 3, 2 2b, 2 2, 2 *"), *_each("K A, JK, W, JK JK, * *")],
    "jokers in each place": _anywhere(
        *map(_PLACES.format, JOKER_KINDS),
        "2 JK W, 2 2b JK W, W 3 4 JK 6, 2 3 JK 5 6 W, 2 W 4 5 JK 7 Wa 9",
    ),
    "jokers alone": [
        *_each("JK JK JK, JK JK W, JK W W, * * * *, * * * * *, * * * * * *"),
        *_anywhere("2: 2 2b 2c, 2: 2 2 2b, 2: 2 2 2, 2: 2 2b 2c 2d, 2 * * *, 2 * * * *"),
    ],
    "wild cards as themselves": [
        *_anywhere(
            "2: 2 3 4, 3: 2 3 4, 4: 2 3 4, 3: 2 3 4 5, 3a: 2 3 4, 3: 2 3b 4, 5: 2 3 5, 5: 2 4 5",
            "3: 2 3 4 *, 3: 2 3 * 5, 3: 2 3 3 4, 3: 2 3 3, 3: 2 3 3b, 3: 2 3 5, 4: 2 3 4 4b 6",
            "3: 2 3 * * 6",
        ),
        *_each(
            "A: A 2 3, A: Q K A, 2: A 2 3, 3: A 2 3, K: Q K A, Q: Q K A, K: J Q K, 10: 9 10 J",
            "A: K A 2, K: K A 2, 2: K A 2, A: Ab 2 3, JK: A 2 3, JK: Q K A, JK: K A 2",
        ),
    ],
    "each kind of cut": [
        *(f"{rank}: {rank}b {'9 10' if rank in '56' else '5 6'}" for rank in RANKS),
        *_each(
            "JK: Ab 5 6, JK: 5 5b A, JK: JK 5 6, JK: Kb 5 6, JK: Jb 5 6, JK: 2b 5 6, J: JK 5 6",
            "JK: A Ab Ac, JK: A 5 * 8, JK: Ab 2 3, JK: J Q K, JK: 5 5b JK A, 10: 10 Qb Kb",
            "JK+JK: Ab 5 6, JK+JK: 2b 5 6, JK+JK: Kb 5 6, JK+A: 2b 5 6, 7+7: 7b 2 3, 7+7: 8b 2 3",
            "7+7: 6b 2 3, 7+8: 6 7 8, 7+9: 7 8 9, 7+8: 7b 8c 2",
            "10: Ab 5 6, 10: Kb 5 6, K: Qb 5 6, A: 10b 5 6, 7: Ab 4 5, 7a: 7 2b 3b",
        ),
    ],
    "cards beside the cut": _each(
        "7a: 8 2b 3b, 7a: 6 2b 3b, 7a: 8b 2c 3c, 7a: 9 2b 3b, 7a: 6 7 8, 7a: 4 5 6, 7a: 8 9 10",
        "Aa: K 5b 6b, Aa: 2 5b 6b, Ka: A 5b 6b, 2a: A 5b 6b, Aa: K A 2, Ka: Q K A, 2a: A 2 3",
        "JK: KS 5H 6H, JK: 2S 5H 6H, JK: KH 5S 6S",
    ),
}

# Each is left outside the melds of a loser.
LEFT_OVER = [
    *RANKS,
    *(f"K 5b {kind}" for kind in JOKER_KINDS),
    *_each("JK: A 5b 9c, A: A 5b, K: K Q, 7a: 7 4b, 7a: 6 8 2b, K K, A Ab, 10 2b, A 2"),
    *_each("2 | 9b | Kc, 3 | 6b | 10c | Qd, A | 5b | 9c | K | 7d | 3b | Jc"),
]

# One group has a card to spare, or a joker that it cannot use, and the other lacks it.
_NEIGHBOURS = [
    ("2 3 4 *", "5b 7b 8b"),
    ("2 3 * *", "5b 7b 8b"),
    ("2 2b 2c *", "5 7 8"),
    ("2 * 7", "5b 7b 8b"),
    ("2 *", "5b 6b 8b"),
    ("2 3 4 *", "5b 5c"),
    ("2 3 4 5b", "5c 5d"),
    ("2 3 4", "5 6"),
    ("2 2b 2c", "2d"),
    ("2 3 4", "*"),
]
MISGROUPED = [f"~{a} | {b}" for pair in _NEIGHBOURS for a, b in (pair, pair[::-1])]

# Each is two sequences, or looks like two.
TWO_RUNS = {
    "one sequence or two": _anywhere(
        "2 3 4 | 2 3 4, 2 3 4 | 5 6 7, 2 3 4 5 6 7, 2 3 4 | 2 3 *, 2 3 4 | 2b 3b 4b"
    ),
    "one ace high and one low": _each(
        "Q K A | Ab 2b 3b, A 2 3 | Qb Kb Ab, Q K A | Ab * 3b, A 2 3 | Qb * Ab"
    ),
}

# Whole hands of ten, in which another grouping melds more cards, and leaves more points.
FEW_POINTS = _each(
    "A 2 3 | 2b 2c 2d | Q Kb Ab Ac, 4 4b 4c | 3 3b 3c | 2 2b A Ab, A 2 3 | 2b 2c 2d | 4b 4c Ab Ac",
    "A 2 3 | Ab 2b 3b | 2c Kc Ac Ad, 5 5b 5c | 4 4d 4b | 2 2c 3 3b",
)
