"""Makes an agent of the function in a Python file: python3 -c THIS_TEXT FILE.

Besides an agent's moves, it prints these, whose texts read on from the player's name:

    {"loaded": "move"} or {"loaded": "kaggle"}    once the file has loaded
    {"error": "failed on line 3 of a.py: ..."}    before it exits
    {"interrupted": " on line 3 of a.py"}         after SIGUSR1, before it exits
"""

import os
import sys

FILE = sys.argv.pop(1)
FOLDER = os.path.dirname(FILE)
# The folder may hold a json.py or a random.py, which must not hide the standard ones.
sys.path[:] = [entry for entry in sys.path if entry not in ("", FOLDER, os.getcwd())]

import faulthandler  # noqa: E402
import importlib.util  # noqa: E402
import inspect  # noqa: E402
import signal  # noqa: E402
import traceback  # noqa: E402
from json import dumps, loads  # noqa: E402
from types import FrameType, ModuleType  # noqa: E402
from typing import Any, Callable, Iterable, NoReturn, Optional  # noqa: E402

Function = Callable[..., Any]
Json = dict[str, Any]

PROCESS = os.getpid()
# The runner's pipes move aside, so the file's input is empty and what it prints goes to the log.
TURNS = open(os.dup(0))
ANSWERS = open(os.dup(1), "w", encoding="utf-8", errors="replace")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)


def say(message: Json) -> None:
    # After a fork, the child may return from the function too.
    if os.getpid() != PROCESS:
        os._exit(0)
    ANSWERS.write(dumps(message, ensure_ascii=False) + "\n")
    ANSWERS.flush()


def fail(why: str) -> NoReturn:
    say({"error": " ".join(why.split())})
    os._exit(1)


def log(lines: Iterable[str]) -> None:
    """Writes to standard error, whatever the file has done to sys.stderr."""
    with open(2, "w", errors="backslashreplace", closefd=False) as errors:
        errors.writelines(lines)


def place(lines: Iterable[tuple[str, Optional[int]]]) -> str:
    """Names the last of these files and lines that is the entrant's own, if any is."""
    own = [line for file, line in lines if file == FILE and line]
    return f" on line {own[-1]} of {os.path.basename(FILE)}" if own else ""


def tell_line(_signal: int, frame: Optional[FrameType]) -> None:
    stack = traceback.extract_stack(frame)
    log(["Stopped at (most recent call last):\n", *stack.format()])
    say({"interrupted": place((call.filename, call.lineno) for call in stack)})
    os._exit(1)


def fail_by(error: BaseException, aside: str) -> NoReturn:
    log(traceback.format_exception(type(error), error, error.__traceback__))
    lines = [(call.filename, call.lineno) for call in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno))
    if isinstance(error, SystemExit):
        fail(f"exited{place(lines)}{aside}")
    # A syntax error's indented lines of source come first, and any notes come last.
    described = traceback.format_exception_only(type(error), error)
    summary = next(line for line in described if not line.startswith(" "))
    fail(f"failed{place(lines)}{aside}: {summary}")


def load() -> Json:
    """Runs the file as a module, and returns what it defines."""
    # multiprocessing finds a module by its name, unless a standard one has that name already.
    name = os.path.splitext(os.path.basename(FILE))[0]
    if not name.isidentifier() or name in sys.modules or importlib.util.find_spec(name):
        name = "entrant"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = sys.argv[0] = FILE
    sys.path.append(FOLDER)
    with open(FILE, "rb") as source:
        exec(compile(source.read(), FILE, "exec"), vars(module))
    return vars(module)


class Struct(dict[str, Any]):
    """Kaggle's agents read their arguments by key or by attribute."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        self.__dict__ = self


def kaggle_arguments(board: list[list[int]], turn: Json) -> list[Any]:
    rules, cells = turn["rules"], [cell for row in board for cell in row]
    # Agents spend all of actTimeout on each move, so a game's total is shared out.
    seconds = turn["time_left_ms"] / 1000
    has_total = rules["clock"].get("total", "0s") != "0s"
    for_move = seconds / ((cells.count(0) + 1) // 2) if has_total else seconds
    observation = Struct(board=cells, mark=turn["player"], step=len(turn["moves"]),
                         remainingOverageTime=seconds - for_move)
    configuration = Struct(rows=rules["rows"], columns=rules["cols"], inarow=rules["win_length"],
                           actTimeout=for_move, timeout=for_move, episodeSteps=len(cells) + 1,
                           __raw_path__=FILE)
    return [observation, configuration]


def count_arguments(function: Function) -> int:
    """A third parameter such as `depth=4` is the function's own."""
    parameters = list(inspect.signature(function).parameters.values())
    named = [each for each in parameters if each.kind < each.VAR_POSITIONAL]
    if len(named) > 2 and (named[2].default is named[2].empty or named[2].default is None):
        return 3
    takes_any = any(each.kind == each.VAR_POSITIONAL for each in parameters)
    return 2 if takes_any else min(len(named), 2)


def call(function: Function, arguments: list[Any]) -> tuple[Any, str]:
    """Returns the function's result, and the place where it returned."""
    frames: list[FrameType] = []

    def keep_frame(frame: FrameType, _event: str, _argument: Any) -> None:
        frames.append(frame)
        sys.setprofile(None)

    sys.setprofile(keep_frame)
    result = function(*arguments)
    return result, place((frame.f_code.co_filename, frame.f_lineno) for frame in frames)


def whole_number(value: Any) -> Optional[int]:
    """Takes NumPy's integers and 3.0, but not 3.5, "3" or True."""
    try:
        return int(value) if int(value) == value and not isinstance(value, bool) else None
    except (TypeError, ValueError, OverflowError):
        return None


def to_move(result: Any, gravity: bool) -> Optional[Json]:
    if gravity and whole_number(result) is not None:
        return {"col": whole_number(result)}
    try:
        row, col = whole_number(result[0]), whole_number(result[1])
    except (TypeError, LookupError):
        return None
    return None if len(result) != 2 or row is None or col is None else {"row": row, "col": col}


def play(function: Function, is_kaggle: bool, aside: str) -> None:
    count = count_arguments(function)
    say({"loaded": "kaggle" if is_kaggle else "move"})
    for line in TURNS:
        turn = loads(line)
        gravity = turn["rules"]["gravity"]
        board = [[".XO".index(cell) for cell in row] for row in turn["board"]]
        arguments = kaggle_arguments(board, turn) if is_kaggle else [board, turn["player"], turn]
        result, where = call(function, arguments[:count])
        move = to_move(result, gravity)
        if move is None:
            wanted = "a column" if gravity else "a (row, col) pair"
            fail(f"returned {repr(result)[:60]}{where}{aside}, which is not {wanted}")
        say(move)


def main() -> None:
    faulthandler.enable()
    signal.signal(signal.SIGUSR1, tell_line)
    aside = ""
    try:
        defined = load()
        functions = [value for value in defined.values() if callable(value)]
        if not functions:
            fail("defines no function named move")
        is_kaggle = not callable(defined.get("move"))
        aside = " (run as a Kaggle agent, having no move)" if is_kaggle else ""
        play(functions[-1] if is_kaggle else defined["move"], is_kaggle, aside)
    except BaseException as error:
        fail_by(error, aside)


main()
