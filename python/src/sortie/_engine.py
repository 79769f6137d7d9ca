"""The `sortie env` process, and the lines that are exchanged with it."""

import contextlib
import json
import os
import secrets
import subprocess
import tempfile
import threading
import warnings
import weakref
from pathlib import Path
from typing import IO, Any, NoReturn

PROTOCOL = 1
LAYOUT = 1
START_SECONDS = 20.0
EXIT_SECONDS = 2.0

# Where a standalone bot keeps its copy of the program.
BUNDLED = Path(__file__).with_name("sortie.exe" if os.name == "nt" else "sortie")

StrPath = str | os.PathLike[str]
Reply = dict[str, Any]


_this_process = os.getpid()  # asking at every step would cost a system call


def _note_fork() -> None:
    global _this_process
    _this_process = os.getpid()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


class EngineError(RuntimeError):
    """The `sortie` program is missing, does not fit this package, or has ended."""


def find_binary(binary: StrPath | None) -> str:
    """Return the path of the program: the one named, the bundled one, or the one on PATH."""
    if binary is None and BUNDLED.exists():
        binary = BUNDLED
    named = os.fspath(binary) if binary is not None else os.environ.get("SORTIE_BINARY")
    name = os.path.expanduser(named or BUNDLED.name)
    # Not shutil.which: it asks what the real user may run, who in a sandbox is nobody.
    for folder in [""] if os.path.dirname(name) else os.get_exec_path():
        if os.path.isfile(path := os.path.join(folder, name)):
            return os.path.abspath(path)
    if named:
        origin = "SORTIE_BINARY" if binary is None else "the binary"
        raise EngineError(f"{origin} is {named!r}, and there is no such file")
    raise EngineError(
        "the sortie program is not on PATH: put it there, from a release archive or with"
        " `go install ./cmd/sortie` in a clone, or give its path as binary=... or in the variable"
        " SORTIE_BINARY"
    )


class Engine:
    """A running engine. It ends when it is closed or collected, and when Python ends."""

    def __init__(self, binary: StrPath | None) -> None:
        self.path = find_binary(binary)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the process
        try:
            # In a session of its own, Ctrl-C interrupts Python and leaves the games as they are.
            self.process = subprocess.Popen(
                [self.path, "env"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                start_new_session=True,
            )
        except OSError as error:
            self._errors.close()
            raise EngineError(f"{self.path} cannot be started: {error.strerror}") from error
        self._owner = _this_process
        self.close = weakref.finalize(self, _stop, self.process, self._errors, self._owner)
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self._interrupted = False
        self._ending = "the environment is closed"
        try:
            self._check_greeting()
        except BaseException:
            self.close()
            raise

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "an environment cannot be copied or pickled, since its games are in another process:"
            " use copy_state() and restore_state()"
        )

    def _check_greeting(self) -> None:
        lines: list[bytes] = []
        # The thread has a pipe of its own, so that closing ours never waits for it.
        pipe = os.dup(self._output.fileno())

        def listen() -> None:
            with open(pipe, "rb") as output:
                lines.append(output.readline(4096))

        listener = threading.Thread(target=listen, daemon=True)
        listener.start()
        listener.join(START_SECONDS)
        if not lines:
            self.process.kill()
            raise EngineError(f"{self.path} is not Sortie: it was silent for {START_SECONDS:g} s")
        if not lines[0]:
            said = self._last_words()
            if "unknown command" in said:
                raise EngineError(f"{self.path} is too old for this package: upgrade Sortie")
            raise EngineError(f"{self.path} ended at once: {said}")
        try:
            greeting = json.loads(lines[0])
            protocols, layouts = list(greeting["protocols"]), list(greeting["layouts"])
        except (ValueError, TypeError, KeyError):
            raise EngineError(f"{self.path} is not Sortie: it said {lines[0][:80]!r}") from None
        if PROTOCOL not in protocols or LAYOUT not in layouts:
            raise EngineError(
                f"{self.path} has protocols {protocols} and layouts {layouts}, and this package"
                f" needs {PROTOCOL} and {LAYOUT}: install both from the same release"
            )

    def _last_words(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(EXIT_SECONDS)
        self._errors.seek(0)
        said = self._errors.read(2000).decode(errors="replace").strip()
        status = self.process.returncode
        how = f"killed by signal {-status}" if status and status < 0 else f"exit status {status}"
        return f"{how}: {said}" if said else how

    def _fail(self) -> NoReturn:
        if self.close.alive:
            self._ending = f"the engine {self.path} has ended ({self._last_words()})"
            self.close()
        raise EngineError(self._ending) from None

    def _exchange(self, line: bytes) -> bytes:
        try:
            self._input.write(line)
            self._input.flush()
            answer: bytes = self._output.readline()
        except (BrokenPipeError, ValueError):
            self._fail()
        if not answer.endswith(b"\n"):
            self._fail()
        return answer

    def settle(self) -> None:
        """Make sure that it can be used, and drop the reply to a request that Ctrl-C cut off."""
        if self._owner != _this_process:
            raise EngineError("this environment belongs to the parent process: make another here")
        if self._input.closed:
            self._fail()
        if self._interrupted:
            token = secrets.token_hex(8).encode()
            # The first line spoils a request that was only partly written.
            answer = self._exchange(b'?\n{"do":"echo","say":"%s"}\n' % token)
            while token not in answer:
                answer = self._exchange(b"")
            self._interrupted = False

    def send(self, line: bytes) -> Reply:
        """Send a line, and return the reply. A refusal is a ValueError."""
        self.settle()
        self._interrupted = True
        answer = self._exchange(line)
        self._interrupted = False
        if answer == b"\n":
            return {}
        reply: Reply = json.loads(answer)
        for warning in reply.get("warnings", ()):
            warnings.warn(warning, RuntimeWarning, stacklevel=2)
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply

    def request(self, do: str, **fields: object) -> Reply:
        return self.send(json.dumps({"do": do, **fields}).encode() + b"\n")


def _stop(process: "subprocess.Popen[bytes]", errors: IO[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return  # a forked copy of Python leaves its parent's engine alone
    assert process.stdin and process.stdout
    # A forked copy may hold the pipe open, so closing it is not enough.
    with contextlib.suppress(OSError):
        process.stdin.write(b'{"do":"close"}\n')
    for file in process.stdin, process.stdout, errors:
        with contextlib.suppress(OSError):
            file.close()
    for urge in process.terminate, process.kill:
        try:
            process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            urge()
    process.wait()
