"""The first release's own `finca config`, with its own checks, against today's device."""

import argparse
import types
from pathlib import Path

import pytest

from companion.storage import settings

SOURCE = Path(__file__).parent.parent / "fixtures" / "releases" / "600bdfb-config"
LATER = {"input": "keypad", "screen": "sh1106", "rotate": "180", "pin_buzzer": "15", "leds": "16"}


def released(name, package):
    module = types.ModuleType(name)
    module.__package__ = package
    exec((SOURCE / f"{name}.py.txt").read_text("utf-8"), vars(module))
    return module


@pytest.fixture
def config(rig, capsys):
    command, old = released("config", "host_tools.commands"), released("settings", "companion")
    command.settings, command._NAMES = old, old.KEYS + old.REGION_NAMES
    command.connect = lambda port: rig.client()
    rig.client().request("configure", *[text for pair in LATER.items() for text in pair])

    def run(*words):
        parser = argparse.ArgumentParser()
        command.arguments(parser)
        command.run(parser.parse_args(words))
        return capsys.readouterr().out

    return run


def test_it_lists_every_setting(config, rig):
    assert settings.parse(config().encode()) == settings.defaults() | LATER


def test_it_changes_and_resets_one_and_keeps_the_later_keys(config, rig):
    assert config("brightness=7", "region_1=Home") == "brightness = 7\nregion_1 = Home\n"
    assert config("--reset", "brightness") == "brightness = 4\n"
    assert rig.app.session.settings == settings.defaults() | LATER | {"region_1": "Home"}


def test_its_reset_reaches_the_keys_that_it_never_knew(config, rig):
    config("--reset", "good=fish")
    rig.reboot()
    assert rig.app.session.settings == settings.defaults() | {"good": "fish"}


def test_it_reads_a_file_that_uses_nothing_later():
    chosen = {"leds": "36", "pin_ok": "2", "region_4": "Порт #1"}
    old = released("settings", "companion")
    assert old.parse(settings.as_file(settings.defaults() | chosen)) == old.defaults() | chosen
