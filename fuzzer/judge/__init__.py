"""Case x toolchain x target x device -> verdict. Every command is a loop around `judge`."""

from fuzzer.judge.bench import Bench, Options, Setup
from fuzzer.judge.judgement import Judgement, Spot, Symptom, Verdict
from fuzzer.judge.run import judge

__all__ = ["Bench", "Judgement", "Options", "Setup", "Spot", "Symptom", "Verdict", "judge"]
