"""`make pictures-web`: the manual's picture, of a tablet and two phones."""

import io
import sys

from PIL import Image

from host_tests.web.browser import PHONE, SCREEN, TABLET, arrive, launched

GAP = 24


def main(out):
    with launched() as (chromium, address):
        tablet, phone = (arrive(chromium.new_context(**kind), address) for kind in (TABLET, PHONE))
        tablet.start("ding", people=6)
        tablet.until("sum(map(bool, scene.match.view(None).tops)) == 6", limit_ms=120_000)
        shots = [phone.page.screenshot(), tablet.page.screenshot()]
        phone.start("knock", people=2)
        phone.touch((0, SCREEN))
        phone.wait(100)
        shots.append(phone.page.screenshot())
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    height, x = max(image.height for image in images), 0
    sheet = Image.new("RGBA", (sum(image.width + GAP for image in images) - GAP, height))
    for image in images:
        sheet.paste(image, (x, (height - image.height) // 2))
        x += image.width + GAP
    sheet.save(out, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1])
