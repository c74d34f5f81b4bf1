"""The resident memory of `longbox serve` with the demo, after every campaign has been read. Linux only."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

LONGBOX = [sys.executable, "manage.py"]


def resident(pid: str) -> float:
    """In MB, with its descendants. Pages that they share are counted once for each."""
    children = [
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    ]
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(
        map(resident, children)
    )


del os.environ["LONGBOX_URL"]
demo = json.loads(subprocess.check_output([*LONGBOX, "demo", "--json"]))
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
with subprocess.Popen([*LONGBOX, "serve", "--port", str(port)], stdout=subprocess.DEVNULL) as serving:
    try:
        web = httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=httpx.HTTPTransport(retries=8))
        for _ in range(60):
            if web.get("/healthz?worker").is_success:
                break
            time.sleep(1)
        form = {"login": "narrator", "password": demo["users"]["narrator"]["password"]}
        web.post(
            "/accounts/login/", data=form | {"csrfmiddlewaretoken": web.get("/accounts/login/").cookies["csrftoken"]}
        )
        for campaign in demo["campaigns"]:
            for path in (f"/threads/{campaign['thread']}/?more=1", f"/campaigns/{campaign['id']}/desk/"):
                web.get(path).raise_for_status()
        print(json.dumps({"serve": resident(str(serving.pid))}))
    finally:
        serving.terminate()
