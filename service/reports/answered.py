"""What the templates draw from: an answer, and the request that it answers, both as JSON.

A receipt holds just these two, so whatever an earlier engine signed can be drawn too. Where this
engine has judged the case, it adds how the figures come about, and how near each hand came.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from service.judging import Judgement
from service.language.languages import with_suit_signs
from service.operations import WITH_RECEIPTS
from service.schemas.deals import CHARGES
from service.schemas.hands import VerdictJson, write_verdict
from service.schemas.request_parts import PlayRequest
from service.strict_json import Json
from solver import parse_cards
from solver.audit.audit import AuditResult
from solver.audit.cases import case_of
from solver.audit.deals import judged_hands
from solver.audit.dispute import Dispute, Undisputed
from solver.audit.explanation import (
    explain_amounts,
    explain_price_of_hand,
    in_words,
    judged_deals,
    without_a_ruling,
)
from solver.audit.headline import Brief, brief_of
from solver.audit.sums import WHY_UNKNOWN
from solver.cards import NAMES, in_a_row
from solver.errors import Refusal
from solver.games import game_of
from solver.hand import Hand, Verdict
from solver.matches.events import MatchState
from solver.messages import Message
from solver.play.record import Record, Replay
from solver.review.review import PlayerReview, review
from solver.rules import Rules
from solver.rules.setting import Subject
from solver.table import CUT_FIELDS, value_terms

MOST_MOVES_REVIEWED = 1_000  # Far more than a real deal has. A longer one still gets its report.


class NearMiss(NamedTuple):
    cards_away: int | None
    outs: dict[str, int]


def near_miss(verdict: Verdict) -> NearMiss | None:
    if (found := game_of(verdict.table.rules).near_miss(verdict)) is None:
        return None
    return NearMiss(found.cards_away, {NAMES[card]: n for card, n in (found.outs or {}).items()})


def reviews_of(
    played: object, audit: AuditResult, only: str | None = None
) -> dict[str, PlayerReview]:
    """Return each player's review, if what was played is a record that can have them."""
    if not isinstance(played, Record) or not isinstance(replay := audit.case.judged, Replay):
        return {}
    rules = replay.table.rules
    if not game_of(rules).has_distance or not 0 < len(played.moves) <= MOST_MOVES_REVIEWED:
        return {}
    if not played.shuffle:  # The audit may have taken the stock to be longer than it is listed.
        played = replace(played, stock_size=replay.layout.stock_size)
    players, violation = review(played, rules, only)
    if violation and violation.message.code == "not_from_seeds" and not violation.move:
        return {}  # The hands that are drawn are the record's, and those measured are the seeds'.
    return {player.id: player for player in players}


_NAMES_ITS_RULES = ("variant", "ruleset", "at", "meta")
_SUBJECTS = {
    "validate": Subject.HAND,
    "settle_deal": Subject.DEAL,
    "settle_game": Subject.GAME,
    "replay": Subject.REPLAY,
}

_OF_OPEN_FACTS = {why for why in WHY_UNKNOWN.values() if why.endswith("_not_stated")}


_OF_A_DECLARER = {charge for charge in CHARGES if charge.declared_it}


class Held(NamedTuple):
    player: str | None
    verdict: Mapping[str, object]
    declared_it: bool


class AsLoser(NamedTuple):
    """A lone hand as it counts for a loser, which may not be as it stands for a declarer."""

    hand: VerdictJson
    account: list[str]


class Seeded(NamedTuple):
    """A record that has seeds, and the deal that they fix. In a game it has an event."""

    event: int | None
    record: Json
    dealt: Json


