"""Lists the files of a request, and settles what depends on which those are."""

from .context import Context
from .listing import Listing, list_files
from .request import Request


def survey(context: Context, request: Request) -> tuple[Request, Listing]:
    """The request with its old matches declined, if it asks for that, and its files."""
    listing = list_files(context.repository, request.built, request.selection)
    for folder, error in request.broken.items():
        if any(path.startswith(folder) for path in listing.paths):
            raise error
    if request.old_in and listing.candidates:
        from .novelty import with_old_declined  # Most runs compare no matches.

        request = request._replace(selection=with_old_declined(context, request, listing))
    return request, listing
