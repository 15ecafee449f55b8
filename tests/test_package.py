import subprocess
import sys
import zipfile

from support.user import REPOSITORY


def test_a_wheel_built_from_the_sdist_carries_the_template(newcomer, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, REPOSITORY], check=True, capture_output=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    newcomer.env["PYTHONPATH"] = str(tmp_path / "site")
    newcomer.run("init", "--yes")
    assert str(tmp_path / "site") in (tmp_path / "home/.local/state/tenure/interpreter").read_text()
    from_wheel = newcomer.files()
    del newcomer.env["PYTHONPATH"]
    newcomer.root = tmp_path / "second"
    newcomer.root.mkdir()
    newcomer.run("init", "--yes")
    assert from_wheel == newcomer.files()
