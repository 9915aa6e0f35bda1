"""Release 1's tactic, on today's rules, as the opponent of the benchmark `forecast`.

It attacks a random standing foe with the weapon in hand, aiming if there is time. One who cannot will halve the range,
reload or change weapon.
"""

from contextlib import suppress
from dataclasses import replace

from rules.engine.orders import Order, Target
from rules.engine.plans import try_plan
from rules.engine.ruleset import AIMING, PLAINLY

FOES_TRIED, NEAR, MOST_ACTIONS = 3, 2, 50


class TurnIsSpent(Exception):
    pass


class OldTactic:
    def __init__(self, play, rng):
        self.play, self.rng = play, rng
        self.manners = (AIMING, PLAINLY) if play.rules.actions_of("aim") else (PLAINLY,)
        self.remedies = [action for action in play.rules.actions if action.enables_attack]
        self.favourite, self.closed_in = {}, {}

    def plans(self, who):
        play = self.play
        with suppress(TurnIsSpent):
            for _ in range(MOST_ACTIONS):
                foes = [foe for foe in play.combatants if foe.side != who.side and play.stands(foe)]
                if not (play.is_able(who) and (planned := self.choose(who, foes))):
                    return
                yield planned

    def choose(self, who, foes):
        play = self.play
        favourite = self.favourite.setdefault(who.id, play.default_weapon(who))
        for foe in self.rng.sample(foes, min(len(foes), FOES_TRIED)):
            for weapon in dict.fromkeys([favourite, *play.rules.combat.weapons(play, who)]):
                attacks = [
                    Order(play.rules.attack, who, play.caller, [Target(foe)], each, weapon=weapon)
                    for each in self.manners
                ]
                if planned := self.first_allowed(attacks):
                    return planned
                if play.space.between(who, foe) > NEAR and try_plan(play, replace(attacks[-1], range=NEAR)):
                    self.close_in(who, foes)
                    return None
                if planned := self.first_allowed(
                    Order(each, who, play.caller, weapon=weapon) for each in self.remedies
                ):
                    return planned
        return None

    def first_allowed(self, orders):
        spent = False
        for order in orders:
            if (planned := try_plan(self.play, order)) and not planned.breaches:
                return planned
            spent |= planned is not None and not order.situation
        if spent:
            raise TurnIsSpent
        return None

    def close_in(self, who, foes):
        play = self.play
        if self.closed_in.get(who.id) != play.fight.round:
            self.closed_in[who.id] = play.fight.round
            for foe in foes:
                play.space.set_range(who, foe, play.space.between(who, foe) / 2)
