"""Runs each folder's program in several worlds against a recording SDK, and prints what each run sent."""

import json
import random
import runpy
import sys
from types import SimpleNamespace


class Output:
    def __init__(self, value):
        self.value = plain(value)

    def apply(self, function):
        return Output(function(self.value))

    @staticmethod
    def from_input(value):
        return Output(value)

    @staticmethod
    def all(*values):
        return Output(list(values))

    @staticmethod
    def concat(*values):
        return Output("".join(plain(list(values))))


def plain(value):
    if isinstance(value, Output):
        return value.value
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    return [plain(inner) for inner in value] if isinstance(value, list) else value


def outside(world):
    """Code that the evaluator cannot see. What takes a name gives the same answer each time."""
    dice, rounds = random.Random(world), iter(range(40))

    def pick(name, *answers):
        return random.Random(f"{world} {name}").choice(answers)

    def change(value):
        if isinstance(value, dict) and "in" in value:
            value["in"][0].insert(0, "changed")
        elif dice.random() < 0.7:
            value.pop("a", None)
            value["b"] = "changed"

    def fail(name):
        if pick("fail" + name, False, True):
            raise KeyError(name)

    return SimpleNamespace(
        flag=lambda name: pick("flag" + name, False, True),
        text=lambda name: pick("text" + name, "", "x", "a", "other"),
        items=lambda name: list(pick("items" + name, [], ["x"], ["a", "b", "y"])),
        table=lambda name: dict(pick("table" + name, {}, {"a": "x"}, {"b": "y", "z": ""})),
        again=lambda: next(rounds, None) is not None and dice.random() < 0.6,
        call=lambda function: [function() for _ in range(dice.randrange(3))],
        output=lambda: Output("later"),
        change=change,
        fail=fail,
    )


def run(folder, world):
    sent = []

    def resource(_name, api_version, kind, spec):
        sent.append({"kind": kind, "spec": plain(spec)})

    sys.modules.update(
        outside=outside(world),
        pulumi=SimpleNamespace(Output=Output),
        pulumi_kubernetes=SimpleNamespace(apiextensions=SimpleNamespace(CustomResource=resource)),
    )
    for name in ["lib", "lib.parts"]:
        sys.modules.pop(name, None)
    runpy.run_path(folder)
    return sent


worlds, folders = int(sys.argv[1]), sys.argv[2:]
json.dump([[one for world in range(worlds) for one in run(folder, world)] for folder in folders], sys.stdout)
