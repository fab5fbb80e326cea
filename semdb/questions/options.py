"""The options that questions on several subjects share."""

from typing import Annotated, Literal

from semdb.parsing.words import FunctionClass, PartOfSpeech
from semdb.questions.request import about

Direction = Literal["dependents", "heads"]

Word = Annotated[str, about("A word, in any case or form.")]
Pos = Annotated[PartOfSpeech, about("The word's part of speech.")]
AnyPos = Annotated[Literal[PartOfSpeech, FunctionClass], about("The word's part of speech.")]
Top = Annotated[int, about("How many results to give.", ge=0)]
Where = Annotated[str, about("Only documents like this, as in 'year>=1900 and genre=fiction'.")]
SpaceName = Annotated[str, about("The space whose vectors answer.")]
Sentence = Annotated[str, about("A sentence, in quotes.")]
TargetWord = Annotated[str, about("One of its words, in any form.")]
Offset = Annotated[int, about("The target's character position, from 0.", ge=0)]
SentenceCount = Annotated[int, about("How many sentences to show for each.", ge=0)]
