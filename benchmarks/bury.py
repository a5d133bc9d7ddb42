"""Bury a `RUN-INPUTS` case in unrelated live instructions, as text, so that any reducer can take it."""

import re
from random import Random

NOISE_WORDS = 8
FIRST_WORD = 8
"""The case's own inputs and results lie below this."""


def bury(text: str, seed: int, instructions: int = 200, entangle: bool = False) -> str:
    """The noise reads and writes words of its own, and is spread between the case's instructions. With
    `entangle`, the case's stored values are also added to it in a chain, so that slicing is not enough."""
    rng = Random(seed)
    head, body, tail = re.fullmatch(r"(.*?define [^\n]*\n)(.*?)(  ret void.*)", text, re.DOTALL).groups()
    words = re.search(r"RUN-INPUTS: (.*)", head)[1].split(", ")
    words += ["0"] * (FIRST_WORD - len(words)) + [str(rng.randrange(1, 1000)) for _ in range(NOISE_WORDS)]
    head = re.sub(r"RUN-INPUTS: .*", f"RUN-INPUTS: {', '.join(words)}", head)

    noise, values = [], []
    for word in range(NOISE_WORDS):
        noise.append(f"%n.at{word} = getelementptr i32, ptr addrspace(1) %in, i32 {FIRST_WORD + word}")
        noise.append(f"%n.in{word} = load i32, ptr addrspace(1) %n.at{word}")
        values.append(f"%n.in{word}")
    while len(noise) < instructions:
        slot, name = rng.randrange(NOISE_WORDS), f"%n.{len(noise)}"
        other = rng.choice([*values[:slot], *values[slot + 1 :], str(rng.randrange(3, 99) | 1)])
        if rng.random() < 0.15:
            noise.append(f"{name}.f = uitofp i32 {values[slot]} to float")
            noise.append(f"{name}.m = fmul float {name}.f, {rng.choice(['0.75', '3.0'])}")
            noise.append(f"{name} = bitcast float {name}.m to i32")
        else:
            noise.append(f"{name} = {rng.choice(['add', 'sub', 'mul'])} i32 {values[slot]}, {other}")
        values[slot] = name
    stores = []
    for word, value in enumerate(values):
        stores.append(f"%n.to{word} = getelementptr i32, ptr addrspace(1) %out, i32 {FIRST_WORD + word}")
        stores.append(f"store i32 {value}, ptr addrspace(1) %n.to{word}")

    own = [line.strip() for line in body.splitlines()]
    computing = [line for line in own if not line.startswith("store")]
    turns = rng.sample([computing] * len(computing) + [noise] * len(noise), len(computing) + len(noise))
    lines = [source.pop(0) for source in turns]
    for number, store in enumerate(line for line in own if line.startswith("store")):
        value = result = re.match(r"store i32 (\S+),", store)[1]
        for link in range(3 * NOISE_WORDS * entangle):
            lines.append(f"%chain{number}.{link} = add i32 {result}, {values[link % NOISE_WORDS]}")
            result = f"%chain{number}.{link}"
        lines.append(store.replace(value, result, 1))
    return head + "".join(f"  {line}\n" for line in lines + stores) + tail
