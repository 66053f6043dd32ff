"""Splits a file of records on two Spark executors, and checks the result against one process's."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext

records = Path(sys.argv[1]).resolve()
# PySpark passes no PATH, so both programs are named in full. On a real cluster, install endmark on every node.
cli = Path(__file__).resolve().parent.parent / "dist" / "node" / "cli.js"
command = [shutil.which("node"), str(cli), "split", "--from", "records", "--ignore-errors"]

with SparkContext("local-cluster[2,1,1024]", "endmark") as spark:
    # Without checkCode, a process that dies would lose its records silently.
    lines = spark.textFile(records.as_uri(), 6).pipe(shlex.join(command), checkCode=True).collect()

alone = subprocess.run([*command, str(records)], check=True, capture_output=True, encoding="utf-8").stdout
if "".join(f"{line}\n" for line in lines) != alone:
    sys.exit("Spark's output differs from one process's")
print(f"{len(lines)} records, the same as one process's")
