"""Writes reference/: the f32 vectors of texts.json from sentence-transformers, in thousandths,
and the tokens of the compact model."""

import json
from pathlib import Path

from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

HERE = Path(__file__).parent
TEXTS = json.loads((HERE / "texts.json").read_text(encoding="utf-8"))

for name, role, prefix in [
    ("sentence-transformers/all-MiniLM-L6-v2", "passage", ""),
    ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "passage", ""),
    ("intfloat/e5-small-v2", "passage", "passage: "),
    ("intfloat/e5-small-v2", "query", "query: "),
]:
    model = SentenceTransformer(name, device="cpu").float()
    vectors = model.encode(TEXTS, prompt=prefix, normalize_embeddings=True, batch_size=1)
    rows = (",".join(str(round(1000 * value)) for value in row) for row in vectors.tolist())
    path = HERE / "reference" / f"{name.split('/')[1]}.{role}.csv"
    path.write_text("".join(f"{row}\n" for row in rows))

tokenizer = Tokenizer.from_pretrained("ibm-granite/granite-embedding-107m-multilingual")
tokenizer.no_padding()
tokenizer.enable_truncation(256)
rows = (",".join(map(str, tokenizer.encode(text).ids)) for text in TEXTS)
(HERE / "reference" / "xlm-roberta.tokens.csv").write_text("".join(f"{row}\n" for row in rows))
