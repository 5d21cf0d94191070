"""A gin match: hand points add up to a target, and then the bonuses are counted."""

from collections.abc import Iterator, Mapping

from solver.matches.events import Position, Standing, State, Status
from solver.matches.match import MatchInProgress, impossible_points
from solver.messages import N_, Listed, Message, Plural, Points, Whom

_DOUBLED: dict[str, tuple[str, ...]] = {
    "none": (),
    "doubles_points": ("points",),
    "doubles_bonus": ("bonus",),
    "doubles_points_and_bonus": ("points", "bonus"),
    "doubles_total": ("points", "bonus", "boxes"),
}


class GinMatch(MatchInProgress):
    """A match of gin, played until one player's points reach `target_score`."""

    needs_entry_fee = False

    def begin(self) -> None:
        self.hands_won = dict.fromkeys(self.states, 0)

    @property
    def may_have_no_winner(self) -> bool:
        return True

    def check_points(self, winner: str | None, points: Mapping[str, int]) -> None:
        rules = self.rules
        bonus = max(rules.gin_bonus, rules.undercut_bonus, rules.big_gin_bonus or 0)
        most = (rules.hand_size * max(10, rules.ace_points) + bonus) * (
            2 if rules.spade_doubles else 1
        )
        for player, lost in points.items():
            if lost and not winner:
                template = N_("This deal cannot cost {lost}: nobody won it.")
                raise impossible_points(player, template, lost=lost)
            if lost > most:
                template = N_("This deal cannot cost {lost}: a hand costs {most} at most.")
                raise impossible_points(player, template, lost=lost, most=most)

    def add_deal(self, winner: str | None, points: Mapping[str, int]) -> None:
        if winner is not None:
            self.totals[winner] += sum(points.values())
            self.hands_won[winner] += 1

    def after_event(self) -> None:
        if max(self.totals.values()) >= self.rules.target_score:
            self.states[min(self.totals, key=self.totals.__getitem__)] = State.ELIMINATED

    def finish(self, payouts: Mapping[str, int]) -> None:
        super().finish(payouts)
        [self.winner] = payouts

    def standing(self, player: str) -> Standing:
        score, won = self.totals[player], self.hands_won[player]
        final = self._with_bonuses(player)[0] if self.status is Status.FINISHED else None
        position = Position(score, hands_won=won, final=final)
        return Standing(player, self.states[player], position, score, hands_won=won, final=final)

    def explain_scores(self) -> Iterator[Message]:
        for player in self.states:
            if self.status is Status.FINISHED and self.hands_won[player]:
                final, terms = self._with_bonuses(player)
                template = N_("With the bonuses, {whom} has {terms}: {final} in all.")
                yield Message(template, whom=Whom(player), terms=Listed(terms), final=final)

    def _with_bonuses(self, player: str) -> tuple[int, list[object]]:
        """Return the player's final score, and its terms in words."""
        rules, points, won = self.rules, self.totals[player], self.hands_won[player]
        has_won = points >= rules.target_score
        parts: dict[str, tuple[int, object]] = {"points": (points, Points(points))}
        if has_won and (bonus := rules.game_bonus):
            parts["bonus"] = bonus, Message("a game bonus of {bonus}", bonus=bonus)
        if box := rules.box_bonus:
            boxes = Plural(
                "{bonus} for {n} hand won", "{bonus} for each of {n} hands won", won, bonus=box
            )
            parts["boxes"] = won * box, boxes
        is_shutout = has_won and won == sum(self.hands_won.values())
        final, terms = 0, []
        for name, (score, term) in parts.items():
            if is_shutout and name in _DOUBLED[rules.shutout]:
                score, term = 2 * score, Message("{sum} counted twice for a shutout", sum=term)
            final += score
            terms.append(term)
        return final, terms
