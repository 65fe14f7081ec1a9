"""Tests the server of `stance studio`, with a stand-in for its page. tests/studio has the tests of the page."""

import codecs
import http.client
import json
import os
import shutil
import signal
import socket
import unittest
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from support import HANG, ROOT, Case, Running, stance

PAGE = "<!doctype html><title>A page</title>"
DOOR = "state,on,to\nShut,Push,Open\nOpen,Pull,Shut\n"
SECRET = "state,on,to\nSecret,Tell,Secret\n"


class Server:
    def __init__(self, run):
        self.run = run
        self.address = urlsplit(run.read(until="http://").split()[-1])

    def request(self, method, path, body=None, **headers):
        """The status and the text of the answer. A path that does not start with a slash comes after the token."""
        connection = http.client.HTTPConnection(self.address.hostname, self.address.port, timeout=HANG)
        try:
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path if path.startswith("/") else self.address.path + path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def post(self, body, path="api", **headers):
        return self.request("POST", path, body, Content_Type="application/json", **headers)

    def call(self, method, **params):
        status, text = self.post(json.dumps({"method": method, **params}))
        assert status == 200, (status, text)
        return json.loads(text)

    def files(self, **known):
        return {file["name"]: file for file in self.call("files", known=known)["files"]}

    def edit(self, name, old, new):
        file = self.files()[name]
        assert file["text"].count(old) == 1, file
        return self.call("save", name=name, text=file["text"].replace(old, new), version=file["version"])


class StudioCase(Case):
    def setUp(self):
        self.home = self.folder()
        self.page, self.sheets = self.home / "page", self.home / "village"
        self.page.mkdir()
        self.sheets.mkdir()
        (self.page / "index.html").write_text(PAGE)
        self.door = self.sheets / "door.csv"
        self.door.write_text(DOOR)
        self.enterContext(mock.patch.dict(os.environ, STANCE_STUDIO=str(self.page)))

    def serve(self, path=None, port=0):
        return Server(self.enterContext(Running("studio", path or self.sheets, "--port", port, "--no-open")))

    def everything(self):
        return {path: path.is_file() and path.read_bytes() for path in self.home.rglob("*")}


class Starting(StudioCase):
    def test_it_serves_the_page_until_ctrl_c(self):
        server = self.serve()
        self.assertEqual(server.request("GET", ""), (200, PAGE))
        self.assertIn("stanceHasServer = true", server.request("GET", "server.js")[1])
        self.assertEqual(server.call("hello"), {"mode": "folder", "title": "village", "hasFiles": True})
        self.assertEqual(server.run.end(signal.SIGINT)[0], 0)

    def test_it_takes_the_given_port_and_a_new_token(self):
        first = self.serve()
        first.call("hello")
        first.run.end(signal.SIGINT)
        second = self.serve(port=first.address.port)
        self.assertEqual(second.address.port, first.address.port)
        self.assertRegex(second.address.path, "^/[0-9a-f]{32}/$")
        self.assertEqual(second.request("GET", first.address.path)[0], 403)

    def test_a_port_in_use_is_an_error(self):
        port = self.serve().address.port
        run = stance("studio", self.sheets, "--port", port, "--no-open")
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertIn(f"cannot listen on port {port}", run.stderr)

    def test_a_port_must_be_a_number_in_range(self):
        for port in "65536", "-1", "door":
            with self.subTest(port):
                run = stance("studio", self.sheets, f"--port={port}", "--no-open")
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn("--port", run.stderr)

    def test_it_says_how_to_build_a_missing_page(self):
        (self.page / "index.html").unlink()
        run = stance("studio", self.sheets, "--port", 0, "--no-open")
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertRegex(run.stderr, r"\./dev studio.*Node\.js")

    def test_a_missing_world_is_an_error_but_one_with_mistakes_is_opened(self):
        run = stance("studio", self.home / "nowhere", "--port", 0, "--no-open")
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertIn("nowhere", run.stderr)
        self.door.write_text("state,on,to\nShut,Push,Nowhere\n")
        self.assertEqual(list(self.serve().files()), ["door.csv"])

    @unittest.skipUnless(Path("/proc/net/tcp").exists(), "it reads Linux's table of sockets")
    def test_it_listens_on_loopback_only(self):
        port = self.serve().address.port
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
        self.assertEqual(listening, [f"{socket.htonl(0x7F000001):08X}:{port:04X}"])


