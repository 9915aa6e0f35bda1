"""Vehicles: adding them, getting in and out, and driving."""

from discord import app_commands

from bot.client import Snapfire
from cogs.interaction.handlers import Cog, handler
from cogs.interaction.options import Number, Text, from_encounter
from cogs.interaction.playing import play
from cogs.interaction.reply import Interaction
from rules.requests.acting import Act
from rules.requests.chases import Chase
from rules.requests.vehicles import AddVehicle, BoardVehicle, Leave
from rules.views import suggest


class VehicleCommands(Cog):
    vehicle = app_commands.Group(name="vehicle", description="Vehicles and who is aboard")

    @vehicle.command(description="Referee: add a vehicle")
    @handler(
        model=from_encounter("A catalogue name or a stat line", suggest.models),
        name="What it is called. Default: the model",
        driver=from_encounter("Who drives it", suggest.combatants),
        speed="Its speed now",
        heading="Which way it faces: east, or 90. Default: toward open ground",
        side=from_encounter("Its side, while it has no driver", suggest.sides),
    )
    async def add(
        self,
        interaction: Interaction,
        model: str,
        name: Text = None,
        driver: Text = None,
        speed: int = 0,
        side: Text = None,
        count: int = 1,
        hidden: bool = False,
        at: Text = None,
        heading: Text = None,
    ) -> None:
        """`/vehicle add`: add `count` vehicles of a catalogue's model or a stat line to the encounter."""
        request = AddVehicle(model=model, name=name, driver=driver, speed=speed, side=side, count=count, hidden=hidden)
        request.at = at
        request.heading = heading
        await play(interaction, request)

    @vehicle.command(description="Get into a vehicle, or change seats")
    @handler(seat=from_encounter("Default: the driver's if it is free, else a passenger's", suggest.seats))
    async def board(self, interaction: Interaction, vehicle: str, seat: Text = None, who: Text = None) -> None:
        """`/vehicle board`: put a combatant in a seat of the vehicle, or move them to another."""
        await play(interaction, BoardVehicle(vehicle=vehicle, seat=seat, who=who))

    @vehicle.command(description="Get out of a vehicle. Jumping from one at speed hurts")
    @handler()
    async def leave(self, interaction: Interaction, who: Text = None, rolled: Text = None) -> None:
        """`/vehicle leave`: get a combatant out of their vehicle, which hurts at speed."""
        await play(interaction, Leave(who=who, rolled=rolled))

    @vehicle.command(description="Referee: put one vehicle on another's tail, on an open map if there is none")
    @handler(
        pursuer=from_encounter("The vehicle behind", suggest.vehicles),
        quarry=from_encounter("The vehicle ahead. Both take its heading", suggest.vehicles),
        gap="Metres between them. Default: their range",
    )
    async def chase(self, interaction: Interaction, pursuer: str, quarry: str, gap: Text = None) -> None:
        """`/vehicle chase`: put the pursuer `gap` behind the quarry, on an open map if the encounter has none."""
        await play(interaction, Chase(pursuer=pursuer, quarry=quarry, gap=gap))

    @app_commands.command(name="vehicle-turn", description="One round of driving")
    @handler(
        vehicle=from_encounter("Default: the one that you drive", suggest.vehicles),
        speed="The new speed",
        turn="Degrees to turn, negative to the left",
        climb="Metres to climb, negative to dive",
        toward=from_encounter("A name, a square or away: picks the speed and the turn", suggest.destinations),
    )
    async def vehicle_turn(
        self,
        interaction: Interaction,
        vehicle: Text = None,
        speed: Number | None = None,
        turn: Number = 0,
        climb: Number = 0,
        situation: Text = None,
        dm: Number = 0,
        who: Text = None,
        rolled: Text = None,
        toward: Text = None,
    ) -> None:
        """`/vehicle-turn`: drive a vehicle for one round, at the given speed, turn and climb, or `toward` something."""
        request = Act(
            command="vehicle-turn",
            vehicle=vehicle,
            speed=speed,
            turn=turn,
            climb=climb,
            situation=situation,
            dm=dm,
            who=who,
            rolled=rolled,
            destination=toward,
        )
        await play(interaction, request)


async def setup(bot: Snapfire) -> None:
    await bot.add_cog(VehicleCommands(bot))
