import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

import kit
from kit.cli import main
from kit.server import network


@pytest.mark.parametrize(
    ("flag", "said"), [("--version", f"playkit {kit.__version__}"), ("--help", "serve the dashboards")]
)
def test_help_and_version(flag, said, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert said in capsys.readouterr().out


def test_a_busy_port_is_one_sentence_when_asked_for_and_skipped_when_not(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [sys.executable, "-m", "kit", "serve", "--no-browser", "--port", str(port)]
        ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
        assert (ended.returncode, ended.stderr) == (1, f"playkit: Port {port} is in use: choose another with --port.\n")
        with network.listen([port, 0], lan=False) as free:
            assert free.getsockname()[0] == "127.0.0.1"


def test_a_data_folder_that_cannot_be_made_is_one_sentence(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["serve", "--data", str(tmp_path / "file" / "tables")]) == 1
    assert "Tables cannot be kept in" in capsys.readouterr().err


def test_phones_are_given_the_real_networks_address(monkeypatch):
    links = {
        "lo": "127.0.0.1",
        "docker0": "192.168.0.1",
        "eth0": "192.168.1.2",
        "en5": "169.254.1.1",
        "wlan0": "10.1.2.3",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in links.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in links})
    monkeypatch.setattr(network, "routed_address", lambda: None)
    assert network.lan_address() == "10.1.2.3"
    links["Ethernet 2"] = "192.168.56.1"  # A virtual adapter, by an ordinary name.
    addresses["Ethernet 2"] = [SimpleNamespace(family=socket.AF_INET, address="192.168.56.1")]
    monkeypatch.setattr(network, "routed_address", lambda: "10.1.2.3")
    assert network.lan_address() == "10.1.2.3"
    monkeypatch.setenv("PLAYKIT_ADDRESS", "laptop.local")
    assert network.lan_address() == "laptop.local"


def test_notebooks_are_copied_out_and_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "play-tqb.ipynb").write_text("mine")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert (tmp_path / "play-tqb.ipynb").read_text() == "mine"
    assert "Kept your" in capsys.readouterr().out
    assert (tmp_path / "lesson-tqb.ipynb").is_file()
    assert (tmp_path / "dashboards" / "home.ipynb").is_file()
