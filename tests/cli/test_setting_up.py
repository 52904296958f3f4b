"""Which build of llama.cpp is tried, which models are found, and `doctor --try`."""

import os
import zipfile
from pathlib import Path

import pytest

from desktop_agent import NotReady, Stopped
from desktop_agent.models import already_owned
from desktop_agent.models.local import builds, gpu
from tests.support.desk import events, until
from tests.support.providers import Provider


@pytest.mark.parametrize(
    ("cuda", "capability", "wheels"),
    [("13.1", "9.0", ["cu130", "cu125"]), ("13.2", "6.1", ["cu125", "cu118"]), ("11.4", "7.5", [])],
)
def test_the_builds_for_a_card_go_by_its_driver_and_its_age(
    tmp_path, monkeypatch, cuda, capability, wheels
):
    answers = f'*name*) echo Card;; *cap*) echo {capability};; *) echo "| CUDA Version: {cuda} |";;'
    (tmp_path / "nvidia-smi").write_text(f'#!/bin/sh\ncase "$1" in {answers} esac\n')
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert gpu.detect().wheels == wheels


@pytest.mark.parametrize(
    ("broken", "tried"),
    [
        ([], ["metal"]),
        (["metal"], ["metal", "compiled"]),
        (["metal", "compiled"], ["metal", "compiled", "cpu"]),
    ],
)
def test_a_build_that_does_not_load_gives_way_to_the_next(monkeypatch, broken, tried):
    def python(_, *arguments, **__):
        if "wheel" in arguments:
            index = next((word for word in arguments if "/whl/" in word), "/compiled")
            made.append(index.rpartition("/")[2])
            zipfile.ZipFile(f"{arguments[arguments.index('--wheel-dir') + 1]}/a.whl", "w").close()
        installed.extend(made[-1:] if "--force-reinstall" in arguments else [])
        return "It crashed." if arguments[0] == "-c" and made[-1] in broken else ""

    made, installed = [], []
    monkeypatch.setattr(gpu, "detect", lambda: gpu.Gpu("Metal", "Apple silicon"))
    monkeypatch.setattr(builds, "_failure_of", python)
    monkeypatch.setattr(builds, "files", lambda _: [])
    builds.install(print)
    assert (made, installed) == (tried, tried[-1:])
    broken = ["metal", "compiled", "cpu"]
    with pytest.raises(NotReady, match="It crashed"):
        builds.install(print)
    assert installed == tried[-1:]


def test_the_copies_of_a_library_become_one_file(tmp_path, monkeypatch):
    contents = {"a.so": b"a" * 200_000, "a.so.1": b"a" * 200_000, "b.so": b"b" * 200_000}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (about := tmp_path / "llama_cpp_python-1.dist-info").mkdir()
    record = (f"{name},sha256={content[0]},{len(content)}\n" for name, content in contents.items())
    (about / "RECORD").write_text("".join(record))
    monkeypatch.syspath_prepend(tmp_path)
    builds._link_copies()
    assert {name: (tmp_path / name).read_bytes() for name in contents} == contents
    assert (tmp_path / "a.so").samefile(tmp_path / "a.so.1")


def test_a_stop_ends_the_compiler(tmp_path):
    def stop_once_it_runs():
        if pid.exists() and pid.read_text():
            raise Stopped("Stopped.")

    pid = tmp_path / "pid"
    script = f"import subprocess; subprocess.run(['sh', '-c', 'echo $$ >{pid}; exec sleep 99'])"
    with pytest.raises(Stopped):
        builds._failure_of(stop_once_it_runs, "-c", script)
    until(lambda: not Path(f"/proc/{pid.read_text().strip()}/cwd").exists())


def test_a_key_an_ollama_and_a_file_are_found(tmp_path, monkeypatch):
    server = Provider()
    sizes = {"qwen3:8b": 5e9, "nomic-embed": 1e9, "tiny": 1e8}
    server.descriptions["/api/tags"] = {
        "models": [{"name": n, "size": s} for n, s in sizes.items()]
    }
    (folder := tmp_path / ".lmstudio/models/maker").mkdir(parents=True)
    for name in ("big.gguf", "mmproj-big.gguf"):
        (folder / name).touch()
        os.truncate(folder / name, 2_000_000_000)
    given = {"HOME": str(tmp_path), "OLLAMA_HOST": server.url("ollama"), "OPENAI_API_KEY": "sk-x"}
    for name, value in (given | {"OPENAI_BASE_URL": server.url()}).items():
        monkeypatch.setenv(name, value)
    found = [offer.spec for offer in already_owned.offers()]
    server.close()
    assert found == ["openai:", "ollama:qwen3:8b", str(folder / "big.gguf")]


def test_doctor_tries_the_desktop_and_tells_nothing_of_its_windows(desk):
    desk.start("mousepad", desk.write("Private plans.txt"), title="Mousepad")
    desk.do('launch "chromium"')
    done = desk.cli("doctor", "--try", "--json")
    checks = {check["check"]: check["ok"] for check in events(done)}
    assert checks == dict.fromkeys(["system", "see", "click", "scale", "type", "stop"], True), (
        done.stdout
    )
    assert done.returncode == 0 and "Private" not in done.stdout and "trial" not in desk.title()
