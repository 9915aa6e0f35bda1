"""Turns a typed slash command into an interaction's data, as Discord's client does."""

from tests.wire.world import MEMBER_PERMISSIONS, World

OPTION_TYPES = {3: (str,), 4: (int,), 5: (bool,), 6: (dict,), 7: (dict,), 10: (int, float), 11: (tuple,)}


def named(nodes: list[dict], name: str) -> dict:
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"{name!r} is not registered; have {[n['name'] for n in nodes]}")


def command_data(world: World, channel: dict, command: str, values: dict, focused: str | None = None) -> dict:
    name, *subcommands = command.split()
    synced = world.commands.get(channel.get("guild_id"), []) + world.commands.get(None, [])
    node = root = named(synced, name)
    data = level = {"id": root["id"], "name": name, "type": 1}
    if "guild_id" in root:
        data["guild_id"] = root["guild_id"]
    for part in subcommands:
        node = named(node.get("options", []), part)
        level["options"] = [{"name": part, "type": node["type"]}]
        level = level["options"][0]
    declared = node.get("options", [])
    missing = [o["name"] for o in declared if (o.get("required") or o["type"] < 3) and o["name"] not in values]
    if missing and not focused:
        raise ValueError(f"/{command} needs {missing}")
    level["options"] = []
    for key, value in values.items():
        option = named(declared, key)
        sent = {"name": key, "type": option["type"], "value": value}
        if key != focused:
            sent["value"] = _option_value(world, option, value, data)
        elif option.get("autocomplete"):
            sent["focused"] = True
        else:
            raise ValueError(f"option {key!r} has no autocomplete")
        level["options"].append(sent)
    return data


def _option_value(world: World, option: dict, value, data: dict):
    """Refuse what Discord's client would refuse; resolve users, channels and files."""
    kind = option["type"]
    ok = type(value) in OPTION_TYPES.get(kind, ())
    if ok and option.get("choices"):
        ok = value in [c["value"] for c in option["choices"]]
    elif ok and kind == 3:
        ok = option.get("min_length", 0) <= len(value) <= option.get("max_length", 6000)
    elif ok and kind in (4, 10):
        ok = option.get("min_value", -(2**53)) <= value <= option.get("max_value", 2**53)
    if not ok:
        raise ValueError(f"option {option['name']!r} cannot take {value!r}")
    if kind not in (6, 7, 11):
        return value
    if kind == 11:
        value = world.store_file(*value)
    entries = {
        6: lambda: {"users": value, "members": {k: v for k, v in world.member(value).items() if k != "user"}},
        7: lambda: {"channels": {**value, "permissions": str(MEMBER_PERMISSIONS)}},
        11: lambda: {"attachments": value},
    }[kind]()
    for section, entry in entries.items():
        data.setdefault("resolved", {}).setdefault(section, {})[value["id"]] = entry
    return value["id"]
