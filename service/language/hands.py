"""Why a group is no meld, why a hand is no show, and how a hand was counted."""

from collections.abc import Iterator

from service.language.catalogue import N_, _, ngettext, paragraph
from service.language.sentences import lines_of, say
from solver import reasons
from solver.accounts import HandCounted, HandFault, WrongShow
from solver.cards import NAMES, Card, in_a_row
from solver.hand import Arrangement, Basis
from solver.reasons import PlainReason
from solver.table import Table

_PLAIN = {
    PlainReason.MIXED: N_(
        "These cards are neither one suit for a sequence nor one rank for a set."
    ),
    PlainReason.ACE_IS_LOW: N_("The ace is low under these rules, so it cannot follow the king."),
    PlainReason.WRAPS_AROUND: N_("A sequence cannot turn the corner from king to ace to 2."),
    PlainReason.NO_PURE: N_("No group is a pure sequence, and a show needs one."),
    PlainReason.NO_PURE_AT_BEST: N_("Even the best arrangement has no pure sequence."),
    PlainReason.NO_FOUR: N_("No sequence has four cards or more, and a show needs one that has."),
    PlainReason.NO_FOUR_AT_BEST: N_("The best arrangement has no sequence of four or more."),
    PlainReason.ESCAPE_ONLY: N_("The dublees save the hand from scoring, but it is no show."),
}
_COUNTED = {
    Basis.OUTSIDE_MELDS: N_("Only the cards outside melds count: {sum}."),
    Basis.OUTSIDE_PURE_SEQUENCES: N_(
        "Without enough sequences, all but the pure ones count: {sum}."
    ),
    Basis.ALL_CARDS: N_("All the cards count: {sum}."),
}


@say.register
def _plain(fact: PlainReason) -> str:
    return _(_PLAIN[fact])


@say.register
def _no_meld(fact: reasons.MeldFault) -> str:
    match fact:
        case reasons.TooShort(size):
            return _("A meld needs at least three cards, and this has {size}.", size=size)
        case reasons.TooLong(size, None):
            return _("No meld holds more than 13 cards, and this has {size}.", size=size)
        case reasons.TooLong(size, most):
            return _("A set holds at most {most} cards, and this has {size}.", most=most, size=size)
        case reasons.RepeatedSuit(card):
            return _("A set cannot hold a suit twice, and {card} is repeated.", card=NAMES[card])
        case reasons.RepeatedRank(card):
            return _(
                "A sequence cannot hold a rank twice, and {card} is repeated.", card=NAMES[card]
            )
        case reasons.TooManyJokers(needed, most):
            return ngettext(
                "In a sequence at most {n} joker may stand in, and this needs {needed}.",
                "In a sequence at most {n} jokers may stand in, and this needs {needed}.",
                most,
                needed=needed,
            )
        case reasons.Gap():
            return _gap(fact)


def _gap(gap: reasons.Gap) -> str:
    cards = in_a_row(gap.missing)
    if not gap.jokers and gap.has_wild_in_place:
        return _("The sequence lacks {cards}, with no other joker to stand in.", cards=cards)
    if not gap.jokers:
        return _("The sequence lacks {cards}, with no joker to stand in.", cards=cards)
    if gap.has_wild_in_place:
        return ngettext(
            "The sequence lacks {cards}, with only {n} other joker to stand in.",
            "The sequence lacks {cards}, with only {n} other jokers to stand in.",
            gap.jokers,
            cards=cards,
        )
    return ngettext(
        "The sequence lacks {cards}, with only {n} joker to stand in.",
        "The sequence lacks {cards}, with only {n} jokers to stand in.",
        gap.jokers,
        cards=cards,
    )


@say.register
def _no_show(fact: reasons.ShowFault | HandFault) -> str:
    match fact:
        case reasons.GroupIsNoMeld(number, cards, why):
            said = _("Group {number} ({cards}) is no meld.", number=number, cards=in_a_row(cards))
            return paragraph(said, say(why.fact))
        case reasons.NoPureOfSeveral(needed):
            return _("No group is a pure sequence, and a show needs {needed}.", needed=needed)
        case reasons.TooFewSequences(sequences, pure, needed, pure_needed, at_best, needs_four):
            if at_best:
                message = N_("The best arrangement has {has}, and a show needs {needs}.")
            else:
                message = N_("These groups have {has}, and a show needs {needs}.")
            has = ngettext(
                "{n} sequence ({pure} pure)", "{n} sequences ({pure} pure)", sequences, pure=pure
            )
            needs = _("{sequences} ({pure} pure)", sequences=needed, pure=pure_needed)
            four = [_("One sequence must have four cards or more.")] if needs_four else []
            return paragraph(_(message, has=has, needs=needs), *four)
        case reasons.LeftOver(cards):
            return _(
                "Even the best arrangement leaves {cards} outside the melds.", cards=in_a_row(cards)
            )
        case HandFault():
            return say(fact.why.fact)


@lines_of.register
def _wrong_show(fact: WrongShow) -> Iterator[str]:
    hand = fact.hand
    yield from (say(reason.fact) for reason in hand.reasons)
    if not hand.knows_best:
        return
    if not hand.best.valid:
        yield _("No grouping of these cards wins.")
    elif hand.declared:
        shown, valid = _grouping(hand.declared), _grouping(hand.best)
        yield _(
            "The cards could have won, but a show is judged as it is grouped. They were shown as "
            "{shown}, and {valid} is valid.",
            shown=shown,
            valid=valid,
        )


@lines_of.register
def _hand_counted(fact: HandCounted) -> Iterator[str]:
    scored, best = fact.scored, fact.hand.best
    if scored.basis is Basis.ESCAPE:
        yield _("With so many dublees, no card in the hand counts.")
    elif scored.basis is Basis.FULL_COUNT and scored.pure_sequences:
        yield _("Without enough sequences, the hand scores the full {score}.", score=scored.score)
    elif scored.basis is Basis.FULL_COUNT:
        yield _("With no pure sequence, the hand scores the full {score}.", score=scored.score)
    elif not scored.counted:
        yield _("No card in the hand counts.")
    else:
        total = added_up(fact.counted, fact.hand.table)
        if scored.score < scored.counted:
            total = _("{sum}, capped at {score}", sum=total, score=scored.score)
        yield _(_COUNTED[scored.basis], sum=total)
    if best.score < scored.score:
        groups = _grouping(best)
        yield _(
            "Grouped as {groups}, the hand would have scored {score}.",
            groups=groups,
            score=best.score,
        )


def added_up(cards: list[Card], table: Table) -> str:
    """Such as `5C (5) + KS (10) = 15`."""
    terms = " + ".join(f"{NAMES[card]} ({table.points[card]})" for card in cards)
    return f"{terms} = {sum(table.points[card] for card in cards)}"


def _grouping(hand: Arrangement) -> str:
    groups = " | ".join(in_a_row(group.cards) for group in hand.groups if group.cards)
    if not hand.deadwood:
        return groups
    return _("{groups} with {cards} left over", groups=groups, cards=in_a_row(hand.deadwood))
