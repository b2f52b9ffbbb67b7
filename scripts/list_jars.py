"""Write wikiquality/server/jars.tsv, the coordinates and SHA-256 sums of the jars in pom.xml. Needs Maven."""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
LISTED = re.compile(r"\s*([\w.-]+):([\w.-]+):jar:(?:([\w.-]+):)?([\w.-]+):(?:compile|runtime):(.+?\.jar)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "jars.txt")
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
        options = [
            "-DincludeScope=runtime",
            "-DoutputAbsoluteArtifactFilename=true",
            f"-DoutputFile={listing}",
        ]
        subprocess.run(
            ["mvn", "-q", "--strict-checksums", "-f", HERE / "pom.xml", goal, *options], check=True
        )
        rows = [
            (group, artifact, version, classifier, hashlib.sha256(Path(path).read_bytes()).hexdigest())
            for group, artifact, classifier, version, path in LISTED.findall(listing.read_text())
        ]
    lines = [
        "\t".join(row) + "\n"
        for row in [("group", "artifact", "version", "classifier", "sha256"), *sorted(rows)]
    ]
    (HERE.parent / "wikiquality/server/jars.tsv").write_text("".join(lines))


if __name__ == "__main__":
    main()
