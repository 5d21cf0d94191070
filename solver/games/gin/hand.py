"""One hand of gin: its deadwood, its best discard, and what a defender can lay off."""

from collections.abc import Iterator, Sequence

from solver.cards import ACE, NAMES, Card, Cards, Groups, in_a_row, rank_of
from solver.errors import Illegal, Refusal, count, within
from solver.hand import Arrangement, Hand, LayOff, Verdict, score
from solver.melds import check_lay_off, check_table_melds
from solver.messages import N_, Message, Nth, Paragraph, PlayerName
from solver.pacing import paced
from solver.search.basic import best_play, ways_to_meld
from solver.search.shapes import Grouping
from solver.table import Shoe, Table

LAY_OFFS_NEED_GROUPS = (
    "Lay-offs go with a defender's groups. For ungrouped cards the best are found."
)


_LAY_OFF_AFTER_GIN = Message("Nothing may be laid off after gin.", code="lay_off_after_gin")


def knock_limit(table: Table) -> int:
    """Return the most deadwood that may knock. Refuse a table that lacks an upcard it needs."""
    rules, upcard = table.rules, table.upcard
    if upcard is None:
        if rules.oklahoma or rules.spade_doubles:
            detail = "Under oklahoma or spade_doubles the first upcard counts, so send it."
            raise Refusal("required", detail, "open_card")
    elif rules.oklahoma:
        for_an_ace = 1 if rules.oklahoma_ace == "one" else 0
        by_upcard = for_an_ace if rank_of(upcard) == ACE else table.points[upcard]
        return min(rules.knock_limit, by_upcard)
    return rules.knock_limit


def judge_cards(
    cards: Sequence[Card],
    table: Table,
    table_melds: Groups = (),
    taken: Card | None = None,
    *,
    has_drawn: bool = True,
) -> Verdict:
    """Judge ungrouped cards at their best: valid if their deadwood allows a knock.

    With `table_melds` the hand is a defender's. Otherwise one extra card asks for the discard.
    """
    size, may_hold_more = table.rules.hand_size, has_drawn and not table_melds
    if not 0 <= len(cards) - size <= may_hold_more:
        extra = f", or {size + 1} to ask for the best discard" if may_hold_more else ""
        detail = f"This is {count(len(cards), 'card')}. The hand has {size}{extra}."
        raise Refusal("wrong_card_count", detail, "cards")
    check_table_melds(cards, table, table_melds)
    if taken is not None and len(cards) == size:
        detail = f"A player who took a card from the waste holds {size + 1}."
        raise Refusal("contradictory_fields", detail, "taken_from_waste")
    if taken is not None and taken not in cards:
        raise Refusal("card_not_held", f"{NAMES[taken]} is not in the hand.", "taken_from_waste")
    return _verdict(None, _scored(table, _best(cards, table, table_melds, taken)), table)


def judge_groups(
    groups: Groups, table: Table, table_melds: Groups = (), lay_offs: tuple[LayOff, ...] = ()
) -> Verdict:
    """Judge a hand as it was put down. The caller must have checked that the lay-offs fit."""
    cards = [card for lot in (*groups, *(each.cards for each in lay_offs)) for card in lot]
    declared = _scored(table, Grouping(groups, (), None, lay_offs))
    may_be_big_gin = not table_melds and not declared.score
    _check_count(len(cards), table, may_be_big_gin=may_be_big_gin, field="groups")
    Shoe(table.rules).take_groups(groups)
    check_table_melds(cards, table, table_melds)
    return _verdict(declared, _scored(table, _best(cards, table, table_melds, None)), table)


def judge_knock(cards: Sequence[Card], table: Table, defender: Sequence[Card]) -> Verdict:
    """Judge a knock whose groups are not known, in the knocker's favour.

    It has the least deadwood and, among such ways, leaves the defender the most.
    """
    best = _scored(table, best_play(cards, table))
    _check_count(len(cards), table, may_be_big_gin=not best.score, field="cards")
    if best.valid and best.score:

        def left_to_defender(way: Grouping) -> int:
            defence = best_play(defender, table, way.melds)
            return sum(table.points[card] for card in defence.deadwood)

        ways = paced(ways_to_meld(cards, table, deadwood=best.score))
        best = _scored(table, max(ways, key=left_to_defender))
    return _verdict(None, best, table)


def _check_count(cards: int, table: Table, *, may_be_big_gin: bool, field: str) -> None:
    rules = table.rules
    if not 0 <= cards - rules.hand_size <= (may_be_big_gin and rules.big_gin_bonus is not None):
        detail = f"This is {count(cards, 'card')}, and a hand has {rules.hand_size}."
        if cards == rules.hand_size + 1:
            detail += (
                " Leave out the discard. Only big gin has none: it melds every card, "
                "and needs big_gin_bonus."
            )
        raise Refusal("wrong_card_count", detail, field)


def _is_gin(knockers_melds: Groups, table: Table) -> bool:
    return sum(map(len, knockers_melds)) >= table.rules.hand_size


