"""The settings that nbgrader_config.py may give, with their defaults."""

from traitlets import Dict, Float, Int, Unicode
from traitlets.config import Configurable


class Wordlabs(Configurable):
    seed = Int(0, help="Draws the hidden cases.").tag(config=True)
    vectors = Unicode("starter", help="The word vectors of the next build.").tag(config=True)


class Limits(Configurable):
    """What one submission may use. Each is well above what an honest notebook needs."""

    file_megabytes = Float(300, help="All of a submission's files, unzipped.").tag(config=True)
    files = Int(2000, help="Files in a submission.").tag(config=True)
    cells = Int(2000, help="Cells in a notebook.").tag(config=True)
    cell_characters = Int(500_000, help="The text of one cell, bar pictures.").tag(config=True)
    notebook_characters = Int(2_000_000, help="The text of all its cells.").tag(config=True)
    cell_seconds = Float(30, help="Running one cell.").tag(config=True)
    check_seconds = Float(10, help="Running one exercise on all its cases.").tag(config=True)
    notebook_seconds = Float(600, help="All that is run for one notebook.").tag(config=True)
    memory_megabytes = Int(2048, help="Memory, beyond the loaded libraries.").tag(config=True)
    processes = Int(64, help="Processes and threads at one time.").tag(config=True)
    disk_megabytes = Int(256, help="What the code writes to its folder.").tag(config=True)
    output_characters = Int(2_000_000, help="Output kept for one notebook.").tag(config=True)


class Deadlines(Configurable):
    """When work is due, and what lateness costs. A time is written "2026-09-18 23:59"."""

    timezone = Unicode("", help="Of these times and the LMS's.").tag(config=True)
    due = Dict(help="{lab: time}").tag(config=True)
    extensions = Dict(Dict(), help='{lab: {student: time or "waived"}}').tag(config=True)
    handed_in = Dict(Dict(), help="{lab: {student: time}}, over the LMS's word.").tag(config=True)
    grace_minutes = Float(0, min=0, help="Lateness that is overlooked.").tag(config=True)
    percent_per_day = Float(0, min=0, max=100, help="Lost for each day begun.").tag(config=True)
    most_percent = Float(100, min=0, max=100, help="The most that is lost.").tag(config=True)
    percent_if_only_late = Float(
        None, allow_none=True, min=0, max=100, help='Lost where the LMS says only "late".'
    ).tag(config=True)
