"""A real MediaWiki for tests: installed in a folder, filled from exports and served on loopback.

with MediaWiki(tmp_path, language="ace") as wiki:
    wiki.import_export(data / "acewiki" / "wiki-00000067.xml.gz")
    wiki.edit("Moon", "The Moon is round.", user="Alice")
    fetch(wiki.api_url), load(wiki.export(tmp_path / "own.xml"))
"""

import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

HOME = Path(os.environ.get("WIKIQUALITY_TEST_MEDIAWIKI", "/usr/share/mediawiki"))
DBNAME = "testwiki"
HIDDEN_TEXT, HIDDEN_COMMENT, HIDDEN_USER, SUPPRESSED = 1, 2, 4, 8

# Jobs run only when asked to, and nothing leaves this computer.
_SETTINGS = """
$wgJobRunRate = 0;
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
$wgDisableSearchUpdate = true;
$wgMainCacheType = $wgParserCacheType = CACHE_NONE;
$wgCacheDirectory = __DIR__ . '/cache';
$wgLocalisationCacheConf['store'] = 'array';
require __DIR__ . '/extra.php';
"""


class MediaWiki:
    """Entering installs and serves the wiki, or skips the test where MediaWiki is absent."""

    def __init__(self, folder, language="en"):
        self.folder = Path(folder) / "mediawiki"
        self.language = language
        self._environment = os.environ | {"MW_CONFIG_FILE": str(self.folder / "LocalSettings.php")}
        self._users = {"Admin"}

    def __enter__(self):
        if not (shutil.which("php") and (HOME / "api.php").exists()):
            pytest.skip(f"needs php and MediaWiki in {HOME} (Debian: mediawiki, php-cli, php-sqlite3)")
        self.folder.mkdir(parents=True)
        try:
            self._serve()
            self._install()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error):
        self._server.kill()
        self._server.wait()

    @property
    def api_url(self):
        return f"{self.url}/api.php"

    def configure(self, php=""):
        """Put these settings in place of those of the last call."""
        (self.folder / "extra.php").write_text(f"<?php\n{php}\n", "utf-8")

    def import_export(self, path, *, link_tables=False):
        """An editor with no account here becomes '>Name'. Categories need `link_tables`, which is slower."""
        self.run("importDump", "--username-prefix=", *([] if link_tables else ["--no-updates"]), path)

    def export(self, path, *, stub=False):
        """Write the wiki's own export of every revision."""
        self.run("dumpBackup", "--full", "--quiet", *(["--stub"] if stub else []), f"--output=file:{path}")
        return path

    def add_user(self, name, *, bot=False):
        self.run("createAndPromote", "--force", *(["--bot"] if bot else []), name, secrets.token_hex(16))
        self._users.add(name)

    def bot_password(self):
        """A new (user name, password) that may read the wiki."""
        password = secrets.token_hex(16)
        self.run("createBotPassword", "--appid=tests", "--grants=basic", "Admin", password)
        return "Admin@tests", password

    def edit(self, title, text, user="Admin"):
        if user not in self._users:
            self.add_user(user)
        self.run("edit", f"--user={user}", title, stdin=text)

    def move(self, title, new_title):
        self.run("moveBatch", "--u=Admin", stdin=f"{title}|{new_title}\n")

    def delete(self, title):
        self.run("deleteBatch", "--u=Admin", stdin=f"{title}\n")

    def sql(self, statement, *parameters):
        """For states that no maintenance script brings about, such as hidden revisions."""
        with closing(sqlite3.connect(self.folder / f"{DBNAME}.sqlite")) as database, database:
            return database.execute(statement, parameters).fetchall()

    def run(self, script, *arguments, stdin=""):
        command = ["php", HOME / "maintenance" / f"{script}.php", *arguments]
        done = subprocess.run(
            command, input=stdin, env=self._environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def _serve(self):
        log = self.folder / "server.log"
        # The code cache makes requests several times as quick, but must not hold on to the settings.
        (uncached := self.folder / "uncached.txt").write_text(str(self.folder / "extra.php"))
        options = ["-d", "opcache.enable_cli=1", "-d", f"opcache.blacklist_filename={uncached}"]
        with log.open("w") as output:
            self._server = subprocess.Popen(
                ["php", *options, "-S", "127.0.0.1:0", "-t", HOME],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        while not (started := re.search(r"\((http://127\.0\.0\.1:\d+)\) started", log.read_text())):
            assert self._server.poll() is None, log.read_text()
            time.sleep(0.02)
        self.url = started[1]

    def _install(self):
        self.run(
            "install",
            *(
                "--dbtype=sqlite",
                f"--dbname={DBNAME}",
                f"--dbpath={self.folder}",
                f"--confpath={self.folder}",
            ),
            *(f"--server={self.url}", "--scriptpath=", f"--lang={self.language}", "--skins="),
            *(f"--pass={secrets.token_hex(16)}", "Testwiki", "Admin"),
        )
        with (self.folder / "LocalSettings.php").open("a", encoding="utf-8") as settings:
            settings.write(_SETTINGS)
        self.configure()
