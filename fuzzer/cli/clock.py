"""When the command started. Imported before anything slow, so that a budget covers start-up."""

import time

STARTED = time.monotonic()
