"""What an audit and its reports say of a deal's seeds, and to whom."""

import json
from copy import deepcopy
from itertools import cycle

import pytest

import service
from service.language.languages import with_suit_signs
from tests.oracles.seeds import DEALT, seeds_for
from tests.support.client import AUDIT, GAME, REPLAY, VERIFY, audit, without
from tests.support.records import does, draws
from tests.support.reports import SIGNER, Page, html_of, said_in

SEEDS = seeds_for("a dispute")
TABLE = {"players": ["a", "b", "c"], "first_player": "a", "shuffle": SEEDS}
CARDS = {name: cards for name, cards in service.call("shuffle", TABLE).items() if name in DEALT}
TOP = CARDS["stock"][0]
MOVES = [draws("a", card=TOP), does("a", "discard", card=TOP), does("b", "drop"), does("c", "drop")]
RECORD = TABLE | CARDS | {"moves": MOVES, "point_value": "1"}
RULING = {"winner": "a", "points": {"b": 10, "c": 10}}

ON_RECORD = "Every card on record is the card that the seeds give."
DECIDED = "these cards were decided before play"
NOT_ALL = "Not every card was the card that the seeds give."


def said(record, **more):
    return " ".join(
        service.call("audit", {"replay": record, "ruling": RULING} | more)["explanation"]
    )


def report(record, player, **more):
    return said_in(html_of({"replay": record, "ruling": RULING, "player": player} | more))


def swapped():
    """The record, with a card of a's changed for one of b's."""
    record = deepcopy(RECORD)
    a, b = record["hands"]["a"], record["hands"]["b"]
    mine, theirs = next(card for card in a if card not in b), next(c for c in b if c not in a)
    a[a.index(mine)], b[b.index(theirs)] = theirs, mine
    return record, mine, theirs


def pool(*records):
    events = [{"type": "deal", "replay": without(each, "point_value")} for each in records]
    return {"variant": "pool_101", "entry_fee": "10", "players": ["a", "b", "c"], "events": events}


def test_a_fair_deal_is_said_to_be_decided_before_play_and_no_more(api):
    answer = audit(api, RULING, replay=RECORD)
    assert (answer["finding"], answer["violation"], answer["warnings"]) == ("upheld", None, [])
    assert answer["explanation"][-3:] == [
        ON_RECORD,
        "The platform's seed matches its commitment. So these cards were decided before play, "
        "provided that the players were shown the commitment before the deal.",
        "This does not show that the cards were kept secret. Whoever knows the seeds knows the "
        "cards.",
    ]
    assert DECIDED in report(RECORD, "b")
    assert SEEDS["commitment"] in report(RECORD, "b")


@pytest.mark.parametrize(
    ("record", "says", "never"),
    [
        (without(RECORD, "shuffle"), "right", "seed"),
        (without(RECORD, *DEALT), "worked out from the seeds", ON_RECORD),
        (RECORD | {"shuffle": without(SEEDS, "commitment")}, "A commitment is missing", DECIDED),
        (
            RECORD | {"shuffle": SEEDS | {"commitment": "0" * 64}},
            "does not match under this scheme, in which it is the SHA-256",
            DECIDED,
        ),
        (
            RECORD | {"shuffle": SEEDS | {"commitment": "0" * 64}},
            "does not match under this scheme, in which it is the SHA-256",
            "illegal",
        ),
        (RECORD | {"moves": [draws("b")]}, "only up to there", "dealt other cards"),
        (RECORD | {"moves": [*MOVES, draws("a")]}, "only up to there", DECIDED),
    ],
)
def test_it_claims_no_more_than_the_record_shows(record, says, never):
    for text in (said(record), report(record, "b")):
        assert says in text
        assert never not in text


@pytest.mark.parametrize("client_seeds", [[], [""], ["7"]])
def test_it_says_when_the_platform_alone_seeded_the_shuffle(client_seeds):
    record = TABLE | {"shuffle": SEEDS | {"client_seeds": client_seeds}, "moves": MOVES[2:]}
    assert ("could have chosen its cards" in said(record)) == (client_seeds != ["7"])