@dataclass(frozen=True)
class Answered:
    operation: str
    request: Json  # In standard spelling.
    answer: Json
    rules: Rules | None = None  # None for a receipt that this engine does not reproduce.
    brief: Brief | None = None
    working: Sequence[str] = ()
    misruled: dict[int, list[Held]] = field(default_factory=dict)  # By event.
    as_loser: AsLoser | None = None
    fairness: Sequence[str] = ()  # What any seeds show.
    records: dict[int, Json] = field(default_factory=dict)  # A game's, each as a request.
    is_for_a_player: bool = False
    near_misses: dict[str | None, NearMiss | None] = field(default_factory=dict)  # By player.
    reviews: dict[str, PlayerReview] = field(default_factory=dict)

    @classmethod
    def of(cls, judgement: Judgement) -> "Answered":
        """The answer is written again, as a page spells its amounts and cards for people."""
        _, request, answer, result, rules = judgement
        operation = WITH_RECEIPTS[judgement.operation.name]
        answer = {**answer, **operation.write(request, result, rules)}
        return cls(operation.name, judgement.as_sent(), answer, rules)

    @classmethod
    def in_full(cls, judgement: Judgement) -> "Answered":
        _, request, _, result, rules = judgement
        case = cls.of(judgement)
        if isinstance(request, Hand):
            as_loser = _as_loser(request, rules)
            return replace(case, as_loser=as_loser, near_misses={None: near_miss(result)})
        audit = result if isinstance(result, AuditResult) else without_a_ruling(request, rules)
        brief = brief_of(audit) if result is audit else None
        misruled = {
            event: [
                Held(p, write_verdict(hand), has) for p, has, hand in judged_hands(deal.results)
            ]
            for event, deal in audit.case.misruled.items()
            if deal
        }
        hands = () if audit.subject is Subject.GAME else audit.case.hands
        return replace(
            case,
            brief=brief,
            working=in_words(
                [*(brief.working if brief else ()), *audit.known(_working(request, audit, rules))]
            ),
            misruled=misruled,
            fairness=in_words(audit.case.fairness),
            records=_records_of(case.played, audit),
            near_misses={each.player: near_miss(each.verdict) for each in hands},
            reviews=reviews_of(request.played if isinstance(request, Dispute) else request, audit),
        )

    @property
    def is_knocked(self) -> bool:
        """Whether a hand is put forward by a knock, as in gin."""
        return self.rules is not None and game_of(self.rules).declares == "knock"

    def value_working(self, verdict: Json) -> str:
        """Return how a hand's value cards add up, such as `6D 7D 8D (100) + 7D (10) = 110`."""
        if not self.rules or not verdict.get("value"):
            return ""
        hand = verdict.get("declared") or verdict["best"]
        names = [card for each in hand["groups"] for card in each["cards"]] + hand.get(
            "deadwood", []
        )
        terms = value_terms(parse_cards(names), parse_cards(verdict["value_cards"]), self.rules)
        added = " + ".join(
            f"{with_suit_signs(in_a_row(cards))} ({value})" for cards, value in terms
        )
        return f"{added} = {verdict['value']}" if terms[1:] else added

    def dealt_to(self, player: str) -> list[str]:
        """Return the hand that any seeds give, and otherwise the one on record."""
        dealt = {each["player"]: each["hand"] for each in self.result["dealt"]}
        hand: list[str] = self.result.get("from_seeds", {}).get("hands", dealt)[player]
        return hand

    def hand_to_check(self, player: str) -> list[str] | None:
        """Return a player's hand as the record lists it, if the record has seeds too."""
        return self.played.get("hands", {}).get(player) if "shuffle" in self.played else None

    @property
    def is_audit(self) -> bool:
        return self.operation not in _SUBJECTS

    @property
    def has_open_facts(self) -> bool:
        """Whether the figures in `result` hold only for one reading of what the audit was told."""
        whys = {each["code"] for each in self.answer.get("unpriced", ())}
        return bool(self.answer.get("missing")) or not whys.isdisjoint(_OF_OPEN_FACTS)

    @property
    def subject(self) -> Subject:
        return Subject(self.answer["subject"]) if self.is_audit else _SUBJECTS[self.operation]

    @property
    def played(self) -> Json:
        """The hand, deal, game or record, as it was sent."""
        played: Json = self.request[self.subject] if self.is_audit else self.request
        return played

    def written_in(self, name: str) -> list[str]:
        """The `note` or the `message`. An audit and its subject may each have one."""
        texts = (each[name] for each in (self.request, self.played) if name in each)
        return list(dict.fromkeys(texts))

    @property
    def may_hold_its_receipt(self) -> bool:
        """A receipt holds the whole request, and anyone can read it."""
        is_all_the_players = self.subject is Subject.HAND and not self.written_in("note")
        return is_all_the_players or not self.is_for_a_player

    def cuts(self, event: int | None = None) -> Json:
        """The cards turned up in the subject or in a game's event: as sent, or by the seeds."""
        sent = self.played if event is None else self.played["events"][event]
        seeded = next((deal.dealt for deal in self.seeded if deal.event == event), {})
        known: Json = seeded | sent.get("replay", sent)
        cuts = CUT_FIELDS[:1] if self._hides_second_joker else CUT_FIELDS
        return {name: known[name] for name in (*cuts, "open_card") if name in known}

    @property
    def _hides_second_joker(self) -> bool:
        """A player may ask for a report while the deal goes on, and that joker is face down."""
        if not self.is_for_a_player or self.subject is not Subject.REPLAY:
            return False
        is_open = any(turn.get("second_joker_open") for turn in self.result["turns"])
        return not is_open and self.result["state"]["to_play"] is not None

    @cached_property
    def seeded(self) -> list[Seeded]:
        """Each deal that came with seeds, as far as the play was followed."""
        if self.subject is not Subject.GAME:
            dealt = self.result.get("from_seeds")
            return [Seeded(None, self.played, dealt)] if dealt else []
        dealt = {row["event"]: row.get("from_seeds") for row in self.result.get("scoreboard", ())}
        stopped_at = (self.answer.get("violation") or {}).get("event")
        return [
            Seeded(index, event["replay"], dealt.get(index) or {})
            for index, event in enumerate(self.played["events"])
            if "shuffle" in event.get("replay", ()) and (index in dealt or index == stopped_at)
        ]

    def may_print_seeds_of(self, record: Json) -> bool:
        """A player gets no seed while a deal that was made from it may be going on."""
        if not self.request.get("reveal_seeds"):
            return False
        if self.subject is Subject.GAME:
            events = self.played["events"]
            place = max(index for index, event in enumerate(events) if event["type"] == "deal")
            last = events[place].get("replay", {})
            is_over = any(row["event"] == place for row in self.result.get("scoreboard", ()))
        else:
            last, is_over = self.played, self.result["state"]["to_play"] is None
        is_in_use = last.get("shuffle", {}).get("server_seed") == record["shuffle"]["server_seed"]
        return is_over or not is_in_use or not self.is_for_a_player

    @property
    def is_only_a_shuffle(self) -> bool:
        """Whether it is a record with seeds, and with no move or ruling."""
        return "shuffle" in self.request and not (self.request["moves"] or "toss" in self.request)

    @property
    def house_rules(self) -> Json:
        return PlayRequest(rules=self.played.get("rules")).overrides

    @property
    def result(self) -> Json:
        """The referee's answer on that. It is empty for a deal that nobody has won."""
        return (self.answer["result"] or {}) if self.is_audit else self.answer

    @property
    def settlement(self) -> Json | None:
        if self.subject is Subject.DEAL:
            return self.result or None
        return self.answer.get("settlement") or self.result.get("settlement")

    @property
    def hands(self) -> list[Held]:
        if self.is_audit:
            return [
                Held(each["player"], each["hand"], each["role"] == "declarer")
                for each in self.answer["hands"]
            ]
        if self.subject is Subject.HAND:
            return [Held(None, self.answer, True)]
        if self.settlement:
            return [
                Held(line["id"], line["hand"], line["basis"] in _OF_A_DECLARER)
                for line in self.settlement["players"]
                if line["hand"]
            ]
        return [Held(each["player"], each["hand"], True) for each in self.answer.get("shows", ())]

    @property
    def hands_in_order(self) -> list[Held]:
        """Those that were ruled wrongly come first."""
        wrong = [each for each in self.answer.get("differences", ()) if each["field"] == "points"]
        players = {each.get("player") for each in wrong}
        return sorted(self.hands, key=lambda held: held.player not in players)


