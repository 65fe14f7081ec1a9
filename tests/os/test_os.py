"""Tests apps/cli/os and the writing of files through probe.cpp, which runs natively or under Wine."""

import fcntl
import os
import pty
import select
import signal
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

PROBE = [*os.environ["STANCE_EMULATOR"].split(), os.environ["STANCE_PROBE"]]
WINDOWS = PROBE[-1].endswith(".exe")
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8"}  # Wine decodes arguments and file names by the locale.
PATIENCE = 60
NAME = "Zoë-猫"
EVERY_BYTE = bytes(range(256)) * 1000 + b"\r\n"
# Of Windows' STATUS_CONTROL_C_EXIT, Wine passes on the lowest byte.
INTERRUPTED = 0x3A if WINDOWS else -signal.SIGINT


def take_terminal():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Probe(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stance-")))

    def start(self, *arguments, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*PROBE, *arguments]
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, env=ENVIRONMENT, **streams | options))
        self.addCleanup(process.kill)
        return process

    def output(self, *arguments, given=b""):
        process = self.start(*arguments)
        output, self.errors = process.communicate(given, PATIENCE)
        self.assertEqual(process.returncode, 0, self.errors)
        return output


class Pipes(Probe):
    def test_arguments_and_output_are_utf8_with_plain_line_feeds(self):
        self.assertEqual(self.output("say", NAME + " 🐈"), f"{NAME} 🐈\n".encode())
        self.assertTrue(self.errors.endswith(b"error\n"), self.errors)

    def test_pipes_are_not_terminals(self):
        self.assertEqual(self.output("streams"), b"file,file,file\n")

    def test_a_read_times_out_and_later_reads_get_every_byte(self):
        process = self.start("copy")
        self.assertEqual(process.stdout.readline(), b"waiting\n")
        self.assertEqual(process.communicate(EVERY_BYTE, PATIENCE)[0], b"[" + EVERY_BYTE + b"]\n")

    def test_input_from_a_file_ends(self):
        (self.folder / "in").write_bytes(EVERY_BYTE)
        with (self.folder / "in").open("rb") as file:
            self.assertEqual(self.start("create", "out", stdin=file).communicate(timeout=PATIENCE)[0], b"done\n")
        self.assertEqual((self.folder / "out").read_bytes(), EVERY_BYTE)

    def test_no_read_is_lost_while_programs_compete_for_the_processor(self):
        (self.folder / "in").write_bytes(EVERY_BYTE * 4)
        copies = {}
        for name in "abcdefgh":
            copies[name] = self.start("create", name, stdin=self.enterContext((self.folder / "in").open("rb")))
        for name, process in copies.items():
            self.assertEqual(process.communicate(timeout=PATIENCE)[0], b"done\n")
            self.assertEqual((self.folder / name).read_bytes(), EVERY_BYTE * 4)

    def test_a_closed_pipe_is_an_error_and_does_not_end_the_program(self):
        process = self.start("flood")
        self.assertEqual(process.stdout.readline(), b"line\n")
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 0)