class Refusing(StudioCase):
    SAVE = json.dumps({"method": "save", "name": "new.csv", "text": DOOR, "version": ""})

    def test_every_request_needs_the_whole_token(self):
        server = self.serve()
        token = server.address.path.strip("/")
        wrong = token[:-1] + ("1" if token.endswith("0") else "0")
        for start in "/", f"/{token[:-1]}/", f"/{wrong}/", f"/{token}0/", f"/x/{token}/":
            with self.subTest(start):
                for status, text in server.request("GET", start), server.post(self.SAVE, start + "api"):
                    self.assertEqual(status, 403)
                    self.assertNotIn(token, text)
        self.assertEqual(list(server.files()), ["door.csv"])

    def test_a_foreign_origin_or_host_is_refused(self):
        server = self.serve()
        own, port = server.address.netloc, server.address.port
        origins = "http://site.example", "null", "http://127.0.0.1", f"https://{own}", f"http://{own}.site.example"
        hosts = "site.example", f"site.example:{port}", f"127.0.0.1.site.example:{port}", ""
        renamed = {"Host": f"site.example:{port}", "Origin": f"http://site.example:{port}"}
        for headers in [*({"Origin": name} for name in origins), *({"Host": name} for name in hosts), renamed]:
            with self.subTest(headers):
                self.assertEqual(server.request("GET", "", **headers)[0], 403)
                self.assertEqual(server.post(self.SAVE, **headers)[0], 403)
        self.assertEqual(list(server.files()), ["door.csv"])
        for host in own, f"localhost:{port}":
            self.assertEqual(server.post(self.SAVE, Host=host, Origin=f"http://{host}")[0], 200)

    def test_only_the_files_of_the_page_can_be_fetched(self):
        (self.home / "secret.txt").write_text(SECRET)
        server = self.serve()
        for path in "../secret.txt", "%2e%2e%2fsecret.txt", "..\\secret.txt", "door.csv", "missing.js", "api":
            with self.subTest(path):
                self.assertEqual(server.request("GET", path)[0], 404)

    def test_names_outside_the_world_are_not_saved(self):
        server = self.serve()
        before = self.everything()
        outside = "../new.csv", "tests/../../new.csv", "..\\new.csv", str(self.home / "new.csv"), "C:new.csv"
        for name in *outside, "other/new.csv", ".new.csv", "~$new.csv", "tests/.git/new.csv", "new.sh", "new", "":
            with self.subTest(name):
                self.assertIn("not saved", server.call("save", name=name, text=DOOR, version="")["error"])
        self.assertIn("error", server.call("save", name="new.sh\0.csv", text=DOOR, version=""))
        self.assertEqual(self.everything(), before)

    def test_other_files_are_not_listed(self):
        (self.sheets / "other").mkdir()
        for name in ".hidden.csv", "~$door.csv", "notes.json", "other/door.csv":
            (self.sheets / name).write_text(SECRET)
        self.assertEqual(list(self.serve().files()), ["door.csv"])

    def test_links_do_not_lead_out_of_the_world(self):
        (self.home / "outside").mkdir()
        (self.home / "outside/secret.csv").write_text(SECRET)
        (self.sheets / "link.csv").symlink_to(self.home / "outside/secret.csv")
        (self.sheets / "broken.csv").symlink_to(self.home / "outside/new.csv")
        (self.sheets / "tests").symlink_to(self.home / "outside")
        server = self.serve()
        before = self.everything()
        files = server.files()
        self.assertNotIn("Secret", json.dumps(files))
        self.assertIn("link", files["link.csv"]["error"])
        for name in "link.csv", "broken.csv", "tests/secret.csv", "tests/new.csv":
            with self.subTest(name):
                self.assertIn("link", server.call("save", name=name, text=DOOR, version="")["error"])
        self.assertEqual(self.everything(), before)

    def test_a_check_reads_no_file_outside_the_world(self):
        shutil.copy(ROOT / "examples/westworld.xlsx", self.home / "secret.xlsx")
        (self.sheets / "link.xlsx").symlink_to(self.home / "secret.xlsx")
        server = self.serve()
        for name in "../secret.xlsx[miner]", f"{self.home}/secret.xlsx[miner]", "link.xlsx[miner]":
            with self.subTest(name):
                checked = server.call("check", files=[{"name": name, "text": "", "readOnly": True}])
                self.assertEqual((checked["ok"], checked["charts"]), (False, []))

    def test_a_world_of_one_file_does_not_include_its_neighbours(self):
        (self.sheets / "other.csv").write_text(SECRET)
        server = self.serve(self.door)
        self.assertEqual(list(server.files()), ["door.csv"])
        self.assertIn("one file", server.call("save", name="other.csv", text=DOOR, version="")["error"])

    def test_the_size_of_a_request_is_capped_before_it_is_read(self):
        server = self.serve()
        limit = 16 << 20
        for length in limit + 1, 10**30:
            self.assertEqual(server.post(b"", Content_Length=str(length))[0], 413)
        for headers in {"Transfer_Encoding": "chunked"}, {"Content_Encoding": "gzip"}, {"Content_Length": "-1"}:
            with self.subTest(headers):
                self.assertEqual(server.post(b"", **headers)[0], 411)
        self.assertIn("village", server.post('{"method": "hello"}'.ljust(limit))[1])

    def test_a_malformed_request_gets_an_error(self):
        server = self.serve()
        deep = b"[" * 100_000 + b"]" * 100_000
        for body in b"", b"{", b"[]", b"null", b"{}", b'{"method": 1}', b'{"method": "x"}', b'{"method": "\xff"}', deep:
            with self.subTest(body[:20]):
                status, text = server.post(body)
                self.assertEqual((status, list(json.loads(text))), (200, ["error"]))

    def test_values_of_the_wrong_type_do_no_harm(self):
        methods = {
            "split": "name text", "check": "files", "drawing": "chart", "test": "rate", "restart": "rate seed map",
            "step": "ticks", "rewind": "tick", "agents": "query from", "follow": "agent", "send": "to event value",
            "set": "agent name value", "breakpoints": "list", "files": "known", "save": "name text version",
        }
        server = self.serve()
        before = self.everything()
        for method, names in methods.items():
            server.call("check", files=list(server.files().values()))
            self.assertTrue(server.call("restart", rate=60, seed="0")["running"])
            for value in None, True, -1, 0.5, 1e300, "door", [], [None, 1, {"name": 1, "kind": []}], {"door.csv": 1}:
                with self.subTest(method=method, value=value):
                    self.assertIsInstance(server.call(method, **dict.fromkeys(names.split(), value)), dict)
        version = server.files()["door.csv"]["version"]
        self.assertIn("error", server.call("save", name="door.csv", text=None, version=version))
        self.assertEqual(self.everything(), before)


