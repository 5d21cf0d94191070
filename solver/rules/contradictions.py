"""Settings that mean nothing beside each other."""

from collections.abc import Iterator

from solver.rules.all_settings import AllSettings

Clashes = Iterator[tuple[str, str]]  # The setting to blame, and why.

_VALUES = ("marriage_value", "marriage_value_extra", "card_value", "card_value_extra")
_SPECIAL = ("show_tunnelas", "show_dublees", "show_jokers", "show_marriages", "dublees_to_escape")
_OF_ONE_PLAIN_DECK: dict[str, object] = {
    "max_players": 2,
    "decks": 1,
    "printed_jokers_per_deck": 0,
    "wild_ranks": 0,
    "min_sequences": 0,
    "drops_allowed": False,
    "deal_show": False,
    "sequence_of_four": False,
    "reshuffle_dropped_hands": False,
    **dict.fromkeys(_SPECIAL),
}
_BASIC_NEEDS = {"format": "points"} | _OF_ONE_PLAIN_DECK
_GIN_NEEDS = _OF_ONE_PLAIN_DECK | {"max_score": None, "wrong_show": 0, "min_loss": 0}


def contradictions(rules: AllSettings) -> Clashes:
    """Yield each setting that clashes with another, and a sentence that says how."""
    yield from _in_a_show(rules)
    if rules.max_score is None:
        yield from _needing_a_cap(rules)
    elif rules.min_loss > rules.max_score:
        yield "min_loss", f"min_loss ({rules.min_loss}) is above max_score ({rules.max_score})."
    if rules.format == "pool":
        yield from _in_pool(rules)
    elif rules.wrong_show_ends_deal:
        detail = f"wrong_show_ends_deal needs format to be pool, and it is {rules.format}."
        yield "wrong_show_ends_deal", detail
    if rules.melds_on_table:
        yield from _unmet(rules, "Basic rummy (melds_on_table)", _BASIC_NEEDS)
    elif rules.format == "gin":
        yield from _unmet(rules, "The format gin", _GIN_NEEDS)
        if rules.gin_opening == "eleventh_card":
            needs: dict[str, object] = {"oklahoma": False, "spade_doubles": False}
            yield from _unmet(rules, "With no upcard, eleventh_card", needs)
    yield from _around_the_cut(rules)


def _around_the_cut(rules: AllSettings) -> Clashes:
    if rules.neighbour_jokers:
        yield from _unmet(rules, "neighbour_jokers", {"wild_ranks": 1})
    if rules.show_marriages:
        yield from _unmet(rules, "show_marriages", {"neighbour_jokers": True})
    if value := next((name for name in _VALUES if getattr(rules, name)), None):
        needs = {"neighbour_jokers": True, "format": "points"}
        yield from _unmet(rules, f"With value cards, {value}", needs)


def _unmet(rules: AllSettings, subject: str, needs: dict[str, object]) -> Clashes:
    for name, needed in needs.items():
        if getattr(rules, name) != needed:
            value = "null" if needed is None else str(needed).lower()
            yield name, f"{subject} needs {name} to be {value}."


def _in_a_show(rules: AllSettings) -> Clashes:
    sequences, pure = rules.min_sequences, rules.min_pure_sequences
    if pure > sequences:
        detail = f"min_pure_sequences ({pure}) is above min_sequences ({sequences})."
        yield "min_pure_sequences", detail
    if 3 * sequences > rules.hand_size:
        detail = f"A hand_size of {rules.hand_size} cannot hold min_sequences {sequences}"
        yield "min_sequences", f"{detail}, so nobody could ever show."
    elif rules.sequence_of_four and 3 * max(sequences, 1) >= rules.hand_size:
        detail = f"A hand_size of {rules.hand_size} cannot hold min_sequences {sequences}"
        yield "sequence_of_four", f"{detail} with a sequence_of_four, so nobody could ever show."


def _needing_a_cap(rules: AllSettings) -> Clashes:
    if (rules.min_sequences or rules.sequence_of_four) and rules.no_pure_sequence == "full_count":
        yield "max_score", "A full_count is max_score: set one, or no_pure_sequence to card_total."
    if rules.full_count_without_sequences:
        yield "max_score", "full_count_without_sequences charges max_score, so that cannot be null."
    if rules.unsubmitted_hand == "full_count":
        yield "max_score", "An unsubmitted_hand's full_count is max_score, so that cannot be null."
    if rules.format == "deals":
        yield "max_score", "The format deals needs a max_score, which sets the starting chips."
    if not rules.drops_allowed and rules.game == "indian":
        yield "max_score", "Without drops_allowed, leaving costs max_score, so it cannot be null."


def _in_pool(rules: AllSettings) -> Clashes:
    if rules.first_drop == 0:
        yield (
            "first_drop",
            "The format pool counts the drops left in first drops, so first_drop cannot be 0.",
        )
    if rules.pool_limit is None:
        yield "pool_limit", "The format pool needs a pool_limit."
        return
    for name in ("rejoin_below", "split_min_score", "auto_split_score"):
        if (score := getattr(rules, name)) is not None and score >= rules.pool_limit:
            yield name, f"{name} ({score}) must be below pool_limit ({rules.pool_limit}), or null."
