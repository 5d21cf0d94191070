"""Cards and rows. An ace has rank 1, and a printed joker has rank 0 and no suit."""

from collections import namedtuple

Card = namedtuple("Card", "rank suit")
NAMES = ("JK", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = Card(0, "")


def parse(text):
    return JOKER if text == "JK" else Card(NAMES.index(text[:-1]), text[-1])


def read_groups(row):
    return [[parse(text) for text in group.split()] for group in row["groups"].split("|")]


def flatten(groups):
    return [card for group in groups for card in group]


def face_value(card):
    return 10 if card.rank == 1 else min(card.rank, 10)


def ace_high(ranks):
    return [14 if rank == 1 else rank for rank in ranks]


def gaps(ranks):
    return max(ranks) - min(ranks) + 1 - len(ranks)


def charge(row, valid, total, cap):
    if row["role"] == "declarer":
        return valid, 0 if valid else cap
    return valid, max(2, min(total, cap))
