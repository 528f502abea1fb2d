"""What ast-grep itself makes of a match, white space aside. Snapshots are compared with this."""

from .binding import Bound, prepare


def unrepaired(bound: Bound) -> list[str]:
    """The whole text, with and without a final `;` that the pattern does not mention."""
    site, _ = prepare(bound)
    text = bound.tree.text
    result = "".join(part if isinstance(part, str) else bound.text(part.name) or "" for part in site.template)
    return [text[: site.range[0]] + result + tail + text[site.range[1] :] for tail in {site.tail, ""}]