class Saving(StudioCase):
    def test_a_save_changes_only_the_edited_bytes(self):
        plain = '状态,事件,动作,目标\n关闭, 推 ,"say ""门开了""",打开\n\n打开,Pull,,关闭'
        excel = "sep=;\r\n" + plain.replace(",", ";").replace("\n", "\r\n") + "\r\n"
        markdown = "# A door\n\n| state | on   | to   |\n|-------|------|------|\n| Shut  | Pull | Shut |\n"
        cases = {
            "plain.csv": (b"", plain, "utf-8"),
            "marked.csv": (codecs.BOM_UTF8, excel, "utf-8"),
            "little.tsv": (codecs.BOM_UTF16_LE, plain.replace(",", "\t"), "utf-16-le"),
            "big.csv": (codecs.BOM_UTF16_BE, excel, "utf-16-be"),
            "unmarked.csv": (b"", DOOR, "utf-16-le"),
            "chinese.csv": (b"", excel, "gbk"),
            "notes.md": (b"", markdown, "utf-8"),
        }
        server = self.serve()
        for name, (mark, text, encoding) in cases.items():
            with self.subTest(name):
                (self.sheets / name).write_bytes(mark + text.encode(encoding))
                self.assertEqual(server.files()[name]["text"], text)
                self.assertEqual(server.edit(name, "Pull", "拉"), {"version": server.files()[name]["version"]})
                self.assertEqual((self.sheets / name).read_bytes(), mark + text.replace("Pull", "拉").encode(encoding))
        self.assertEqual({path.name for path in self.sheets.iterdir()}, {"door.csv", *cases})

    def test_text_that_the_encoding_lacks_is_refused(self):
        content = "状态,事件,目标\n关闭,推门,打开\n打开,拉门,关闭\n".encode("gbk")
        self.door.write_bytes(content)
        self.assertIn("UTF-8", self.serve().edit("door.csv", "推门", "🚪")["error"])
        self.assertEqual(self.door.read_bytes(), content)

    def test_a_save_keeps_the_permissions(self):
        self.door.chmod(0o640)
        self.serve().edit("door.csv", "Push", "Kick")
        self.assertIn("Kick", self.door.read_text())
        self.assertEqual(self.door.stat().st_mode & 0o777, 0o640)

    def test_a_newer_file_is_not_overwritten_even_with_the_same_size_and_time(self):
        server = self.serve()
        old, times = server.files()["door.csv"]["version"], self.door.stat()
        self.door.write_text(DOOR.replace("Push", "Kick"))
        os.utime(self.door, ns=(times.st_atime_ns, times.st_mtime_ns))
        for version in old, "":
            answer = server.call("save", name="door.csv", text="mine", version=version)
            self.assertTrue(answer["conflict"])
            self.assertIn("Kick", self.door.read_text())
        self.assertNotIn("conflict", server.call("save", name="door.csv", text="mine", version=answer["version"]))
        self.assertEqual(self.door.read_text(), "mine")

    def test_a_deleted_file_is_a_conflict(self):
        server = self.serve()
        version = server.files()["door.csv"]["version"]
        self.door.unlink()
        answer = server.call("save", name="door.csv", text=DOOR, version=version)
        self.assertEqual(answer, {"conflict": True, "version": ""})
        self.assertFalse(self.door.exists())

    def test_a_new_test_makes_its_folder(self):
        server = self.serve()
        server.call("save", name="tests/push.csv", text="at,event,expect\n1,Push,in(Open)\n", version="")
        self.assertEqual(list(server.files()), ["door.csv", "tests/push.csv"])
        self.assertIn("1 test passed", self.output("test", self.sheets))


