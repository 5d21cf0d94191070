"""Deals that follow from seeds. docs/fair-deals.md states the scheme.

Players keep seeds to check later, so no result of this module may ever change.
"""

import hmac
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain
from struct import Struct

from solver.cards import DECK, JOKER, KING, LOW_ACE, SUITS, Card, Cards, card_of, cut_of
from solver.deal import check_seated, check_seating
from solver.errors import Refusal, count
from solver.messages import Message
from solver.rules import Rules
from solver.table import Cuts

_BLOCK = Struct(">8I")
_NUMBERS = 2**32
_NEVER_SKIPPED = _NUMBERS - 2**16  # By any pack of fewer than 2**16 cards.
_SORTED = [*(card_of(rank, suit) for suit in SUITS for rank in range(LOW_ACE, KING + 1)), JOKER]
_PLACES = {card: place for place, card in enumerate(_SORTED)}


WRONG_COMMITMENT = Message(
    "The commitment does not match under this scheme, in which it is the {digest} of the "
    "platform's seed. It may have been made by another scheme. This check does not show that "
    "the cards were decided before play.",
    code="wrong_commitment",
    digest="SHA-256",
)


@dataclass(frozen=True, kw_only=True)
class Seeds:
    """What fixes every card of a deal, and the `commitment` that the platform published."""

    server_seed: str
    client_seeds: tuple[str, ...] = ()
    commitment: str | None = None

    @property
    def true_commitment(self) -> str:
        """The commitment that goes with the server seed."""
        return sha256(self.server_seed.encode()).hexdigest()

    @property
    def breaks_commitment(self) -> bool:
        """Whether a commitment was given, and is not the server seed's."""
        return self.commitment is not None and self.commitment != self.true_commitment

    def stream(self, label: str) -> Iterator[int]:
        """Return the endless 32-bit numbers that go with a label."""
        keyed = hmac.new(self.server_seed.encode(), digestmod="sha256")

        def block(number: int) -> tuple[int, ...]:
            mac = keyed.copy()
            mac.update("\n".join((label, str(number), *self.client_seeds)).encode())
            return _BLOCK.unpack(mac.digest())

        return chain.from_iterable(map(block, itertools.count()))

    def shuffled(self, cards: Iterable[Card], label: str) -> Cards:
        """Return the cards in the order that a stream gives them, whatever order they came in."""
        pack = sorted(cards, key=_PLACES.__getitem__)
        shuffle(pack, self.stream(label))
        return tuple(pack)


def below(limit: int, stream: Iterator[int]) -> int:
    """Return a number under `limit`. Each is as likely, as the stream's highest are skipped."""
    usable = _NUMBERS - _NUMBERS % limit
    while (number := next(stream)) >= usable:
        pass
    return number % limit


def shuffle(pack: list[int], stream: Iterator[int]) -> None:
    """Shuffle a list in place, by the method of Fisher and Yates."""
    for place, number in zip(range(len(pack) - 1, 0, -1), stream, strict=False):
        if number < _NEVER_SKIPPED:  # This spares a call for each card, in every view of a deal.
            other = number % (place + 1)
        else:
            other = below(place + 1, chain([number], stream))
        pack[place], pack[other] = pack[other], pack[place]


@dataclass(frozen=True, kw_only=True)
class Layout(Cuts):
    """The hands, the cuts, the open card and the stock, and who starts if that is settled."""

    hands: Mapping[str, Cards]
    stock: Cards  # Top first, as much of it as is known.
    stock_size: int
    first_player: str | None


def starter_by(seeds: Seeds, players: Sequence[str]) -> str:
    """Return the player whom the seeds choose to start."""
    return players[below(len(players), seeds.stream("toss"))]


def deal_from(
    seeds: Seeds, players: Sequence[str], rules: Rules, first_player: str | None = None
) -> Layout:
    """Return the deal that the seeds fix. They choose the first player too, unless one is given."""
    check_seating(players, rules)
    if first_player is None:
        first_player = starter_by(seeds, players)
    check_seated(first_player, players, "first_player")
    deck = [*DECK, *[JOKER] * rules.printed_jokers_per_deck]
    shoe = seeds.shuffled(deck * rules.decks, "deal")
    dealt = len(players) * rules.hand_size
    if len(shoe) <= dealt + rules.wild_ranks:
        detail = (
            f"A shoe of {count(len(shoe), 'card')} is too small for {len(players)} hands of "
            f"{rules.hand_size} and the cards that are turned up."
        )
        raise Refusal("wrong_player_count", detail, "players")
    hands = {player: shoe[seat : dealt : len(players)] for seat, player in enumerate(players)}
    *cut, upcard = shoe[dealt : dealt + rules.wild_ranks + 1]
    first_cut, second_cut, *_ = *map(cut_of, cut), None, None
    if not rules.has_open_card:
        hands[first_player] += (upcard,)
    stock = shoe[dealt + rules.wild_ranks + 1 :]
    return Layout(
        hands=hands,
        wild_joker=first_cut,
        second_wild_joker=second_cut,
        open_card=upcard if rules.has_open_card else None,
        stock=stock,
        stock_size=len(stock),
        first_player=first_player,
    )
