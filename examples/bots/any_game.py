"""A bot for any game, in JSON Lines. It answers at random, and needs only Python."""

import json
import random
import sys
from typing import Any


def values(pick: dict[str, Any]) -> list[Any]:
    """What the game suggests, or else as few as it allows."""
    if pick["suggested"]:
        return list(pick["suggested"])
    if pick["number"]:
        return [pick["number"]["low"]]
    choices = [choice["value"] for choice in pick["choices"] for _ in range(choice["copies"])]
    return random.sample(choices, pick["min"])


hello = json.loads(input())
if hello["version"] != 1:
    sys.exit("This bot speaks only version 1.")

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "update":
        option = random.choice(message["prompt"]["options"])
        picks = {pick["field"]: values(pick) for pick in option["picks"]}
        print(json.dumps({"option": option["id"], "picks": picks}), flush=True)
