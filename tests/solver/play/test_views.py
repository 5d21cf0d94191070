"""A player's view: it has all that the player may know, and depends on nothing else."""

from copy import deepcopy
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import service
from solver import VARIANTS
from solver.cards import NAMES
from tests.oracles.seeds import from_seeds_alone, seeds_for
from tests.support import gin
from tests.support.client import SHOW, VIEW, without
from tests.support.player import play
from tests.support.records import HANDS, does, draws, record, shows

PUT_DOWN = ("show", "knock", "submit", "meld", "lay_off")


def view(record, player):
    return service.call("view", record | {"player": player})


def offered(record, player):
    return [without(move, "player") for move in view(record, player)["legal_moves"]]


def part_played(variant, seed, seeds=None):
    """A record that stops somewhere, as likely near its end as anywhere else, and a player."""
    rng, whole = Random(seed), play(variant, seed, 60, seeds).record
    moves = len(whole["moves"])
    made = rng.choice([rng.randint(0, moves), max(moves - rng.randrange(3), 0)])
    return deepcopy(whole | {"moves": whole["moves"][:made]}), rng.choice(whole["players"]), rng


class Copy:
    """One physical card, and each place in a record that names it."""

    def __init__(self, holder, key, shuffle):
        self.name, self.places, self.shuffle = holder[key], [(holder, key)], shuffle
        self.is_seen = False


def hidden_from(viewer, record):
    """Follow every card through the moves, and return those that the viewer never saw."""
    rules = VARIANTS[record["variant"]].changed(record.get("rules", {}))

    def copies(cards, shuffle=0):
        return [Copy(cards, at, shuffle) for at in range(len(cards))]

    hands = {who: copies(hand) for who, hand in record["hands"].items()}
    stock = copies(record["stock"])
    every = [each for pile in (*hands.values(), stock) for each in pile]
    turns = service.call("replay", record)["turns"]
    if rules.wild_ranks == 2 and not any("second_joker_open" in turn for turn in turns):
        every.append(Copy(record, "second_wild_joker", 0))
    for index, move in enumerate(record["moves"], 1):
        kind, hand = move["move"], hands.get(move.get("player"))
        if kind == "reshuffle":
            for turn in turns if rules.reshuffle_dropped_hands else ():
                for each in hands[turn["player"]] if turn["outcome"] else ():
                    each.is_seen |= each.shuffle < index  # They are listed again in the new stock.
            every += (stock := copies(move["stock"], index))
        elif kind == "draw" and move["from"] == "stock" and stock:
            hand.append(drawn := stock.pop(0))
            drawn.places += [(move, "card")] * ("card" in move)
        elif kind != "draw":
            named = [move.get("card"), move.get("discard"), *move.get("cards", ())]
            for name in named:
                held = [each for each in hand if each.name == name]
                for each in held:
                    each.is_seen = True
                hand[:] = [each for each in hand if each not in held[:1]]
            for each in hand if "groups" in move else ():
                each.is_seen = True
    return [each for each in every if not each.is_seen and each not in hands[viewer]]


def with_hidden_cards_moved(record, viewer, rng):
    record = deepcopy(record)
    hidden = hidden_from(viewer, record)
    for shuffle in {each.shuffle for each in hidden}:
        together = [each for each in hidden if each.shuffle == shuffle]
        for each, other in zip(together, rng.sample(together, len(together)), strict=True):
            for holder, key in each.places:
                holder[key] = other.name
    return record


@pytest.mark.parametrize("variant", VARIANTS)
@given(st.integers(0, 10**6))
def test_cards_that_the_player_cannot_see_change_nothing(variant, seed):
    sent, viewer, rng = part_played(variant, seed)
    other = with_hidden_cards_moved(sent, viewer, rng) | {"meta": {"hands": sent["hands"]}}
    assert view(other, viewer) == view(sent, viewer)


