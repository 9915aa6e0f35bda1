"""The kinds of action that most games have. Each takes the arguments of `Action`, less those that it fills in."""

from functools import partial

from rules.engine.orders import Action

attack_action = partial(Action, "attack", command="attack", takes_weapon=True, takes_range=True, reveals=True)
check_action = partial(Action, "check", command="check", any_time=True)
reload_action = partial(Action, "reload", command="reload", takes_weapon=True, enables_attack=True)
treatment = partial(Action, command="heal", targets="one")
at_a_foe = partial(Action, targets="one", reveals=True)
for_an_ally = partial(Action, targets="one", helps=True)
in_any_state = partial(Action, any_time=True, while_helpless=True)
