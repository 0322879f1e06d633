"""Prints the seconds in which liteparse turns each PDF into Markdown, without OCR."""

import json
import sys
import time

from liteparse import LiteParse

parser = LiteParse(ocr_enabled=False, output_format="markdown", quiet=True, max_pages=20_000)
for path in sys.argv[1:]:
    start = time.perf_counter()
    text = parser.parse(path).text
    print(json.dumps({"seconds": time.perf_counter() - start, "characters": len(text)}))
