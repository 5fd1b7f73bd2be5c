"""The one UF2, dragged onto a blank emulated Pico and Pico W."""

import pytest

from host_tools import cli
from host_tools.device import replica
from host_tools.install import bundle
from tests.chip.installing import Watched, run
from tools import boot_rom
from tools.chip import pico


@pytest.mark.parametrize("wireless", [False, True])
def test_it_boots_to_set_up_and_finca_flash_updates_it(tmp_path, monkeypatch, firmware, wireless):
    stock, image = pico.uf2(wireless), tmp_path / "finca.uf2"
    if not stock:
        pytest.skip("FINCA_UF2_W names no UF2")
    words = "companion/text/lang/en.txt"
    with monkeypatch.context() as patch:
        patch.setattr(bundle, "files", lambda: firmware | {words: firmware[words] + b"# older\n"})
        assert cli.main(["build", str(image), "--uf2", str(stock), "--set", "language=de"]) == 0
    chip = Watched({}, wireless=wireless)
    chip.mcu.flash[: 2 << 20] = b"\xff" * (2 << 20)
    boot_rom.drag(image.read_bytes(), chip.mcu.flash)
    chip.boot()
    chip.run(500)
    assert "2 Spieler" in replica.view(chip.client()).rows and chip.screen.lit
    settings = chip.flash.files()["settings.txt"]
    status, told = run(chip, "flash")
    assert status == 0 and f"Copying 4 of {len(firmware)}" in told and "is running" in told, told
    assert chip.flash.files() == firmware | {"settings.txt": settings}