def _records_of(played: Json, audit: AuditResult) -> dict[int, Json]:
    """Each has all its settings, so it needs no variant, and holds for a tie-breaker too."""
    match, usual = audit.case.judged, Rules().settings()
    if not isinstance(match, MatchState):
        return {}
    rules = {row.event: row.replay.table.rules for row in match.scoreboard if row.replay}
    if (breach := audit.case.breach) and breach.move is not None and match.next_deal:
        rules[breach.place] = match.next_deal.rules
    return {
        event: {
            name: sent
            for name, sent in played["events"][event]["replay"].items()
            if name not in _NAMES_ITS_RULES
        }
        | {
            "rules": {
                name: value for name, value in each.settings().items() if value != usual[name]
            }
        }
        for event, each in rules.items()
    }


def _working(request: object, audit: AuditResult, rules: Rules) -> Iterator[Message]:
    case = audit.case
    if isinstance(audit.case.judged, MatchState):
        deals = judged_deals(audit.case.judged, rules)
        yield from (deal for deal in deals if deal.event not in case.misruled)
    if not isinstance(request, Dispute):
        if case.breach or case.correct is None:
            return  # A record that has no settlement has no figures.
        yield from case.explain()
    elif request.hand:
        yield from explain_price_of_hand(request, audit, rules)
    if case.deal:
        yield from explain_amounts(case.deal)


def _as_loser(hand: Hand, rules: Rules) -> AsLoser | None:
    try:
        case = case_of(Undisputed(hand=hand, role="loser"), rules)
    except Refusal:
        return None  # It has a card to discard, as no loser does.
    return AsLoser(write_verdict(case.hands[0].verdict), in_words(case.explain()))
