"""The reducer: a problem, and the passes that propose smaller cases to it."""
