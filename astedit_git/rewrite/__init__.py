"""Text in, text out: matching, templates, repairs and guards. No files, git or printing."""