def test_a_card_that_a_player_seems_not_to_hold_may_be_the_platforms_fault():
    lacking = next(card for card in CARDS["stock"] if card not in [*CARDS["hands"]["a"], TOP])
    record = TABLE | {"moves": [draws("a"), does("a", "discard", card=lacking)]}
    assert "only because the platform dealt other cards" in report(record, "a")


def test_a_misdeal_gets_remedies_and_blames_no_move(api):
    record, _, _ = swapped()
    answer = audit(api, RULING, replay=record)
    assert (answer["finding"], answer["owed"]) == ("undecidable", [])
    assert (answer["violation"]["move"], answer["violation"]["code"]) == (0, "not_from_seeds")
    assert answer["remedies"] == [{"player": who, "amount": "10.00"} for who in "bc"]
    staff = said_in(html_of(record, REPLAY))
    assert "fails the check of its seeds" in staff
    assert "illegal" not in staff + said(record) + report(record, "a")


def test_each_player_is_told_of_their_own_wrong_cards_and_no_others():
    record, mine, theirs = swapped()
    sentence = "The hand on record for you has {} where the seeds give {}."
    assert with_suit_signs(sentence.format(theirs, mine)) in report(record, "a")
    assert with_suit_signs(sentence.format(mine, theirs)) in report(record, "b")
    assert [report(record, who).count("The hand on record for") for who in "abc"] == [1, 1, 0]
    assert NOT_ALL in report(record, "c")


def test_a_stacked_draw_is_named_only_to_the_player_who_drew_it():
    stacked = next(card for card in CARDS["stock"] if card != TOP)
    record = RECORD | {"moves": [draws("a", card=stacked)]}
    sentence = f"{stacked} was drawn from the stock, but the seeds put {TOP} on top."
    assert [with_suit_signs(sentence) in report(record, who) for who in "ab"] == [True, False]
    assert NOT_ALL in report(record, "b")


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"open_card": CARDS["wild_joker"]}, "The first open card was {wild_joker}, but the seeds give {open_card}."),
        ({"wild_joker": CARDS["open_card"]}, "The wild joker was {open_card}, but the seeds cut {wild_joker}."),
        ({"wild_joker": "none"}, "The deal had no wild joker, but the seeds cut {wild_joker}."),
        ({"stock": [TOP, CARDS["open_card"]]}, "The stock's 2nd card was {open_card}, but the seeds put {stock[1]} there."),
    ],
)  # fmt: skip
def test_a_wrong_card_in_nobodys_hand_is_named_to_everyone(changes, says):
    assert with_suit_signs(says.format(**CARDS)) in report(RECORD | changes, "c")


def test_a_shoe_with_fewer_jokers_is_found_as_the_house_rule_that_it_is(api):
    cards = service.call("shuffle", TABLE | {"rules": {"printed_jokers_per_deck": 1}})
    record = TABLE | {name: cards[name] for name in CARDS} | {"moves": MOVES[2:]}
    answer = audit(api, RULING, replay=record)
    assert answer["violation"]["code"] == "not_from_seeds"
    assert answer["would_hold_under"] == [{"setting": "printed_jokers_per_deck", "value": 1}]
    hint = "from another shoe (decks: 2; printed jokers in each: 1)"
    assert hint in report(record, "b", ruling={"points": {"b": 20}})
    assert "another shoe" not in said(swapped()[0])


