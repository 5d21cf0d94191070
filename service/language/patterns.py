"""The names under which a bulk audit counts what is not upheld."""

from service.language.catalogue import N_, _
from solver.audit.patterns import AgainstTheRules, Feature, Mistake, Pattern, WrongCharge

_MISTAKES = {
    Mistake.PLAYED_ON: N_("Play went on after the end"),
    Mistake.ONE_HAND_CANNOT_DECIDE: N_("Charges that one hand cannot decide"),
    Mistake.ENDED_ON_A_WRONG_SHOW: N_("Ended on a wrong show"),
    Mistake.WRONG_EITHER_WAY: N_("Charges that are wrong whatever the missing facts are"),
    Mistake.UNFINISHED: N_("Not played to its end"),
    Mistake.WRONG_WINNER: N_("The wrong winner named"),
    Mistake.WRONG_MONEY: N_("Money paid wrongly"),
    Mistake.SHOW_REJECTED: N_("Valid shows rejected"),
    Mistake.SHOW_REJECTED_WITH_A_JOKER: N_("Valid shows rejected with a joker in a pure run"),
    Mistake.SHOW_ACCEPTED: N_("Wrong shows accepted"),
    Mistake.SHOW_ACCEPTED_THAT_COULD_WIN: N_("Wrong shows accepted that could have won"),
    Mistake.LOSING_HAND_MISJUDGED: N_("Losing hands misjudged"),
}
_FEATURES = {
    Feature.NO_HAND: N_("{charged} with no hand to count"),
    Feature.WRONG_SHOW: N_("{charged} for a wrong show"),
    Feature.JOKER_IN_A_PURE_RUN: N_("{charged} with a joker in a pure run"),
    Feature.TOO_FEW_SEQUENCES: N_("{charged} with too few sequences"),
    Feature.NO_PURE_SEQUENCE: N_("{charged} with no pure sequence"),
    Feature.NOTHING_COUNTS: N_("{charged} with no card that counts"),
    Feature.ACE_LEFT_OVER: N_("{charged} with an ace left over"),
    Feature.CARDS_LEFT_OVER: N_("{charged} for the cards left over"),
}


def name_of(pattern: Pattern) -> str:
    match pattern:
        case Mistake():
            return _(_MISTAKES[pattern])
        case WrongCharge(is_too_high, feature):
            charged = _("Overcharged") if is_too_high else _("Undercharged")
            return _(_FEATURES[feature], charged=charged)
        case AgainstTheRules(code):
            return _("Against the rules ({code})", code=code)
