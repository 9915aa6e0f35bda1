"""Map files, made to order."""

import base64
import io
import json

from PIL import Image

RED, BLUE = (200, 0, 0), (0, 0, 200)


def picture(width=400, height=300, kind="PNG", mode="RGB"):
    """Red on the left, and blue on the right."""
    image, out = Image.new("RGB", (width, height), BLUE), io.BytesIO()
    image.paste(RED, (0, 0, width // 2, height))
    image.convert(mode).save(out, kind)
    return out.getvalue()


def universal(size=(4, 3), origin=(0, 0), walls=(), doors=(), furniture=None, image=None, **more):
    def pair(point):
        return {"x": point[0], "y": point[1]}

    document = {
        "format": 0.3,
        "resolution": {"map_origin": pair(origin), "map_size": pair(size), "pixels_per_grid": 100},
        "line_of_sight": [list(map(pair, wall)) for wall in walls],
        "portals": [{"bounds": list(map(pair, bounds)), "closed": closed} for *bounds, closed in doors],
        "image": base64.b64encode(image or b"").decode(),
    }
    if furniture:
        document["objects_line_of_sight"] = [list(map(pair, outline)) for outline in furniture]
    return json.dumps(document | more).encode()
