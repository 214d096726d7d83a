#!/usr/bin/env python3
"""Refuses to run a download as a shell script."""
import json
import subprocess
import sys
from pathlib import Path

SHELLS = {"sh", "bash", "zsh"}
DOWNLOADERS = {"curl", "wget"}

# The project's own copy, else the one on PATH. It inherits stdin, which has the hook's payload.
copies = [folder / "node_modules/.bin/foreshell" for folder in Path(__file__).resolve().parents]
foreshell = next((copy for copy in copies if copy.exists()), "foreshell")
explained = subprocess.run([foreshell, "explain", "--json", "--payload"], stdout=subprocess.PIPE, check=True)
calls = json.loads(explained.stdout)["invocations"]

for call in calls:
    if call["program"] not in SHELLS:
        continue
    for pieces in [call.get("stdinPieces", []), *call["argvPieces"]]:
        sources = [piece["invocation"] for piece in pieces if isinstance(piece, dict) and piece["kind"] == "output"]
        if any(calls[source]["program"] in DOWNLOADERS for source in sources):
            print("Save the script, and read it before you run it.", file=sys.stderr)
            sys.exit(2)
