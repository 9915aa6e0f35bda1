"""How a chase stands: who leads, by how much, and whether the pursuer is gaining."""

import math
from collections.abc import Iterator

from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyVehicle
from rules.space.squares import Point, heading_to

ALONGSIDE = 5  # Metres. Two vehicles this near are level with each other.


def chases_seen(scene: AnyScene, viewer: Viewer) -> Iterator[tuple[AnyVehicle, AnyVehicle]]:
    """Yield each vehicle that is chasing another, with that other, if the viewer can see both on the map."""
    shown = {each.id: each for each in scene.vehicles if each.at and scene.space.shows(viewer, each)}
    for pursuer in shown.values():
        if pursuer.chasing in shown:
            yield pursuer, shown[pursuer.chasing]


def standing(scene: AnyScene, pursuer: AnyVehicle, quarry: AnyVehicle) -> str:
    """Say how a chase stands, such as `Chaser is 40 m behind Getaway, gaining`. Both must be on the map.

    The other forms are `Chaser is alongside Getaway`, `Chaser is 60 m ahead of Getaway` and, if they face each other,
    `Chaser is 40 m from Getaway, gaining`.
    """
    assert pursuer.at is not None
    assert quarry.at is not None
    metres = scene.space.between(pursuer, quarry)
    if metres <= ALONGSIDE:
        return f"{pursuer.name} is alongside {quarry.name}"
    gap = scene.show_distance(round(metres))
    quarry_faces_pursuer = _share_toward(quarry, pursuer.at) > 0
    pursuer_faces_quarry = _share_toward(pursuer, quarry.at) > 0
    if quarry_faces_pursuer and not pursuer_faces_quarry:
        return f"{pursuer.name} is {gap} ahead of {quarry.name}"
    where = "from" if quarry_faces_pursuer else "behind"
    return f"{pursuer.name} is {gap} {where} {quarry.name}, {_trend(scene, pursuer, quarry)}"


def _trend(scene: AnyScene, pursuer: AnyVehicle, quarry: AnyVehicle) -> str:
    """Say how a chase's gap changes at present speeds: `gaining`, `falling back`, `keeping pace` or `standing still`.

    A wreck has no speed.
    """
    approach = 0.0
    for vehicle, other in ((pursuer, quarry), (quarry, pursuer)):
        if other.at and not scene.health(vehicle).fallen:
            approach += vehicle.speed * _share_toward(vehicle, other.at)
    if round(approach) == 0:
        return "keeping pace" if pursuer.speed else "standing still"
    return "gaining" if approach > 0 else "falling back"


def _share_toward(vehicle: AnyVehicle, point: Point) -> float:
    """Return how much of a vehicle's travel is toward a point: 1 straight at it, 0 across, and -1 straight away."""
    assert vehicle.at is not None
    return round(math.cos(math.radians(heading_to(vehicle.at, point) - vehicle.heading)), 3)
