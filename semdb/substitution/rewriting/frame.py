"""What an English sentence asks of the word in the target's place, read from its parse."""

from typing import NamedTuple

from semdb.parsing.parses import NO_TOKEN
from semdb.parsing.targets import Target
from semdb.substitution.rewriting.dictionary import listed_forms, paradigms, word_list
from semdb.substitution.rewriting.morphology import can_be_bare, needs_determiner, person_of

FINITE = ("VBD", "VBP", "VBZ")
SUBJECT, OBJECT, POSSESSIVE, POSSESSIVE_ALONE, REFLEXIVE = range(5)  # in the table of pronouns
_TAG_OF_FEATURE = {
    "VerbForm=Ger": "VBG",
    "Tense=Pres|VerbForm=Part": "VBG",
    "VerbForm=Part": "VBN",
    "Tense=Past": "VBD",
    "Tense=Pres": "VBP",
}
_RELATIVES = ("who", "which", "that")


class Needs(NamedTuple):
    """All that a substitute's form depends on, so that forms can be cached across sentences."""

    pos: str
    tag: str = ""  # the Penn tag to inflect for, with JJR and JJS for adverbs too
    person: str = "it"
    case: int = SUBJECT
    adds_degree_word: bool = False  # "more" or "most", where there is no form with a suffix
    is_quantified: bool = False  # by a word such as "much", which a singular can't follow
    be_for_do: str = ""  # the tense of a "do" whose place "be" would take
    needs_do: bool = False  # "isn't" becomes "doesn't seem"


