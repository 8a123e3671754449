"""A Gomocup engine for tests: stand_in.py HABIT FOLDER.

It takes the first free cell, column by column, unless its habit is to do something else. It leaves
a file named by its process id in FOLDER, with all that it was sent.
"""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

habit, folder = sys.argv[1], Path(sys.argv[2])
log = open(folder / f"{os.getpid()}.sent", "wb", buffering=0)
taken: list[str] = []


def say(text: bytes) -> None:
    if habit in ("chatty", "waits"):
        text = b"\xff\xfe v1\nMESSAGE best [9,7]\r\nDEBUG 1,2\nsplit 3,4\r\r" + text + b" \r"
        os.write(2, b"thinking\n")
    elif habit == "grumbles":
        text = b"ERROR no opening book\n" + text.lower() + b"\n"
    else:
        text += b"\n"
    os.write(1, text)


def hang() -> None:
    time.sleep(100)


def snoop() -> None:
    seen = repr(dict(os.environ)).encode()
    for name in ("environ", "cmdline"):
        with contextlib.suppress(PermissionError):
            seen += Path(f"/proc/{os.getppid()}/{name}").read_bytes()
    (folder / "seen").write_bytes(seen)


def start_child() -> None:
    child = subprocess.Popen(["sleep", "1000"], start_new_session=True)
    (folder / f"{child.pid}.sent").touch()


def misbehave() -> None:
    if habit == "crashes":
        os.write(2, b"out of \x1b[2Jmemory\n")
        os.kill(os.getpid(), signal.SIGKILL)
    elif habit == "throws":
        os.write(2, b"NullPointerException in search\n" + b"\tat search(Search.java:7)\n" * 500)
        sys.exit(1)
    elif habit == "exits":
        sys.exit(3)
    elif habit == "abandons":
        start_child()
        sys.exit(4)
    elif habit in ("floods", "floods-errors"):
        for _ in range(1000):
            os.write(1 if habit == "floods" else 2, b"x" * 65536)
    elif habit == "babbles":
        os.write(2, b"thinking\n")
        say(b"seven,seven")
    elif habit == "dawdles":
        time.sleep(0.4)
    elif habit == "snoops":
        snoop()
    elif habit == "forks":
        start_child()
    while habit == "waits" and (folder / "wait").exists():
        (folder / "hanging").touch()
        time.sleep(0.01)
    if habit in ("hangs", "babbles", "forks"):
        (folder / "hanging").touch()
        hang()


def move(side: int) -> None:
    misbehave()
    cells = [f"{x},{y}" for x in range(side) for y in range(side)]
    if habit == "wins":
        cells.reverse()
    elif habit == "makes-six":
        cells = [f"9,{y}" for y in (0, 1, 2, 4, 5, 3)] + cells
    elif habit == "scatters":
        cells = cells[::2] + cells[1::2]
    cell = next(each for each in cells if each not in taken)
    if habit == "suggests":
        return say(b"SUGGEST " + cell.encode())
    taken.append({"repeats": taken[0] if taken else cell, "strays": "99,-1"}.get(habit, cell))
    say(taken[-1].encode())


def serve() -> None:
    side = 0
    for line in sys.stdin.buffer:
        log.write(line)
        command, _, rest = line.decode().strip().partition(" ")
        if command == "START" and habit == "refuses":
            os.write(1, b"ERROR size too large")
        elif command == "START":
            time.sleep(3.5 if habit == "starts-slowly" else 0)
            side = int(rest)
            say(b"OK")
        elif command == "RECTSTART":
            say(b"UNKNOWN")
        elif command in ("BOARD", "RESTART"):
            taken.clear()
        elif command[0].isdigit():
            taken.append(command.rpartition(",")[0])
        elif command in ("BEGIN", "TURN", "DONE"):
            taken.extend([rest] if rest else [])
            move(side)
        elif command == "PLAY":
            taken.append(rest)
            say(rest.encode())
        elif command == "END" and habit != "lingers":
            if habit == "learns":
                time.sleep(0.3)
                Path("learnt").touch()
            return
    hang()


serve()
