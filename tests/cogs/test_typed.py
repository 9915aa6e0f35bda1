"""Typed text on its way in: suggestions' labels, and the limits."""

from cogs.draw.text import size
from cogs.interaction.typed import label_of, read_option


async def test_a_label_sent_in_place_of_its_value_drops_nobody(fight):
    offered = await fight.users["referee"].autocomplete(fight.channel, "damage", "target", "Pir")
    label = offered[0]["name"]
    assert label == "Pirate ⟨foes · unhurt⟩"
    for typed in (f"{label}, Mara", f"{label[:-1]}, Mara", f"{label[:-9]}, Mara"):
        said = await fight.do("referee /effect add name=smoky", target=typed)
        assert "Pirate" in said
        assert "Mara" in said
        await fight.do("referee /undo")
    await fight.refuse("referee /attack", "part of a suggestion's hint", target=f"{label[:-1]} at 4")
    assert await fight.suggestions("referee /damage", "target", f"{label[:-1]}, Ma") == ["Pirate, Mara"]


def test_every_label_fits_and_reads_as_its_value():
    for value in ("Mara", "Mara, Pirate 1-4", "😀" * 43, "x" * 100):
        for hint in ("", "a, b", "⟨odd⟩, name", "😀, " * 80):
            assert size(label := label_of(value, hint)) <= 100
            assert read_option("target", label) == value


async def test_long_text_is_refused_by_its_normal_form_and_a_stat_line_has_more_room(fight):
    await fight.refuse("referee /check who=everyone", "skill takes at most 1,000", skill="(" * 6000)
    await fight.refuse("bo /join", "at most 4,000 characters, and signs", sheet="Bob, " + "⅒" * 1500)
    assert await fight.suggestions("referee /check", "skill", "(" * 6000) == []
    await fight.do("referee /encounter add", sheet="Kit 777777" + ", Gun Combat-1".ljust(40) * 90)


async def test_a_name_that_shows_nothing_is_refused(fight):
    for blank in ("\u3164", "\uffa0 \u115f", "\u2800", "\ufe0f"):
        await fight.refuse("referee /encounter add", "blank", sheet=f"{blank}, Gun Combat-1")
    await fight.refuse("ann /macro save dice=d6", "begins with a letter", name="\u3164")
    await fight.do("referee /encounter add", sheet="한솔 777777")
