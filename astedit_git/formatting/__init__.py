"""Runs the user's formatters on rewritten files.

settings    which command formats which language, by git's configuration
discovery   the settings to suggest for a project
processes   running those commands, with limits
layout      how much of a formatter's output a file takes                (touched)
places      where the matches of a formatted file stand, and what they suggest
"""
