"""Keeps `longbox serve`'s processes running. It is a script of its own, so that it does not hold Django in memory."""

import json
import signal
import subprocess
import sys
import threading


def supervise(modules: dict[str, list[str]]) -> None:
    """Run each until a signal comes. The worker and beat are restarted if they die; the web server's end is ours."""

    def start(name: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([sys.executable, "-m", *modules[name]], stdin=subprocess.DEVNULL)

    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    running = {name: start(name) for name in modules}
    try:
        while not stopping.wait(2):
            for name, process in running.items():
                if process.poll() is None:
                    continue
                if name == "web":
                    sys.exit(f"The web server stopped with status {process.returncode}.")
                running[name] = start(name)
    finally:
        for process in running.values():
            process.terminate()
        for process in running.values():
            try:
                process.wait(8)
            except subprocess.TimeoutExpired:
                process.kill()


if __name__ == "__main__":
    supervise(json.loads(sys.argv[1]))
