"""A state machine that plays whole games, doing whatever the last answer allows."""

from fractions import Fraction

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from solver import VARIANTS
from tests.support.client import GAME, Client

API = Client()


class WholeGame(RuleBasedStateMachine):
    @initialize(
        variant=st.sampled_from(["pool_51", "pool_61", "pool_101", "pool_201", "deals"]),
        seats=st.integers(2, 6),
        fee=st.decimals(0, 10**6, places=2),
        rake=st.decimals(0, 100, places=2),
        rules=st.fixed_dictionaries(
            {"auto_split": st.booleans()},
            optional={
                "split_min_score": st.just(0),
                "split_drop_value": st.just("gross"),
                "split_needs_elimination": st.booleans(),
                "split_keeps_one_fee": st.booleans(),
                "auto_split_score": st.integers(0, 50),
                "rake_rounding": st.just("half_up"),
                "leave_penalty": st.just(120),
                "wrong_show_ends_deal": st.booleans(),
                "deals": st.integers(1, 6),
                "deals_winner": st.just("lowest_points"),
                "deals_tie": st.just("share"),
                "last_deal_doubled": st.booleans(),
            },
        ),
    )
    def sit_down(self, variant, seats, fee, rake, rules):
        if variant == "deals":
            rules.pop("wrong_show_ends_deal", None)
        self.rules = VARIANTS[variant].changed(rules)
        self.game = {
            "variant": variant,
            "rules": rules,
            "entry_fee": str(fee),
            "rake_percent": str(rake),
            "players": list("abcdef"[:seats]),
            "events": [],
        }
        self.entries = seats
        self.answer = API.answer(GAME, self.game)

    def happen(self, **event):
        self.game["events"].append(event)
        self.answer = API.answer(GAME, self.game)

    def players(self, state):
        return [player for player in self.answer["players"] if player["state"] == state]

    def is_on(self):
        return self.answer["status"] not in ("finished", "void")

    def may_rejoin(self):
        return [player for player in self.answer["players"] if player.get("rejoin_score")]

    @precondition(is_on)
    @rule(data=st.data())
    def deal(self, data):
        winner, *losers = data.draw(
            st.permutations([each["id"] for each in self.players("in_play")])
        )
        points = st.sampled_from([20, self.rules.leave_penalty or 40]) | st.integers(
            2, self.rules.max_score
        )
        self.happen(type="deal", winner=winner, points={who: data.draw(points) for who in losers})

    @precondition(lambda self: self.is_on() and self.rules.wrong_show_ends_deal)
    @rule(data=st.data())
    def wrong_show(self, data):
        shower = data.draw(st.sampled_from(self.players("in_play")))["id"]
        self.happen(type="deal", winner=None, points={shower: self.rules.wrong_show})

    @precondition(lambda self: self.is_on() and len(self.game["events"]) % 5 == 4)
    @rule()
    def void(self):
        self.happen(type="void")
        for player, amount in self.answer["payouts"].items():
            paid = 1 + self.game["events"].count({"type": "rejoin", "player": player})
            assert Fraction(amount) == paid * Fraction(self.game["entry_fee"])

    @precondition(may_rejoin)
    @rule(data=st.data())
    def rejoin(self, data):
        player = data.draw(st.sampled_from(self.may_rejoin()))
        self.entries += 1
        self.happen(type="rejoin", player=player["id"])
        scores = {each["id"]: each["score"] for each in self.players("in_play")}
        assert scores[player["id"]] == player["rejoin_score"]

    @precondition(lambda self: self.is_on() and len(self.game["events"]) % 3 == 2)
    @rule(data=st.data())
    def leave(self, data):
        self.happen(type="leave", player=data.draw(st.sampled_from(self.players("in_play")))["id"])

    @precondition(lambda self: self.answer["split"]["allowed"])
    @rule()
    def split(self):
        offered = self.answer["split"]["payouts"]
        self.happen(type="split")
        assert self.answer["payouts"] == offered

    @precondition(lambda self: not self.is_on())
    @rule()
    def nothing_follows_the_end(self):
        longer = self.game | {"events": [*self.game["events"], {"type": "leave", "player": "a"}]}
        assert API.refusal(GAME, longer)[1] == "game_over"

    @invariant()
    def the_fees_are_the_prize_and_the_rake(self):
        fees = self.entries * Fraction(self.game["entry_fee"])
        assert Fraction(self.answer["prize"]) + Fraction(self.answer["rake"]) == fees
        kept_back = fees * Fraction(self.game["rake_percent"]) / 100 - Fraction(self.answer["rake"])
        if self.answer["status"] == "void":
            assert Fraction(self.answer["rake"]) == 0
        elif self.rules.rake_rounding == "half_up":
            assert Fraction(-1, 200) <= kept_back < Fraction(1, 200)
        else:
            assert 0 <= kept_back < Fraction(1, 100)

    @invariant()
    def the_payouts_are_the_prize_and_go_to_those_still_in(self):
        assert (self.answer["payouts"] is None) == self.is_on()
        for payouts in filter(None, [self.answer["payouts"], self.answer["split"].get("payouts")]):
            assert sum(map(Fraction, payouts.values())) == Fraction(self.answer["prize"])
            assert min(map(Fraction, payouts.values())) >= 0
            paid = (
                self.answer["players"]
                if self.answer["status"] == "void"
                else self.players("in_play")
            )
            assert payouts.keys() == {player["id"] for player in paid}

    @invariant()
    def chips_are_conserved_and_nobody_plays_on_past_the_limit(self):
        if self.game["variant"] == "deals":
            chips = [player["chips"] for player in self.answer["players"]]
            assert sum(chips) == 80 * self.answer["deals"] * len(chips)
            assert min(chips) >= 0 or self.rules.leave_penalty or self.rules.last_deal_doubled
        else:
            limit = int(self.game["variant"].removeprefix("pool_"))
            assert all(player["score"] < limit for player in self.players("in_play"))
            assert all(player["score"] >= limit for player in self.players("eliminated"))


TestWholeGame = WholeGame.TestCase
TestWholeGame.settings = settings(
    max_examples=settings.default.max_examples // 2, stateful_step_count=16
)