class Reading(StudioCase):
    def test_only_a_changed_file_is_sent_again(self):
        server = self.serve()
        known = {"door.csv": server.files()["door.csv"]["version"]}
        self.assertNotIn("text", server.files(**known)["door.csv"])
        self.door.write_text(SECRET)
        self.assertEqual(server.files(**known)["door.csv"]["text"], SECRET)

    def test_every_format_is_shown_and_runs(self):
        self.door.unlink()
        shutil.copy(ROOT / "examples/westworld.xlsx", self.sheets / "west.xlsx")
        (self.sheets / "bell.md").write_text("| state | on | to |\n|---|---|---|\n| Still | Ring | Still |\n")
        (self.sheets / "gate.tsv").write_text(DOOR.replace(",", "\t"))
        (self.sheets / "lamp.scxml").write_text(
            '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="Off"/></scxml>'
        )
        server = self.serve()
        files = server.files()
        read_only = {"lamp.scxml", "west.xlsx[cook]", "west.xlsx[miner]", "west.xlsx[world]"}
        self.assertEqual(set(files), {"bell.md", "gate.tsv", *read_only})
        self.assertEqual({name for name, file in files.items() if file.get("readOnly")}, read_only)
        rows = server.call("split", name="west.xlsx[miner]", text=files["west.xlsx[miner]"]["text"])["rows"]
        self.assertIn("Bank", [cell for row in rows for cell in row["cells"]])
        checked = server.call("check", files=list(files.values()))
        self.assertTrue(checked["ok"], checked["diagnostics"])
        self.assertEqual({chart["name"] for chart in checked["charts"]}, {"bell", "gate", "lamp", "cook", "miner"})
        self.assertEqual(server.call("restart", rate=60, seed="0")["agentCount"], 2)
        before = self.everything()
        for name in "lamp.scxml", "west.xlsx[miner]", "west.xlsx":
            version = files.get(name, files["west.xlsx[miner]"])["version"]
            self.assertIn("not saved", server.call("save", name=name, text=DOOR, version=version)["error"])
        self.assertEqual(self.everything(), before)

    def test_a_damaged_workbook_is_listed_with_its_error(self):
        (self.sheets / "book.xlsx").write_bytes((ROOT / "examples/westworld.xlsx").read_bytes()[:1000])
        files = self.serve().files()
        self.assertIn("damaged", files["book.xlsx"]["error"])
        self.assertEqual(files["door.csv"]["text"], DOOR)
