"""The part that runs inside the recorded program, under another package name: imports are relative."""