def _best(cards: Sequence[Card], table: Table, melds: Groups, taken: Card | None) -> Grouping:
    rules = table.rules
    if len(cards) == rules.hand_size:
        return best_play(cards, table, () if _is_gin(melds, table) else melds)
    if rules.big_gin_bonus is not None and not (whole := best_play(cards, table)).deadwood:
        return whole
    discards = [card for card in cards if card != taken or rules.discard_taken_card]
    if (best := best_play(cards, table, (), discards)).discard is not None:
        return best
    # Every card is melded, so the discard has to break a meld.
    forced = (
        best_play([card for card in cards if card != out], table)._replace(discard=out)
        for out in sorted(discards, reverse=True)
    )
    return min(forced, key=lambda each: sum(table.points[card] for card in each.deadwood))


def _scored(table: Table, grouping: Grouping) -> Arrangement:
    hand = score(table, *grouping)
    return hand._replace(valid=hand.score <= knock_limit(table))


def _verdict(declared: Arrangement | None, best: Arrangement, table: Table) -> Verdict:
    hand = declared or best
    if hand.valid:
        return Verdict(True, hand.score, 0, (), declared, best, table)
    reason = Message(
        "The deadwood is {deadwood}, and a knock allows {limit} at most.",
        code="knock_above_limit",
        deadwood=hand.score,
        limit=knock_limit(table),
    )
    return Verdict(False, hand.score, 0, (reason,), declared, best, table)


def may_not_knock(player: str, hand: Verdict) -> Message:
    said = Message("{player} may not knock.", player=PlayerName(player))
    return Paragraph(said, *hand.reasons, code="knock_above_limit")


def explain_deadwood(hand: Verdict) -> Iterator[Message]:
    scored = hand.declared or hand.best
    if laid_off := [card for lay_off in scored.lay_offs for card in lay_off.cards]:
        yield Message("Laid off on the knocker's melds: {cards}.", cards=in_a_row(laid_off))
    unmelded = [card for group in scored.groups if group.reason for card in group.cards]
    if deadwood := [*unmelded, *scored.deadwood]:
        yield Message("The deadwood is {sum}.", sum=hand.table.add_up(deadwood))
    else:
        yield Message("There is no deadwood.")
    if hand.best.score < scored.score:
        yield Message("At its best, the hand would have left {score}.", score=hand.best.score)


def check_lay_offs(lay_offs: Sequence[LayOff], knock: Verdict) -> None:
    """Raise Illegal for the first lay-off that does not fit. Those on one meld count together."""
    if lay_offs and not knock.score:
        raise Illegal(_LAY_OFF_AFTER_GIN, "lay_offs", 0)
    melds = [() if group.reason else group.cards for group in (knock.declared or knock.best).groups]
    try:
        _check_they_fit(lay_offs, melds, knock.table)
    except Illegal:
        if knock.declared:
            raise
        # They may well fit the groups that the knocker really put down.
        chosen = " | ".join(map(in_a_row, melds))
        detail = (
            f"These lay-offs do not fit the melds chosen for the knock, {chosen}. "
            "Send the knocker's `groups`, or the defender's hand ungrouped."
        )
        raise Refusal("required", detail, "lay_offs") from None


def check_lone_lay_offs(hand: Hand, table: Table) -> None:
    """Check the lay-offs of a defender's hand that is judged alone, against its `table_melds`."""
    if hand.groups is None:
        raise Refusal("contradictory_fields", LAY_OFFS_NEED_GROUPS, "lay_offs")
    if not hand.table_melds:
        raise Refusal("required", "Lay-offs need the knocker's melds.", "table_melds")
    check_table_melds((), table, hand.table_melds)
    if _is_gin(hand.table_melds, table):
        raise Illegal(_LAY_OFF_AFTER_GIN, "lay_offs", 0)
    _check_they_fit(hand.lay_offs or (), hand.table_melds, table)


def _check_they_fit(lay_offs: Sequence[LayOff], melds: Sequence[Cards], table: Table) -> None:
    """In `melds`, an empty tuple stands for a group that is no meld."""
    for index, (meld, cards) in enumerate(lay_offs):
        with within("lay_offs", index):
            if meld >= len(melds) or not melds[meld]:
                template = N_("The knocker's {nth} group is no meld.")
                raise Illegal(Message(template, code="invalid_lay_off", nth=Nth(meld)))
            added = tuple(card for each in lay_offs if each.meld == meld for card in each.cards)
            check_lay_off(cards, melds[meld], added, table)


def judge_defence(
    knock: Verdict, cards: Cards, groups: Groups | None = None, lay_offs: tuple[LayOff, ...] = ()
) -> Verdict:
    """Judge the defender's hand against a knock: as played if it has groups, else at its best.

    Each lay-off's `meld` is an index into the knocker's groups.
    """
    put_down = (knock.declared or knock.best).groups
    places = [at for at, group in enumerate(put_down) if knock.score and not group.reason]
    melds = tuple(put_down[at].cards for at in places)
    if groups is None:
        hand = judge_cards(cards, knock.table, melds, has_drawn=False)
    else:
        table = knock.table._replace(rules=knock.table.rules.changed({"big_gin_bonus": None}))
        hand = judge_groups(groups, table, melds, lay_offs)
    laid = tuple(LayOff(places[meld], laid_off) for meld, laid_off in hand.best.lay_offs)
    return hand._replace(at_best=hand.best._replace(lay_offs=laid))
