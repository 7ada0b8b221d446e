"""With this folder on PYTHONPATH, Python's clock starts at FIXTURE_TIME and runs on from there."""

import os
from datetime import datetime

import time_machine

time_machine.travel(datetime.fromisoformat(os.environ["FIXTURE_TIME"]).timestamp()).start()
