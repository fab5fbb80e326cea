"""Features from a pretrained sentence encoder, on ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.errors import ModelError, missing_extra
from semdb.messages import option
from semdb.parsing.targets import Target
from semdb.substitution.context_fit import Features

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"

_WEIGHT_FILES = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
_TOKENS_EACH_SIDE = 10
_MAX_PIECES_EACH_SIDE = 60
_TEXTS_AT_ONCE = 32


class Encoder:
    def __init__(self, name: str | None = None) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer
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
        self._start, self._end = self._tokenizer.encode("").ids

    def features(self, target: Target, forms: Sequence[str]) -> Features:
        """What changes when each form takes the target's place. `forms[0]` is the target's own."""
        written, token = target.parses.written(), target.token
        before = self._pieces("".join(written[max(token - _TOKENS_EACH_SIDE, 0) : token]))
        following = range(token + 1, min(token + 1 + _TOKENS_EACH_SIDE, len(written)))
        dropped = target.particle_token()
        after = self._pieces("".join(written[i] for i in following if i != dropped))
        before, after = before[-_MAX_PIECES_EACH_SIDE:], after[:_MAX_PIECES_EACH_SIDE]
        words = [self._pieces(form)[:_MAX_PIECES_EACH_SIDE] or [self._end] for form in forms]

        left, right = len(before) + 1, len(after) + 1
        in_place = self._encode(
            [[self._start, *before, *word, *after, self._end] for word in words]
        )
        word = unit_rows(np.array([states[left:-right].mean(axis=0) for states in in_place]))
        sentence = unit_rows(np.array([states.mean(axis=0) for states in in_place]))
        around = unit_rows(
            np.array([np.vstack([states[:left], states[-right:]]) for states in in_place])
        )
        alone = unit_rows(
            np.array(
                [
                    s.mean(axis=0)
                    for s in self._encode([[self._start, *w, self._end] for w in words])
                ]
            )
        )
        drift = 1 - np.einsum("wtd,td->wt", around, around[0])

        def closeness(distance: Floats) -> Floats:
            return -np.log(np.maximum(distance, 0) + 1e-3)

        return {
            "neural.word": word @ word[0],
            "neural.word_log": closeness(1.05 - word @ word[0]),
            "neural.sentence": closeness(1 - sentence @ sentence[0]),
            "neural.around": closeness(drift.mean(axis=1)),
            "neural.beside": closeness(drift[:, left - 1 : left + 1].mean(axis=1)),
            "neural.most_moved": closeness(drift.max(axis=1)),
            "neural.alone": alone @ alone[0],
            "neural.alone_to_use": alone @ word[0],
            "neural.use_to_alone": word @ alone[0],
            "neural.kept_meaning": (word * alone).sum(axis=1),
            "neural.alone_to_sentence": alone @ sentence[0],
            "neural.pieces": np.log([len(pieces) for pieces in words]),
        }

    def _pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _encode(self, texts: list[list[int]]) -> list[Floats]:
        """The last layer's state for every piece of each text."""
        states = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = texts[start : start + _TEXTS_AT_ONCE]
            lengths = np.array([len(text) for text in batch])
            mask = np.arange(lengths.max()) < lengths[:, None]
            ids = np.zeros(mask.shape, dtype=np.int64)
            ids[mask] = np.concatenate(batch)
            inputs = {
                "input_ids": ids,
                "attention_mask": mask.astype(np.int64),
                "token_type_ids": 0 * ids,
            }
            output = self._session.run(
                None, {i.name: inputs[i.name] for i in self._session.get_inputs()}
            )[0]
            states += [text[:length] for text, length in zip(output, lengths, strict=True)]
        return states


def _find(name: str, files: Sequence[str]) -> Path:
    """The first of the files that the folder, or the model on Hugging Face, has."""
    if Path(name).is_dir():
        if found := [Path(name, file) for file in files if Path(name, file).exists()]:
            return found[0]
        raise ModelError(f"The encoder folder {name} has none of {', '.join(files)}.")
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    try:
        for file in files:
            if isinstance(cached := try_to_load_from_cache(name, file), str):
                return Path(cached)
        for file in files:
            try:
                return Path(hf_hub_download(name, file))
            except errors.RemoteEntryNotFoundError:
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
