"""Before the first move: the hands dealt, who starts, and whether the seeds agree."""

from collections.abc import Iterator, Mapping

from solver.cards import NAMES, Card, Cards, Cut, rank_of, suit_of
from solver.deal import check_seated, check_seating
from solver.errors import Fault, Illegal, Refusal, count, quoted, refuse_all
from solver.inputs import LEFT_OUT
from solver.messages import N_, Listed, Message, PlayerName, Whom
from solver.play.piles import first_out_of_place, mismatch
from solver.play.record import Record
from solver.rules import Rules
from solver.shuffle import WRONG_COMMITMENT, Layout, deal_from
from solver.table import CUT_FIELDS, Shoe


def layout_of(record: Record, rules: Rules) -> Layout:
    """Return the cards that a record's moves are played with. Seeds count before any it lists."""
    if record.shuffle is not None:
        if record.toss is not None and record.first_player is None:
            detail = "The seeds choose who starts. If this toss did instead, send first_player too."
            raise Refusal("required", detail, "first_player")
        record.table(rules, judges_cards=False)  # It refuses a cut that these rules do not have.
        return deal_from(record.shuffle, record.players, rules, record.first_player)
    detail = "This field is required, unless the record has `shuffle`."
    needed = {"hands": record.hands, "stock": record.stock if record.stock_size is None else ()}
    refuse_all(Fault("required", detail, (name,)) for name in needed if needed[name] is None)
    return Layout(
        hands=record.hands or {},
        wild_joker=record.wild_joker,
        second_wild_joker=record.second_wild_joker,
        open_card=record.open_card,
        stock=record.stock or (),
        stock_size=len(record.stock or ()) if record.stock_size is None else record.stock_size,
        first_player=record.first_player,
    )


def check_seats(record: Record, layout: Layout, rules: Rules) -> None:
    """Refuse a record whose players, toss or first player do not fit the game."""
    check_seating(record.players, rules)
    _check_one_each({**layout.hands, **(record.hands or {})}, record.players, "hands")
    if record.first_player is not None:
        check_seated(record.first_player, record.players, "first_player")
    if record.toss is not None:
        _check_one_each(record.toss, record.players, "toss")
        shoe = Shoe(rules)  # A shoe of its own: toss cards go back before the deal.
        for player, card in record.toss.items():
            shoe.take_one(card, "toss", player)


def dealt_one_more(record: Record, layout: Layout, rules: Rules) -> str | None:
    """Return the player, if any, who is dealt an extra card and begins with a discard."""
    if rules.has_open_card:
        return None
    is_stated = layout.first_player is not None or record.toss
    may_start = starters(record, layout, rules) if is_stated else record.players
    in_order = [name for name in record.players if name in may_start]
    return max(in_order, key=lambda name: len(layout.hands[name]))


def check_dealt(record: Record, layout: Layout, rules: Rules, one_more: str | None) -> None:
    """Refuse hands of the wrong size. A player who is dealt `one_more` card has no open card."""
    for player, hand in (record.hands or {}).items():
        if len(hand) != (size := rules.hand_size + (player == one_more)):
            to_whom = " to the first player" if player == one_more else ""
            detail = f"This is {count(len(hand), 'card')}, and {size} are dealt{to_whom}."
            raise Refusal("wrong_card_count", detail, "hands", player)
    if one_more is None and layout.open_card is None:
        raise Refusal("required", "This field is required.", "open_card")
    if one_more is not None and record.open_card is not None:
        detail = "The first player's discard opens the waste, so there is no open_card."
        raise Refusal("not_in_this_game", detail, "open_card")


def _check_one_each(given: Mapping[str, object], players: tuple[str, ...], field: str) -> None:
    for player in given:
        check_seated(player, players, field, player)
    for player in players:
        if player not in given:
            raise Refusal("missing_player", f"{quoted(player)} is missing from {field}.", field)