@pytest.mark.parametrize("variant", VARIANTS)
def test_that_test_really_moves_the_others_cards_and_the_stock(variant):
    moved = []
    for seed in range(10):
        sent, viewer, rng = part_played(variant, seed)
        other = with_hidden_cards_moved(sent, viewer, rng)
        moved += [name for name in ("hands", "stock") if other[name] != sent[name]]
    assert min(moved.count("hands"), moved.count("stock")) >= 4


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6))
def test_how_the_platform_keeps_its_record_changes_nothing(variant, seed):
    both, viewer, _ = part_played(variant, seed, seeds_for(seed))
    seen, replay = view(both, viewer), service.call("replay", both)
    assert view(from_seeds_alone(both), viewer) == seen
    drawn = sum(move.get("from") == "stock" for move in both["moves"])
    rest_unknown = without(both, "shuffle") | {
        "first_player": replay["from_seeds"]["first_player"],
        "stock": both["stock"][:drawn],
        "stock_size": len(both["stock"]),
    }
    assert view(rest_unknown, viewer) == seen


@pytest.mark.parametrize("variant", VARIANTS)
@given(st.integers(0, 10**6))
def test_a_view_has_the_players_part_of_the_replays_state(variant, seed):
    sent, viewer, _ = part_played(variant, seed)
    seen, state = view(sent, viewer), service.call("replay", sent)["state"]
    assume(
        not (
            variant == "basic"
            and state["phase"] == "discard"
            and len(state["hands"][state["to_play"]]) == 1
        )
    )
    assert seen["hand"] == state["hands"][viewer]
    assert [each["hand_size"] for each in seen["players"]] == [*map(len, state["hands"].values())]
    assert next(iter(seen["waste"]), None) == state["open_card"]
    assert all(seen[name] == state[name] for name in ("to_play", "phase", "stock_size"))
    assert seen["needs_reshuffle"] == ({"move": "reshuffle"} in state["legal_moves"])
    own = [move for move in state["legal_moves"] if move.get("player") == viewer]
    plain = [[m for m in each if m["move"] not in PUT_DOWN] for each in (own, seen["legal_moves"])]
    assert plain[0] == plain[1]
    for move in own:  # Every way to put cards down is offered, and with none of its cards.
        if move["move"] in PUT_DOWN:
            assert without(move, "groups", "lay_offs", "cards", "discard") in seen["legal_moves"]
    if not (seen["phase"] == "discard" and seen["to_play"] == viewer):
        assert len(seen["legal_moves"]) == len(own)


def test_the_whole_of_a_view(api):
    sent = record(does("c", "drop"), draws("a"), does("a", "discard", card="KC"), id="d-7")
    assert without(api.answer(VIEW, sent | {"player": "b", "meta": {}}), "ruleset", "engine") == {
        "id": "d-7",
        "player": "b",
        "hand": HANDS["b"].split(),
        "to_play": "b",
        "phase": "draw",
        "wild_joker": "7H",
        "jokers": ["JK", "7S", "7H", "7D", "7C"],
        "first_upcard": "JS",
        "waste": ["KC", "JS"],
        "stock_size": 11,
        "still_in": ["a", "b"],
        "players": [
            {"id": "a", "hand_size": 13, "outcome": "in_play"},
            {"id": "b", "hand_size": 13, "outcome": "in_play"},
            {"id": "c", "hand_size": 13, "outcome": "first_drop"},
        ],
        "legal_moves": [
            {"player": "b", "move": "draw", "from": "stock"},
            {"player": "b", "move": "draw", "from": "waste"},
            {"player": "b", "move": "drop", "costs": 10},
            {"player": "b", "move": "miss"},
            {"player": "b", "move": "leave", "costs": 10},
        ],
        "needs_reshuffle": False,
    }


def test_a_winning_hand_and_a_hopeless_one_are_offered_the_same_show():
    for player in "ac":
        moves = offered(record(draws(player), first_player=player), player)
        assert [move for move in moves if move["move"] == "show"] == [{"move": "show"}]
    assert {"move": "show"} not in offered(record(), "a")
    assert {"move": "show"} not in offered(record(draws("a")), "b")


