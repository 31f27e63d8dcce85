"""Running the code that the explorer copies."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from serving import wait_until


def copied(explorer, language):
    explorer.button(language).click()
    explorer.page.evaluate("navigator.clipboard.writeText('')")
    explorer.button("Copy").click()
    return wait_until(explorer.clipboard)


def result_of_python(code):
    exec(code, names := {})
    return names["result"]


def clusters_of_command(command):
    command = re.sub(r"^subtopic \w+", r"\g<0> --format json", command)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.run(command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path})
    assert printed.returncode == 0, printed.stderr
    return json.loads(printed.stdout)["clusters"]