class Frame:
    def __init__(self, target: Target) -> None:
        parses, self.target, self.token = target.parses, target, target.token
        self.tokens = target.sentence_tokens()
        self.forms = {t: parses.form_at(t) for t in self.tokens}
        self.heads = {t: int(parses.head[t]) for t in self.tokens}
        self.labels = {t: parses.labels[parses.label[t]] for t in self.tokens}
        self.is_noun = target.word.pos in ("noun", "propn")
        self.determiners = [
            t
            for t in self.children(self.token, "det", "amod")
            if self.is_noun and self.text(t) in paradigms("determiners") and t < self.token
            # "A little dog" is small, and "a few dogs" are not one dog.
            if not (self.text(t) == "little" and needs_determiner(target.word.lemma))
            if self.text(t + 1) != "few"
        ]
        self.degree_word = self._degree_word()
        self.needs = self._needs()

    def text(self, token: int) -> str:
        return self.forms[token].text.lower().replace("’", "'") if token in self.forms else ""

    def lemma(self, token: int) -> str:
        return self.forms[token].lemma.lower() if token in self.forms else ""

    def has_label(self, token: int, *labels: str) -> bool:
        label = self.labels.get(token, "")
        return label in labels or label.partition(":")[0] in labels

    def children(self, token: int, *labels: str) -> list[int]:
        return [t for t in self.tokens if self.heads[t] == token and self.has_label(t, *labels)]

    def phrase(self, token: int) -> list[int]:
        """The token and all that depends on it, in order."""
        below = (
            t for child in self.tokens if self.heads[child] == token for t in self.phrase(child)
        )
        return sorted([token, *below])

    def clause(self, verb: int) -> int:
        return self.heads[verb] if self.has_label(verb, "aux", "cop") else verb

    def subject(self, verb: int) -> int:
        """For "that" in "facts that matter", the noun."""
        clause = self.clause(verb)
        while not (own := self.children(clause, "nsubj", "csubj") or self.children(clause, "expl")):
            if not self.has_label(clause, "conj"):
                return NO_TOKEN
            clause = self.heads[clause]
        is_relative = self.text(own[0]) in _RELATIVES and self.has_label(clause, "acl")
        subject = self.heads[clause] if is_relative else own[0]
        whole = (
            self.children(subject, "nmod") if self.text(subject) in word_list("portions") else []
        )
        return whole[0] if whole else subject

    def is_coordinated(self, token: int) -> bool:
        conjuncts = self.children(token, "conj")
        return any(
            self.text(c) == "and" for t in (token, *conjuncts) for c in self.children(t, "cc")
        )

    def is_plural(self, token: int) -> bool:
        form = self.forms[token]
        return form.xpos in ("NNS", "NNPS") or "Number=Plur" in form.feats

    def verb_tag(self, token: int) -> str:
        form, text = self.forms[token], self.text(token)
        by_features = (tag for feature, tag in _TAG_OF_FEATURE.items() if feature in form.feats)
        tag = form.xpos if form.xpos.startswith("VB") else next(by_features, "")
        if text.isalpha() and text != self.lemma(token) and self.lemma(token) != "be":
            # The spelling can overrule the tagger, which may not have seen a verb at all.
            tags = ("VBN", "VBD", "VBG", "VBZ")
            spelled = [t for t in tags if text in listed_forms(self.lemma(token), "verb", t)]
            if tag not in spelled and (spelled or not tag):
                ending = "VBG" if text.endswith("ing") else "VBZ" if text.endswith("s") else "VBN"
                tag = spelled[0] if spelled else ending
        if (
            tag == "VB"
            and self.has_label(token, "conj")
            and not self.children(token, "aux", "mark")
        ):
            first = self.heads[token]
            leader = [*self.children(first, "aux", "cop"), first][0]
            is_present = self.forms[leader].xpos == "VBP" and not self.has_label(leader, "aux")
            return "VBP" if is_present else tag
        if tag in ("VBD", "VBN") and self.clause(token) == token:
            if any(self.lemma(t) in ("be", "have") for t in self.children(token, "aux")):
                return "VBN"
            if self.children(token, "obj") and self.children(token, "nsubj"):
                return "VBD"
        return tag

    def person(self, verb: int) -> str:
        tag, text, subject = self.verb_tag(verb), self.text(verb), self.subject(verb)
        if tag == "VBZ" or (tag == "VBP" and text.endswith("s") and text != self.lemma(verb)):
            return "it"
        if self.text(subject) == "i" and not self.is_coordinated(subject) and text != "were":
            return "I"
        if tag == "VBP" or text == "were":
            return "I" if text in ("am", "'m") else "they"
        if subject == NO_TOKEN or text == "was":
            return "it"
        plural = self.is_plural(subject) or self.is_coordinated(subject)
        return person_of(self.text(subject), plural=plural)

    def supporting_do(self) -> int:
        """The "did" of "didn't seem". That of an order stays even before "be"."""
        helpers = [t for t in self.children(self.token, "aux") if self.lemma(t) == "do"]
        return helpers[0] if helpers and self.subject(self.token) != NO_TOKEN else NO_TOKEN

    def after_do(self) -> int:
        """The token that a plain verb would follow, if the target is negated or inverted."""
        last, subject = self.token, self.subject(self.token)
        if self.lemma(last) not in ("be", "have") or self.verb_tag(last) not in FINITE:
            return NO_TOKEN
        last += self.text(last + 1) in ("not", "n't")
        asks = self.text(self.tokens[-1]) == "?" and subject != NO_TOKEN
        if asks and self.phrase(subject)[0] == last + 1:
            last = self.phrase(subject)[-1]
            last += self.text(last + 1) == "not"
        return NO_TOKEN if last == self.token else last

    def whole_of(self) -> str:
        """The "kind" of "kind of fact"."""
        is_of = any(self.text(t) == "of" for t in self.children(self.token, "case"))
        return self.lemma(self.heads[self.token]) if is_of else ""

    def _degree_word(self) -> int:
        """The "more" of "more powerful". "A most powerful navy" compares nothing."""
        before = self.token - 1
        is_degree = self.text(before) in ("more", "most") and self.has_label(before, "advmod")
        is_intensifier = self.text(before) == "most" and self.text(before - 1) == "a"
        is_compared = self.target.word.pos in ("adj", "adv") and is_degree and not is_intensifier
        return before if is_compared else NO_TOKEN

    def _needs(self) -> Needs:
        token, pos, text = self.token, self.target.word.pos, self.text(self.token)
        if pos == "verb":
            do = self.supporting_do()
            return Needs(
                pos,
                self.verb_tag(token),
                self.person(token if do == NO_TOKEN else do),
                be_for_do="" if do == NO_TOKEN else self.verb_tag(do),
                needs_do=self.after_do() != NO_TOKEN,
            )
        if pos == "pron":
            return Needs(pos, case=self._case())
        if pos == "noun":
            is_plural = self.is_plural(token) or text == self.lemma(token) + "s"
            amounts = ("much", "little", "less", "more", "enough")
            modifiers = set(map(self.text, self.children(token, "det", "amod")))
            is_quantified = can_be_bare(self.target.word.lemma) and (
                not modifiers.isdisjoint(amounts) or self.whole_of() in ("lot", "plenty", "amount")
            )
            return Needs(pos, "NNS" if is_plural else "", is_quantified=is_quantified)
        if self.degree_word != NO_TOKEN:
            return Needs(pos, "JJR" if self.text(self.degree_word) == "more" else "JJS")
        form = self.forms[token]
        is_marked = form.xpos in ("JJR", "JJS", "RBR", "RBS") or text != self.lemma(token)
        if pos == "propn" or not is_marked or text in word_list("quantifiers"):
            return Needs(pos)
        tag = "JJS" if text.endswith("st") else "JJR" if text.endswith(("er", "worse")) else ""
        is_weak = text in word_list("weak_comparatives") and self.text(token + 1) != "than"
        return Needs(pos, tag, adds_degree_word=not is_weak)

    def _case(self) -> int:
        text = self.text(self.token)
        row = paradigms("pronouns").get("us" if text == "'s" else text, [])
        cases = [case for case, word in enumerate(row) if word.lower() == text]
        if len(cases) == 1 or text.endswith(("self", "selves")):
            return cases[0] if cases else REFLEXIVE
        if self.has_label(self.token, "nmod:poss") and cases:
            return POSSESSIVE
        role = self.heads[self.token] if self.has_label(self.token, "conj") else self.token
        is_subject = self.has_label(role, "nsubj", "expl") and text != "her"
        return POSSESSIVE_ALONE if text == "his" else SUBJECT if is_subject else OBJECT
