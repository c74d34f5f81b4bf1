import threading

import httpx
import pytest

from tests.posts.test_pictures import picture
from tests.site import Site, eventually


@pytest.mark.worker
def test_a_backup_taken_under_write_load_restores_and_verifies(site, tmp_path):
    demo, file, posted, done = site.demo("justice-club"), str(tmp_path / "backup.zip"), [], threading.Event()
    site.serve()
    (campaign,), token = demo["campaigns"], demo["users"]["ann"]["token"]
    api = httpx.Client(base_url=f"{site.url}/api/v1/", headers={"Authorization": f"Token {token}"}, timeout=60)
    uploaded = api.post(f"campaigns/{campaign['id']}/pictures/", files={"picture": picture()}).json()["id"]

    def write():
        while not done.is_set() and len(posted) < 5000:
            posted.append(api.post(f"threads/{campaign['thread']}/posts/", json={"text": "Again. [[d6]]"}).json())

    (writer := threading.Thread(target=write)).start()
    try:
        acknowledged = eventually(lambda: posted[2:])[-1]["events"][-1]["seq"]
        site.output("backup", file)
    finally:
        done.set()
        writer.join()
    assert posted[-1]["events"][-1]["seq"] > acknowledged
    assert "File exists" in site.run("backup", file).stderr
    assert "--replace" in site.run("restore", file).stderr

    other = Site(tmp_path / "other")
    try:
        other.output("restore", file)
        other.output("restore", file, "--replace")
        assert int(other.output("verify").split()[1]) > acknowledged
        assert other.demo("justice-club") == demo
        assert list((tmp_path / "other/uploads").glob(f"{uploaded}.*"))
    finally:
        other.close()
