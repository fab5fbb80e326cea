"""Finding a pretrained sentence encoder, and running it on ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semdb.arrays import Floats
from semdb.errors import ModelError, missing_extra
from semdb.messages import option

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"

_WEIGHT_FILES = [f"{at}model{kind}.onnx" for kind in ("_quantized", "") for at in ("onnx/", "")]
_TEXTS_AT_ONCE = 32


class Encoder:
    def __init__(self, name: str | None = None) -> None:
        try:
            import onnxruntime  # noqa: PLC0415 (an optional extra)
            from tokenizers import Tokenizer  # noqa: PLC0415
        except ImportError:
            raise missing_extra(option("method", "neural"), "neural") from None
        name = name or os.environ.get("SEMDB_ENCODER") or DEFAULT_ENCODER
        tokenizer_file, weight_file = _find(name, ("tokenizer.json",)), _find(name, _WEIGHT_FILES)
        try:
            tokenizer = Tokenizer.from_file(tokenizer_file)
            tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(
                weight_file, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a base class for its errors
            raise ModelError(f"The encoder {name} can't be loaded: {error}") from None
        self.start, self.end = self._tokenizer.encode("").ids

    def pieces(self, text: str) -> list[int]:
        """The ids of the text's word pieces."""
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def encode(self, texts: list[list[int]]) -> list[Floats]:
        """The last layer's state for each text's start mark, its pieces and its end mark."""
        states, wanted = [], [given.name for given in self._session.get_inputs()]
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = [[self.start, *text, self.end] for text in texts[first:][:_TEXTS_AT_ONCE]]
            lengths = np.array([len(text) for text in batch])
            mask = (np.arange(lengths.max()) < lengths[:, None]).astype(np.int64)
            ids = np.zeros_like(mask)
            ids[mask > 0] = np.concatenate(batch)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            output = self._session.run(None, {name: inputs[name] for name in wanted})[0]
            states += [text[:length] for text, length in zip(output, lengths, strict=True)]
        return states


def _find(name: str, files: Sequence[str]) -> Path:
    """The first of the files that the folder, or the model on Hugging Face, has."""
    if Path(name).is_dir():
        if found := [Path(name, file) for file in files if Path(name, file).exists()]:
            return found[0]
        raise ModelError(f"The encoder folder {name} has none of {', '.join(files)}.")
    import huggingface_hub as hub  # noqa: PLC0415 (an optional extra)

    try:
        for file in files:
            if isinstance(cached := hub.try_to_load_from_cache(name, file), str):
                return Path(cached)
        for file in files:
            try:
                return Path(hub.hf_hub_download(name, file))
            except hub.errors.RemoteEntryNotFoundError:
                continue
    except (OSError, ValueError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ModelError(
            f"Could not fetch {name} from Hugging Face ({cause})."
            " Check the name and the network, or give " + option("encoder") + " a folder."
        ) from error
    raise ModelError(
        f"{name} has none of {', '.join(files)}. Give " + option("encoder") + " an ONNX model."
    )
