"""Runs a command, discards its output, and prints the CPU time and memory that it took."""

import json
import resource
import subprocess
import sys

subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps({"cpuSeconds": used.ru_utime + used.ru_stime, "peakBytes": used.ru_maxrss * unit}))