class Terminals(Probe):
    def start_at_terminal(self, *arguments):
        self.terminal, side = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(os.close, side)
        termios.tcsetwinsize(side, (24, 97))
        settings = termios.tcgetattr(side)
        settings[-1][termios.VSUSP] = 0  # This lets Ctrl-Z reach Wine as a key.
        termios.tcsetattr(side, termios.TCSANOW, settings)
        return self.start(*arguments, stdin=side, stdout=side, stderr=side, start_new_session=True,
                          preexec_fn=take_terminal)

    def expect(self, text):
        shown = b""
        while text.encode() not in shown:
            self.assertTrue(select.select([self.terminal], [], [], PATIENCE)[0], f"{text} is not in {shown}")
            shown += os.read(self.terminal, 4096)

    def test_a_terminal_is_recognised_with_its_width(self):
        self.start_at_terminal("streams")
        self.expect("terminal,width=97,width=97")

    def test_letters_beyond_ascii_are_shown(self):
        self.start_at_terminal("say", NAME)
        self.expect(NAME)

    def test_letters_beyond_ascii_are_read(self):
        self.start_at_terminal("line", NAME)
        self.expect("ready")
        os.write(self.terminal, f"{NAME}\r".encode())
        self.expect("same")

    def test_the_user_can_end_the_input(self):
        self.start_at_terminal("copy")
        self.expect("waiting")
        os.write(self.terminal, b"\x1a\r" if WINDOWS else b"\x04")
        self.expect("[]")

    def test_ctrl_c_is_caught_and_raised_again(self):
        process = self.start_at_terminal("stop")
        self.expect("ready")
        os.write(self.terminal, b"\x03")
        self.expect("caught")
        self.assertEqual(process.wait(PATIENCE), INTERRUPTED)

    def test_a_later_ctrl_c_ends_the_program(self):
        process = self.start_at_terminal("hang")
        self.expect("ready")
        os.write(self.terminal, b"\x03")
        self.expect("caught")
        time.sleep(1.1)
        self.assertIsNone(process.poll())
        os.write(self.terminal, b"\x03")
        process.wait(PATIENCE / 2)  # Left alone, it would sleep for longer than this.


class Children(Probe):
    def test_a_child_gets_its_request_and_gives_its_reply_and_status(self):
        self.assertEqual(self.output("child", given=EVERY_BYTE), b"7\n" + EVERY_BYTE)
        self.assertNotIn(b"noise", self.errors)

    def test_a_crash_keeps_the_reply_so_far(self):
        status, reply = self.output("child", given=b"crash").split(b"\n")
        self.assertNotIn(int(status), (0, 7))
        self.assertEqual(reply, b"crash")

    def test_the_limit_counts_only_processor_time(self):
        self.assertEqual(self.output("child", given=b"spin"), b"out of time\nspin")
        self.assertEqual(self.output("child", given=b"sleep"), b"7\nsleep")


class Files(Probe):
    def contents(self):
        return {file.name: file.read_bytes() for file in self.folder.iterdir()}

    def test_the_c_library_takes_utf8_file_names(self):
        self.output("fopen", NAME)
        self.assertEqual(self.contents(), {NAME: b""})

    def test_a_new_file_does_not_replace_an_old_one(self):
        self.assertEqual(self.output("create", NAME, given=b"first\n"), b"done\n")
        self.assertEqual(self.output("create", NAME, given=b"second\n"), b"exists\n")
        self.assertEqual(self.contents(), {NAME: b"first\n"})

    def test_a_file_is_replaced_and_nothing_is_left_beside_it(self):
        for content in EVERY_BYTE[:256], b"short\n":
            self.assertEqual(self.output("replace", NAME, given=content), b"done\n")
            self.assertEqual(self.contents(), {NAME: content})

    def test_a_device_is_written_to_directly(self):
        self.assertEqual(self.output("replace", "NUL" if WINDOWS else "/dev/null", given=b"text"), b"done\n")
        self.assertEqual(self.contents(), {})

    def test_a_folder_is_not_replaced(self):
        (self.folder / NAME).mkdir()
        self.assertEqual(self.output("replace", NAME), b"folder\n")

    def test_each_temporary_folder_is_new(self):
        self.assertEqual(self.output("folder"), b"two empty folders\n")

    def test_a_path_is_quoted_for_the_shell_of_the_system(self):
        posix = {"a/b": "a/b", "a\\b": "'a\\b'", "Ann's map": "'Ann'\\''s map'"}
        windows = {"a\\b": "a\\b", "Ann's map": '"Ann\'s map"', "a b\\": '"a b\\\\"'}
        for path, quoted in (windows if WINDOWS else posix).items():
            self.assertEqual(self.output("quote", path).decode(), quoted + "\n")
