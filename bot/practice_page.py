"""Mends to simcord's browser page: it has our title, it follows the newest message, and nothing covers a picture."""

from typing import Any

from simcord.preview import Preview
from simcord.preview._server import PreviewServer

# The page scrolls to the message that was pressed or answered, and then loses its place when a menu is taken away or
# a picture loads. So for a while after each new message it is held at the bottom, unless the user scrolls.
_FOLLOW_THE_NEWEST = """
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let newest = null;
  let holdUntil = 0;
  const hold = () => {
    if (performance.now() < holdUntil) timeline.scrollTop = timeline.scrollHeight;
  };
  new MutationObserver(() => {
    const last = [...list.querySelectorAll("article")].at(-1)?.dataset.messageId;
    if (last !== newest) holdUntil = performance.now() + 3000;
    newest = last;
    hold();
  }).observe(list, { childList: true });
  new ResizeObserver(hold).observe(list);
  timeline.addEventListener("scroll", hold);
  for (const event of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(event, () => { holdUntil = 0; }, { passive: true });
  }
}
"""
# A tap still opens the picture, and the download button is there.
_NO_ICON_ON_PICTURES = ".attachment-media .attachment-media-actions { display: none; }"
_OUR_TITLE = 'document.title = "Snapfire practice table";'
_ADDITIONS = {"/app.js": _FOLLOW_THE_NEWEST + _OUR_TITLE, "/preview.css": _NO_ICON_ON_PICTURES}


class _MendedServer(PreviewServer):
    """simcord's server of the page, with our script and style added to its files."""

    async def _static(self, request: Any) -> Any:
        """Serve one of the simulator's static files, with our addition for that path, if any, at its end."""
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{addition}"
        return response


def mended(page: Preview) -> Preview:
    """Give the page, before it starts, a server that adds our script and style, and return it.

    simcord has no hook for that, so this uses its private parts, and its version is pinned.
    """
    page._server = _MendedServer(page)
    return page
