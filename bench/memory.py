"""Whether a batch's worker grows: `python -m bench.memory [--battles N]`. It does a worker's job on the workload."""

import argparse
import json
import time

from asharena.lab.studies.matchup import Matchup
from bench.battles import workload
from bench.measure import resident_megabytes

READINGS = 10


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.memory", description=__doc__)
    parser.add_argument("--battles", type=int, default=5000)
    each = max(1, parser.parse_args().battles // READINGS)
    job = Matchup(workload(), "skirmish").checked()
    for done in range(each, each * READINGS + 1, each):
        start = time.process_time()
        for seed in range(done - each, done):
            job(seed)
        rate = round(each / (time.process_time() - start), 1)
        print(json.dumps({"battles": done, "megabytes": resident_megabytes(), "a_second": rate}), flush=True)


if __name__ == "__main__":
    main()