def test_a_loser_is_offered_one_submission():
    won = record(shows("a", SHOW))
    assert (offered(won, "a"), offered(won, "b")) == ([], [{"move": "submit"}])
    won["moves"].append(does("b", "submit", groups=[HANDS["b"]]))
    assert (offered(won, "b"), offered(won, "c")) == ([], [{"move": "submit"}])


def test_the_second_joker_is_hidden_until_it_opens(api):
    table = {"variant": "two_joker", "second_wild_joker": "QD", "players": "ab"}
    rules = {"second_joker_after_turns": 1}
    closed, opened = (
        api.answer(VIEW, record(moves, rules=rules, player="a", **table))
        for moves in ([does("a", "miss")], [does("a", "miss"), does("b", "miss")])
    )
    assert (closed["second_wild_joker"], "QS" in closed["jokers"]) == (None, False)
    assert (opened["second_wild_joker"], "QS" in opened["jokers"]) == ("QD", True)


def test_a_knock_is_offered_whatever_the_deadwood_and_the_defender_sees_its_groups(api):
    assert {"move": "knock"} in offered(gin.record("a pass; b waste"), "b")
    knocked = gin.record("a pass; b pass; a stock; a knock QD")
    assert "table_melds" not in view(knocked, "a")
    melds = api.answer(VIEW, knocked | {"player": "b"})["table_melds"]
    [clubs] = [at for at, meld in enumerate(melds) if "9C" in meld]
    rest = "AH 2H 3H | 7D 8D 9D | KS 6H"
    lay_offs = [{"meld": clubs, "cards": "10C JC"}]
    knocked["moves"].append(does("b", "submit", groups=rest, lay_offs=lay_offs))
    assert view(knocked, "b")["phase"] == "over"


def test_the_holder_of_an_eleventh_card_may_discard_or_knock_but_not_draw():
    sent = without(gin.record("", rules={"gin_opening": "eleventh_card"}), "open_card")
    sent["hands"]["b"] += " 4S"
    assert {move["move"] for move in offered(sent, "b")} == {"discard", "knock", "miss", "leave"}
    assert {"move": "miss"} not in offered(sent, "b")


def test_basic_rummy_offers_a_meld_and_a_lay_off_on_each_meld_whatever_the_hand(api):
    meld = does("a", "meld", cards="7C 8C 9C")
    moves = [draws("a"), meld, does("a", "discard", card="QD"), draws("b")]
    sent = gin.record("") | {"variant": "basic", "moves": moves}
    assert api.answer(VIEW, sent | {"player": "b"})["table_melds"] == [["7C", "8C", "9C"]]
    put_down = [move for move in offered(sent, "b") if move["move"] in PUT_DOWN]
    assert put_down == [{"move": "meld"}, {"move": "lay_off", "meld": 0}]
    assert {"move": "meld"} not in offered(sent | {"rules": {"max_table_melds": 1}}, "b")


@pytest.mark.parametrize(("taken", "to_play"), [("3C", "b"), ("JS", "a")])
def test_a_player_left_with_the_card_just_taken_is_waited_for_only_if_it_fits(taken, to_play):
    spades = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S"
    moves = [draws("a", "waste"), does("a", "meld", cards=spades)]
    sent = gin.record("") | {"variant": "basic", "open_card": taken, "stock": "QD", "moves": moves}
    sent["hands"]["a"] = spades
    kinds = {who: {move["move"] for move in offered(sent, who)} for who in "ab"}
    assert {view(sent, who)["to_play"] for who in "ab"} == {to_play}
    assert kinds.pop(to_play) >= {"draw" if to_play == "b" else "lay_off"}
    assert [*kinds.values()] == [{"leave"}]
    assert view(sent, "b")["phase"] == ("draw" if to_play == "b" else "discard")


