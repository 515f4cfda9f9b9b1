"""Python runs this at start-up, since its folder is first on PYTHONPATH. Any version must be able to read it."""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def run_hidden():
    # type: () -> None
    """Run the sitecustomize that this one hides, such as Debian's or the project's."""
    path, own = sys.path[:], sys.modules.pop(__name__)
    sys.path[:] = others = [folder for folder in path if os.path.abspath(folder) != HERE]
    try:
        __import__(__name__)
    except ImportError:
        pass
    finally:
        sys.modules.setdefault(__name__, own)
        if sys.path == others:
            sys.path[:] = path
        else:
            sys.path.insert(0, HERE)


def compile_once():
    # type: () -> None
    """Keep the probe's own bytecode in bddup's cache, even where Python is told to write none."""
    cached = globals().get("__cached__") or ""
    if sys.dont_write_bytecode and cached.startswith(HERE) and not os.path.exists(cached) and os.access(HERE, os.W_OK):
        __import__("compileall").compile_dir(HERE, quiet=2)


def refuse():
    # type: () -> None
    """Say that this Python is too old, if it has run a suite."""
    if os.environ.get("BDDUP_PARENT") or not {"behave", "pytest_bdd"} & set(sys.modules):
        return
    import json

    text = "the suite runs on Python " + sys.version.split()[0] + ", and bddup needs 3.8 or later; "
    start = {"ev": "start", "version": 2, "id": "old", "pid": os.getpid(), "time": 1, "dir": HERE}
    problem = {"ev": "problem", "text": text + "give a newer one's command after --, or use --mode static"}
    with open(os.path.join(os.environ["BDDUP_STREAM"], str(os.getpid()) + ".ndjson"), "w") as stream:
        stream.write(json.dumps(start) + "\n" + json.dumps(problem) + "\n")


if os.environ.get("BDDUP_STREAM") and os.environ.get("BDDUP_ROOT"):
    if sys.hexversion < 0x03080000:
        __import__("atexit").register(refuse)
    else:
        compile_once()
        from bddup_probe import start

        start.install()
run_hidden()
