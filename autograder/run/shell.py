"""An IPython shell that meets a notebook's code as JupyterLab's does, with no kernel around it."""

import ast
import builtins
import contextlib
import io
import subprocess
import sys
import traceback
from types import CodeType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

Output = dict[str, Any]

_MAX_STREAM = 20_001
_MAX_OUTPUTS = 50
_MAX_DISPLAY = 2_000_000
_EMPTY_INPUTS = 20


class Outputs:
    """What the running cell has shown, up to a bound."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.items: list[Output] = []
        self.text_room, self.display_room = _MAX_STREAM, _MAX_DISPLAY

    def write(self, stream: str, text: str) -> None:
        if self.text_room <= 0 or not text:
            return
        text = text[: self.text_room]
        self.text_room -= len(text)
        if self.items and self.items[-1].get("name") == stream:
            self.items[-1]["text"] += text
        elif len(self.items) < _MAX_OUTPUTS:
            self.items.append({"output_type": "stream", "name": stream, "text": text})

    def show(self, data: dict[str, Any]) -> None:
        from base64 import b64encode

        texts = {
            kind: b64encode(value).decode() if isinstance(value, bytes) else value
            for kind, value in data.items()
            if isinstance(value, str | bytes)
        }
        self.display_room -= sum(map(len, texts.values()))
        if self.display_room > 0 and len(self.items) < _MAX_OUTPUTS:
            self.items.append({"output_type": "display_data", "data": texts})


_outputs = Outputs()


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        _outputs.write(self._name, text)
        return len(text)

    def close(self) -> None:
        """As in a kernel, the next cell can still print."""


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        _outputs.show(data)

    def clear_output(self, wait: bool = False) -> None:
        _outputs.clear()


class _ResultHook(DisplayHook):
    text: str | None = None

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        self.text = format_dict.get("text/plain")
        _outputs.show(format_dict)

    def finish_displayhook(self) -> None:
        self._is_active = False


class Shell(InteractiveShell):
    displayhook: _ResultHook
    _inputs = 0

    @classmethod
    def create(cls) -> "Shell":
        config = Config()
        # With no history, a later cell can't read the hidden tests of an earlier one.
        config.HistoryManager.enabled = False
        shell = cls.instance(
            config=config, displayhook_class=_ResultHook, display_pub_class=_Publisher
        )
        shell.push({"exit": sys.exit, "quit": sys.exit})
        builtins.input = shell._input
        return shell

    def run_notebook_cell(self, source: str, is_python: bool) -> dict[str, Any]:
        """Its outputs, and how it ended. `is_python` says that it has no magics."""
        _outputs.clear()
        sys.stdout, sys.stderr = _Stream("stdout"), _Stream("stderr")
        self.displayhook.text = None
        if is_python and (parts := self._compile_plain(source)):
            error = self._run_plain(parts)
        else:
            result = self.run_cell(source)
            error = result.error_before_exec or result.error_in_exec
        reply: dict[str, Any] = {"outputs": _outputs.items, "result": self.displayhook.text}
        reply["error"] = None if error is None else type(error).__name__
        if error is not None:
            _outputs.items.append(_error_output(error))
        return reply

    def _compile_plain(self, source: str) -> list[CodeType]:
        """Nothing if the cell needs IPython, as for `await`. It takes twice as long over a cell."""
        try:
            name = self.compile.cache(source, self.execution_count)
            tree: Any = self.compile.ast_parse(source, name)
            shown = [tree.body.pop()] if tree.body and isinstance(tree.body[-1], ast.Expr) else []
            parts = [(tree, "exec")]
            parts += [(ast.Interactive([last]), "single") for last in shown]
            return [self.compile(part, name, mode) for part, mode in parts]
        except Exception:
            return []

    def _run_plain(self, parts: list[CodeType]) -> BaseException | None:
        try:
            with self.builtin_trap, self.display_trap:
                for part in parts:
                    exec(part, self.user_ns)
        except BaseException as error:
            return error
        finally:
            # This is what draws a cell's figures.
            self.events.trigger("post_execute")
        return None

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """IPython's own tracebacks are slow to make. `run_notebook_cell` reports errors."""

    showsyntaxerror = showindentationerror = showtraceback

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        """`%matplotlib widget` or `qt` may work for the student, and must not end the cell."""
        return super().enable_matplotlib("inline")

    def init_virtualenv(self) -> None:
        pass

    # IPython runs `!` commands on a pseudo-terminal, which confined code can't open.
    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        text = subprocess.getoutput(self.var_expand(cmd, depth=depth + 1))
        return SList(text.splitlines()) if split else text

    def system(self, cmd: str) -> None:
        print(self.getoutput(cmd, split=False, depth=1))

    def _input(self, prompt: object = "") -> str:
        """No one is there: answer as if with Enter, so that the rest of the cell runs."""
        self._inputs += 1
        if self._inputs > _EMPTY_INPUTS:
            raise EOFError("there is no one to answer input() during marking")
        return ""


def _error_output(error: BaseException) -> Output:
    message = ""
    with contextlib.suppress(Exception):
        message = str(error)[:500]
        if isinstance(error, SyntaxError) and error.lineno:
            message = f"{error.msg[:500]} (line {error.lineno})"
    lines = [
        f"line {number}, in {frame.f_code.co_name}"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename.startswith("<ipython-input")
    ]
    name = type(error).__name__
    lines = [*lines[-10:], f"{name}: {message}"]
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": lines}
