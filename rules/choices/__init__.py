"""What a combatant can do now, listed lazily as data, and what each choice is worth to one viewer.

The menus, the blue button, the tactic, the suggestions and the odds all read this list, so they cannot disagree.
Nothing here rolls a die or changes anything.
"""
