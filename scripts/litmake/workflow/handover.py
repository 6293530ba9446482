"""A rule's command: has the build's `launcher` run one order, and exits as the job did.

With no launcher, as on a cluster's node, it becomes the job itself. It is run as a script and
imports next to nothing, which is its point.
"""

import os
import socket
import sys

ADDRESS = "LITMAKE_LAUNCHER"
"""The environment variable that holds the path of the launcher's socket."""


def main(order_file: str) -> int:
    with socket.socket(socket.AF_UNIX) as launcher:
        if ADDRESS not in os.environ or launcher.connect_ex(os.environ[ADDRESS]):
            # -P keeps the run's folder, which holds other people's files, off the import path.
            os.execl(sys.executable, sys.executable, "-P", "-m", "litmake.workflow.job", order_file)
        try:
            socket.send_fds(launcher, [os.fsencode(order_file)], [1, 2])
            status = launcher.recv(1)
        except (ConnectionError, KeyboardInterrupt):
            return 1
    return status[0] if status else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