@pytest.mark.parametrize(("turns", "is_found"), [(9, False), (10, True)])
def test_ten_discards_show_another_shoe_though_no_hand_is_listed(api, turns, is_found):
    hands = service.call("shuffle", TABLE | {"rules": {"printed_jokers_per_deck": 1}})["hands"]
    moves = []
    for turn, who in zip(range(turns), cycle("abc")):
        moves += draws(who), does(who, "discard", card=hands[who][turn // 3])
    record = TABLE | {"moves": [*moves, does("b", "leave"), does("c", "leave")]}
    holds = audit(api, {"winner": "a"}, replay=record)["would_hold_under"]
    assert holds == [{"setting": "printed_jokers_per_deck", "value": 1}] * is_found


def test_no_other_shoe_is_suggested_where_it_could_fit_by_chance(api):
    for lacking in set(CARDS["stock"]) - {*CARDS["hands"]["a"], TOP}:
        record = TABLE | {"moves": [draws("a"), does("a", "discard", card=lacking), *MOVES[2:]]}
        assert audit(api, RULING, replay=record)["would_hold_under"] == []


def test_a_wrong_card_in_the_stock_is_named_only_to_whoever_drew_it():
    record = RECORD | {"stock": [CARDS["open_card"]]}
    assert ["The stock's 1st card" in report(record, who) for who in "ab"] == [True, False]


def test_a_wrong_card_further_down_is_named_only_to_whoever_drew_from_that_place():
    turns = [[draws(who), does(who, "discard", card=TOP)] for who in "abc"]
    stock = [TOP, CARDS["open_card"]]
    record = RECORD | {"stock": stock, "moves": [move for turn in turns for move in turn]}
    assert ["The stock's 2nd card" in report(record, who) for who in "abc"] == [False, True, False]


def test_house_rules_are_tried_on_a_seeded_record_as_well_as_other_shoes(api):
    record = RECORD | {"moves": MOVES[2:], "rules": {"drops_out_of_turn": False}}
    holds = audit(api, RULING, replay=record)["would_hold_under"]
    assert holds == [{"setting": "drops_out_of_turn", "value": True}]


@pytest.mark.parametrize("first", "abc")
def test_it_says_when_the_platform_and_not_the_seeds_chose_who_started(first):
    chosen = service.call("shuffle", without(TABLE, "first_player"))["first_player"]
    record = TABLE | {"first_player": first, "moves": MOVES[2:]}
    assert ("platform's choice" in report(record, "b")) == (first != chosen)


def test_a_seed_that_is_used_twice_in_a_game_is_warned_of_to_everyone(api):
    fresh = TABLE | {"shuffle": seeds_for("the next deal"), "moves": MOVES[2:]}
    again = fresh | {"shuffle": SEEDS | {"client_seeds": ["another"]}}
    for second, codes in ((fresh, []), (again, ["seed_reused"])):
        dispute = {"game": pool(RECORD, second), "ruling": {"payouts": {}}}
        for answer in (api.answer(GAME, dispute["game"]), api.answer(AUDIT, dispute)):
            assert [each["code"] for each in answer["warnings"]] == codes
        assert ("one seed for two deals" in html_of(dispute | {"player": "b"})) == bool(codes)


@pytest.mark.parametrize(
    "subject",
    [{"replay": RECORD, "ruling": RULING}, {"game": pool(RECORD), "ruling": {"payouts": {}}}],
)
@pytest.mark.parametrize("language", ["en", "hi", "te", "ta"])
def test_seeds_are_in_no_answer_or_report_unless_the_audit_asks(subject, language):
    def pages(body):
        for reader in ({}, {"player": "b"}):
            yield SIGNER.post(f"{AUDIT}?report=true&language={language}", body | reader).text

    asked = subject | {"reveal_seeds": True}
    for text in (*pages(subject), json.dumps(SIGNER.answer(AUDIT, asked), ensure_ascii=False)):
        assert not any(secret in text for secret in ("secret, a dispute", "lucky 7"))
    for html in pages(asked):
        assert all(seed in Page(html).text for seed in (SEEDS["server_seed"], "lucky 7", "नमस्ते"))


GOING_ON = RECORD | {"moves": MOVES[:2]}
STOPPED = RECORD | {"moves": [draws("b")]}


@pytest.mark.parametrize(
    "subject",
    [
        {"replay": GOING_ON, "ruling": RULING},
        {"replay": STOPPED, "ruling": RULING},
        {"game": pool(STOPPED), "ruling": {"payouts": {}}},
        {"game": pool(RECORD, STOPPED), "ruling": {"payouts": {}}},
    ],
    ids=["a record", "an illegal move", "a game", "a seed that is used again"],
)
def test_a_player_gets_no_seed_while_its_deal_goes_on(subject):
    asked = subject | {"reveal_seeds": True}
    assert SEEDS["server_seed"] in Page(html_of(asked)).text
    assert SEEDS["server_seed"] not in Page(html_of(asked | {"player": "b"})).text


def test_a_report_with_seeds_has_the_seat_and_keeps_a_players_seed_as_text():
    record = TABLE | {"shuffle": SEEDS | {"client_seeds": ["<script>\u202e"]}, "moves": MOVES[2:]}
    html = html_of({"replay": record, "ruling": RULING, "player": "b", "reveal_seeds": True})
    assert "script" not in Page(html).tags
    assert "<script>\\u202e Your seat 2 of 3" in said_in(html)
    assert "printed jokers in a deck: 2" in said_in(html)


@pytest.mark.parametrize("revealed", [False, True])
def test_a_players_report_is_checked_against_any_receipt_of_the_case(revealed):
    case = {"replay": RECORD, "ruling": RULING}
    receipt = SIGNER.answer(f"{AUDIT}?receipt=true", case | {"reveal_seeds": not revealed})[
        "receipt"
    ]
    html = html_of(case | {"player": "b", "reveal_seeds": revealed})
    for page, differs in ((html, False), (html.replace(SEEDS["commitment"], "0" * 64), True)):
        found = SIGNER.answer(VERIFY, {"receipt": receipt, "report": page})
        assert (found["reproduced"], found["text_differs"]) == (True, differs)


def test_a_report_from_seeds_alone_has_the_wild_joker_and_only_the_readers_hand():
    html = html_of({"replay": without(RECORD, *DEALT), "ruling": RULING, "player": "b"})
    assert f"Wild joker: {CARDS['wild_joker'][:-1]}" in said_in(html)
    assert html.count("data-card=") == 13
    assert "top first" not in html


def test_a_game_says_which_of_its_deals_were_not_checked(api):
    def said_of(*records):
        return " ".join(audit(api, {"payouts": {}}, game=pool(*records))["explanation"])

    assert DECIDED in said_of(RECORD, RECORD)
    assert "not checked" not in said_of(RECORD, RECORD)
    assert "The shuffle of 1 deal was not checked" in said_of(without(RECORD, "shuffle"), RECORD)
    uncommitted = RECORD | {"shuffle": without(SEEDS, "commitment")}
    assert DECIDED not in said_of(uncommitted, RECORD)
    overrun = RECORD | {"moves": [*MOVES, draws("a")]}
    assert "A commitment is missing" in said_of(overrun, uncommitted)


def test_a_misdeal_in_a_game_calls_it_off_there(api):
    record, mine, theirs = swapped()
    dispute = {"game": pool(RECORD, record, RECORD), "ruling": {"payouts": {"a": "30"}}}
    answer = api.answer(AUDIT, dispute)
    assert without(answer["violation"], "detail") == {
        "event": 1,
        "move": 0,
        "code": "not_from_seeds",
    }
    assert answer["remedies"] == [{"player": who, "amount": "10.00"} for who in "bc"]
    for player, is_told in (("b", True), ("c", False)):
        text = said_in(html_of(dispute | {"player": player}))
        assert (with_suit_signs(f"has {mine} where the seeds give {theirs}") in text) == is_told
        assert (NOT_ALL in text, DECIDED in text, text.count("Commitment")) == (True, False, 2)
        assert "fails at the game's 2nd event" in text


def test_the_refund_list_says_what_a_remedy_is_for(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"replay": swapped()[0], "ruling": RULING}))
    cli("audit", tmp_path / "in.jsonl", "--workers", 1, "--refunds", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().count("where the seeds give") == 2


@pytest.mark.parametrize("is_seeded", [True, False])
@pytest.mark.parametrize(
    ("moves", "is_named"),
    [
        ([], False),
        ([does("a", "miss"), does("b", "drop")], False),
        ([does("a", "miss"), does("b", "miss"), does("c", "miss")], True),
        ([does("a", "drop"), does("b", "drop")], True),
    ],
)
def test_a_players_report_keeps_a_closed_joker_back_while_play_goes_on(is_seeded, moves, is_named):
    table = TABLE | {"variant": "two_joker", "rules": {"second_joker_after_turns": 1}}
    cards = {name: each for name, each in service.call("shuffle", table).items() if name in DEALT}
    record = (table if is_seeded else without(table, "shuffle") | cards) | {"moves": moves}
    assert "Wild joker" in report(record, "c")
    assert ("Second joker:" in report(record, "c")) == is_named
    assert "Second joker:" in report(record, None)
