"""Places and installs in which Discord behaves otherwise, and input that its own client would never send."""

import asyncio
import json

from tests.wire.play import ROOT, is_refusal, seen, warm_table
from tests.wire.test_errors import settled
from tests.wire.test_faults import begin, tracker
from tests.wire.world import ATTACH_FILES


async def test_a_file_comes_however_slow_the_upload_or_the_sheet_in_its_place():
    async with warm_table() as table:
        await begin(table)
        await table.do("ann /character save name=Mara")
        table.fake.upload_seconds = table.fake.ack_deadline + 0.2
        [file] = (await table.do("ann /character delete name=Mara")).message["attachments"]
        assert "Mara" in json.dumps(json.loads(table.fake.file(file)))
        assert not table.fake.violations

        await table.do("ann /character save name=Mara")
        table.fake.upload_seconds = 0
        table.fake.bot_permissions &= ~ATTACH_FILES
        deleted = await table.do("ann /character delete name=Mara")
        await table.fake.until(lambda: "Deleted Mara" in seen(deleted), 10)
        assert "777777" in seen(deleted)


async def test_a_private_thread_a_voice_chat_and_a_user_install_are_each_told_what_is_true():
    async with warm_table() as table:
        fake = table.fake
        table.channels += [fake.add_thread(table.channels[0], private=True), fake.add_voice_channel(table.guild)]
        await fake.join_guild(table.guild)
        opened = await table.do("referee /encounter open rules=expanse", 1)
        await fake.until(lambda: "mentions @bot" in seen(opened), 10)
        fake.joined.add(table.channels[1]["id"])
        assert seen(await table.do("referee /encounter tracker", 1)) == "The tracker is posted."

        opened = await table.do("referee /encounter open rules=expanse", 2)
        await fake.until(lambda: "has no pins" in seen(opened), 10)

        elsewhere = fake.add_guild()
        table.channels.append(fake.add_channel(elsewhere))
        del fake.guilds[elsewhere["id"]]
        for line in ("odds attack target=Pirate", "roll dice=d6 secret=referee", "help"):
            said = seen(await table.do(f"ann /{line}", 3))
            assert "a server that has Snapfire installed" in said
            assert line == "help" or "/encounter open" not in said
        assert not is_refusal(await table.do("ann /roll dice=d6 secret=self", 3))
        assert not fake.violations


async def test_no_forged_press_or_broken_text_ends_in_an_error():
    lines = (ROOT / "tests/release/commands.txt").read_text(encoding="utf-8").splitlines()
    verbs = [line.removeprefix("press ") for line in lines if line.startswith("press ") and line != "press erase-me"]
    async with warm_table(validate=False, stderr=asyncio.subprocess.DEVNULL) as table:
        fake, referee, channel = table.fake, table.users["referee"], table.channels[0]
        await begin(table)
        await settled(table)
        board = tracker(table)
        _, _, encounter, turn, _ = board["components"][0]["components"][0]["custom_id"].split(":")
        details = ["", "junk", "junk:junk", "attack:junk", "expanse junk", "\ud83d"]
        tails = [f"{encounter}:{turn}:{detail}" for detail in details] + [f"{encounter}:{2**63}:", f"0:{2**63 - 1}:"]
        said = {}
        for verb in sorted(verbs, key=lambda verb: verb in ("next", "undo")):
            for tail in tails:
                values = ["junk"] if "pick" in verb else None
                said[verb, tail] = seen(await fake.forge(referee, board, f"sf:{verb}:{tail}", values))
        for command, options in [
            ("encounter add", {"sheet": "Kit\ud83d 777777"}),
            ("effect add", {"target": "Mara", "name": "\udc00\x00"}),
            ("macro save", {"name": "stab", "dice": "d6 # \ud83d"}),
            ("attack", {"target": "\ud83d"}),
        ]:
            said[command] = seen(await fake.slash(referee, channel, command, **options))
        referee["global_name"] = "Ref\ud83d"
        said["name"] = seen(await table.do("referee /next"))
        failed = [key for key, text in said.items() if "went wrong" in text or "failed to show" in text]
        assert not failed, ascii(failed)
