"""paper-qa's offline indexing of a folder of texts, for speed.py. Run by a Python that has it."""

import asyncio
import os
import sys
from importlib.util import find_spec
from pathlib import Path

# Without these two, its imports download a price list and a tokenizer.
LITELLM = Path(find_spec("litellm").origin).parent
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["TIKTOKEN_CACHE_DIR"] = str(LITELLM / "litellm_core_utils" / "tokenizers")


def refuse_network(event: str, _arguments: object) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("this benchmark is offline")


async def index(folder: Path) -> None:
    from lmi import SparseEmbeddingModel
    from paperqa import Docs, Settings

    settings = Settings(embedding="sparse", parsing={"use_doc_details": False, "multimodal": False})
    docs, model, files = Docs(), SparseEmbeddingModel(), sorted(folder.iterdir())
    for file in files:
        await docs.aadd(
            file, citation=file.stem, docname=file.stem, settings=settings, embedding_model=model
        )
    if len(docs.docs) != len(files):
        sys.exit(f"paper-qa took {len(docs.docs)} of {len(files)} texts.")
    if files:  # it builds its index for the first query
        await docs.retrieve_texts("results", 10, settings=settings, embedding_model=model)


if __name__ == "__main__":
    sys.addaudithook(refuse_network)
    asyncio.run(index(Path(sys.argv[1])))
