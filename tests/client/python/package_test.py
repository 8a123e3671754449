"""The package beside the rest of the project."""

import importlib
import re
import subprocess
import sys
import unittest.mock

from support import ROOT, SERVER_PROGRAM, ServerTest


class Package(ServerTest):
    def test_it_has_the_servers_version(self):
        banner = subprocess.check_output([SERVER_PROGRAM, "--version"], text=True)
        self.assertIn(f'version = "{banner.split()[-1]}"',
                      (ROOT / "client/python/pyproject.toml").read_text())

    def test_the_manuals_programs_run(self):
        self.set_environment(TICTACTOE_SERVER=self.serve().address)
        programs = re.findall("```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
        outputs = [subprocess.check_output([sys.executable, "-c", program], text=True)
                   for program in programs]
        self.assertRegex("".join(outputs),
                         r"^winner: [012]\nCELL_OCCUPIED\n\w+ 2\n([12] [012] [012]\n){9}$")

    def test_a_program_may_import_its_own_copy_of_a_released_api(self):
        subprocess.run(["/usr/bin/protoc", f"--descriptor_set_in={ROOT}/tests/compat/api.binpb",
                        f"--python_out={self.folder}", "tictactoe/v1/game.proto"], check=True)
        with unittest.mock.patch("sys.path", [str(self.folder), *sys.path]):
            own = importlib.import_module("tictactoe.v1.game_pb2")
        game = self.connect(self.serve().address).create_game(game_id="g").game
        self.assertEqual(own.Game.FromString(game.SerializeToString()).game_id, "g")