def starters(record: Record, layout: Layout, rules: Rules) -> set[str]:
    """Return the players who may take the first turn: more than one after a tied toss."""
    if layout.first_player is not None:
        return {layout.first_player}
    return set(_toss_winners(record, record.toss, rules)) if record.toss else {record.players[0]}


def check_first_player(record: Record, rules: Rules) -> None:
    """Raise Illegal if the record's first player did not win its toss."""
    first, toss = record.first_player, record.toss
    if first is not None and toss and first not in (winners := _toss_winners(record, toss, rules)):
        tosses = [
            Message("{player} with {card}", player=PlayerName(name), card=NAMES[toss[name]])
            for name in winners
        ]
        message = Message(
            "{player} started, but the toss went to {winner}.",
            code="wrong_first_player",
            player=PlayerName(first),
            winner=Listed(tosses, "or"),
        )
        raise Illegal(message)


def _toss_winners(record: Record, toss: Mapping[str, Card], rules: Rules) -> list[str]:
    def height(card: Card) -> tuple[int, int]:
        # A printed joker has no rank, and is lowest. Spades are the first suit.
        return rank_of(card), -suit_of(card) if rules.toss_ties == "by_suit" else 0

    highest = max(map(height, toss.values()))
    return [player for player in record.players if height(toss[player]) == highest]


def seed_faults(record: Record, dealt: Layout) -> tuple[Message, ...]:
    """Return all that is not as the record's seeds have it, before the first move."""
    if record.shuffle is None:
        return ()
    if record.shuffle.breaks_commitment:
        return (WRONG_COMMITMENT,)  # Then its cards prove nothing.
    stock = record.stock or ()
    faults = (
        *_faults_in_hands(record, dealt),
        *_faults_in_open_cards(record, dealt),
        *first_out_of_place(stock, dealt.stock),
    )
    if not faults:
        _check_stock_size(stock, record.stock_size, dealt.stock_size)
    return faults


def _faults_in_hands(record: Record, dealt: Layout) -> Iterator[Message]:
    listed = record.hands or {}
    for player in filter(listed.__contains__, record.players):
        extra, missing = mismatch(listed[player], dealt.hands[player])
        if extra or missing:
            yield Message(
                "The hand on record for {whom} has {listed} where the seeds give {right}.",
                code="not_from_seeds",
                whom=Whom(player),
                listed=extra,
                right=missing,
            )


def _faults_in_open_cards(record: Record, dealt: Layout) -> Iterator[Message]:
    # Some clients send null for whatever they leave out, and a second joker is null until it opens.
    first = record.wild_joker if record.hands else record.wild_joker or LEFT_OUT
    cuts = (
        (first, dealt.wild_joker),
        (record.second_wild_joker or LEFT_OUT, dealt.second_wild_joker),
    )
    for field, (listed, cut) in zip(CUT_FIELDS, cuts, strict=True):
        if isinstance(cut, Cut) and listed is not LEFT_OUT and listed not in (cut, Cut(cut.rank)):
            if listed is None:
                template = N_("The deal had no wild joker, but the seeds cut {right}.")
            elif field == "wild_joker":
                template = N_("The wild joker was {listed}, but the seeds cut {right}.")
            else:
                template = N_("The second joker was {listed}, but the seeds cut {right}.")
            yield Message(template, code="not_from_seeds", listed=listed, right=cut)
    upcard = dealt.open_card
    if upcard is not None and record.open_card is not None and record.open_card != upcard:
        yield Message(
            "The first open card was {listed}, but the seeds give {right}.",
            code="not_from_seeds",
            listed=NAMES[record.open_card],
            right=NAMES[upcard],
        )


def _check_stock_size(listed: Cards, stated: int | None, size: int) -> None:
    detail = f"The seeds leave a stock of {size}, under these rules."
    if len(listed) > size:
        raise Refusal("out_of_range", detail, "stock")
    if stated not in (None, size):
        raise Refusal("out_of_range", detail, "stock_size")
