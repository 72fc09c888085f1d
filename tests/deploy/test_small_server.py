"""The service unit and the TLS proxy of docs/operations.md."""

import re
import shutil
import socket
import subprocess
import time
from datetime import datetime

from tests.support.certificates import self_sign
from tests.support.platform import ROOT, STACKPROOF, Caller, LocalPlatform, free_port, wait_until
from tests.support.programs import missing, need
from tests.support.runs import dropping

UNIT = (ROOT / "deploy/stackproof.service").read_text()
PROXY = (ROOT / "deploy/tls-proxy.conf").read_text()


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    program = shutil.which("systemd-analyze") or missing("systemd-analyze is not installed")
    unit = tmp_path / "stackproof.service"
    unit.write_text(UNIT.replace("/opt/stackproof/bin/stackproof", STACKPROOF))
    checked = subprocess.run([program, "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, "stackproof" in checked.stderr) == (0, False), checked.stderr


def test_the_units_command_serves_players_through_the_proxy(tmp_path):
    arguments = re.search(r"ExecStart=\S+ up --data \S+ --port 8000 (.*)", UNIT)[1].split()
    settings = dict(re.findall(r"Environment=(\w+)=(\S+)", UNIT))
    port = free_port()
    self_sign(tmp_path)
    with LocalPlatform(tmp_path, *arguments, **settings) as up:
        site = PROXY.replace(":8000", f":{up.port}").replace("443", f"127.0.0.1:{port}")
        site = re.sub(r"/etc/\S+fullchain.pem", "crt", re.sub(r"/etc/\S+privkey.pem", "key", site))
        kinds = "client_body", "proxy", "fastcgi", "scgi", "uwsgi"
        folders = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "user root; daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {folders}\n{site}}}"
        )
        command = [need("nginx"), "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
                player = Caller(f"https://127.0.0.1:{port}", up.sign_up().token)
                sent_at = time.time()
                backdated = {"X-Received-At": f"{sent_at - 30:.3f}"}
                record = player.post(
                    "/runs?wait=30", json=dropping(2), headers=backdated, verify=f"{tmp_path}/crt"
                ).json()
            finally:
                nginx.terminate()
        wait_until(lambda: list(up.data.glob("backups/scheduled-*")))
    assert record["status"] == "verified"
    assert datetime.fromisoformat(record["received_at"]).timestamp() > sent_at - 1
