"""The frame that every lab's widget sits in."""

import html
from collections.abc import Callable
from typing import Any

import ipywidgets

from wordlabs.checking.probe import unwritten_function


def live(render: Callable[..., str], **controls: ipywidgets.ValueWidget) -> ipywidgets.VBox:
    """The controls, above the HTML that `render` makes of their values whenever one changes."""
    result = ipywidgets.HTML()

    def update(_change: Any = None) -> None:
        try:
            result.value = render(**{name: control.value for name, control in controls.items()})
        except NotImplementedError as error:
            result.value = (
                f"<p>This widget runs on your <code>{html.escape(unwritten_function(error))}</code>"
                ", which is not written yet. Write it, then run this cell again.</p>"
            )
        except Exception as error:
            result.value = (
                f"<p>With these settings the code stopped: <code>{type(error).__name__}: "
                f"{html.escape(str(error))}</code>. Do the checks above all pass?</p>"
            )

    for control in controls.values():
        control.observe(update, names="value")
    update()
    result.add_class("wordlabs-result")
    return ipywidgets.VBox([*controls.values(), result]).add_class("wordlabs-widget")