@pytest.mark.parametrize(
    ("moves", "viewer", "code", "is_told"),
    [
        ([draws("a"), does("a", "discard", card="QC")], "a", "card_not_held", True),
        ([draws("a"), does("a", "discard", card="QC")], "b", "card_not_held", False),
        ([draws("a", "waste", card="QC")], "a", "wrong_card_drawn", False),
    ],
)
def test_an_illegal_move_is_refused_and_gives_no_card_away(api, moves, viewer, code, is_told):
    sent = record(moves, player=viewer)
    assert api.refusal(VIEW, sent) == (f"#/moves/{len(moves) - 1}", code)
    said = api.post(VIEW, sent).text
    assert ("QC" in said, "4S" in said) == (is_told, False)


@pytest.mark.parametrize("is_seeded", [False, True])
def test_a_guess_at_the_stock_changes_nothing(is_seeded):
    seeded = {"players": ["a", "b"], "first_player": "a", "shuffle": seeds_for("guesses")}
    table = seeded if is_seeded else record()
    unguessed = view(table | {"moves": [draws("a")]}, "a")
    for card in NAMES.values():
        assert view(table | {"moves": [draws("a", card=card)]}, "a") == unguessed


def test_a_players_move_is_made_the_viewers_and_has_only_what_a_player_may_say():
    sent = draws("b", card="QC") | {"at": 5, "meta": {"big": "x"}, "id": "m"}
    seen = view(record(move=sent), "a")
    assert seen == view(record([draws("a")]), "a") | {"accepted_move": draws("a")}


@pytest.mark.parametrize(
    ("move", "viewer", "refusal"),
    [
        ({"move": "void"}, "a", ("#/move/move", "unknown_value")),
        ({"move": "reshuffle"}, "a", ("#/move/move", "unknown_value")),
        ({"move": ["draw"]}, "a", ("#/move/move", "unknown_value")),
        ("draw", "a", ("#/move", "wrong_type")),
        (draws("a"), "b", ("#/move", "out_of_turn")),
    ],
)
def test_a_move_that_is_not_the_players_to_make_is_refused(api, move, viewer, refusal):
    assert api.refusal(VIEW, record(move=move, player=viewer)) == refusal


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_of_a_player_is_accepted_in_a_form_that_replays_alike(variant):
    whole = play(variant, 1, 60, seeds_for(variant)).record
    rebuilt = whole | {"moves": []}
    for move in whole["moves"]:
        is_a_players = "player" in move
        seen = view(rebuilt | {"move": move}, move["player"]) if is_a_players else {}
        rebuilt["moves"].append(seen.get("accepted_move", move))
    settled = [service.call("replay", each)["settlement"] for each in (whole, rebuilt)]
    assert settled[0] == settled[1]


def test_a_record_that_is_nearly_too_long_is_to_be_called_off(monkeypatch):
    monkeypatch.setattr("service.schemas.records.MAX_MOVES", 21)
    assert "needs_void" not in view(record(), "a")
    assert view(record([draws("a")]), "a")["needs_void"]
    assert "needs_void" not in view(record([draws("a"), {"move": "void"}]), "a")


def test_a_records_note_is_in_no_view():
    assert view(record(note="b is a suspect", message="Sorry"), "a") == view(record(), "a")


def test_a_view_needs_a_player_at_the_table_and_a_right_start(api):
    assert api.refusal(VIEW, record()) == ("#/player", "required")
    assert api.refusal(VIEW, record(player="z")) == ("#/player", "unknown_player")
    tossed = record(player="a", first_player="a", toss={"a": "2C", "b": "3C", "c": "4C"})
    assert api.refusal(VIEW, tossed) == ("#/first_player", "wrong_first_player")
    misdealt = record(player="a", shuffle=seeds_for("other cards"))
    assert api.refusal(VIEW, misdealt) == ("#/shuffle", "not_from_seeds")
