"""What the ranker knows about a phrase. Each feature has a name, and one number for each candidate."""

import numpy as np

from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.meaning import Meanings, Phrased
from subtopic.engine.labels.ranker import Features
from subtopic.engine.maths.arrays import gaps
from subtopic.engine.text.grammar import AND, ARTICLE, BEFORE_VERB, HEAD_FIRST, LINK, POSSESSIVE
from subtopic.engine.text.terms import GENERIC, NUMBER, QUERY
from subtopic.engine.text.word_classes import word_classes

_OPENING = 5  # Tokens. Within a text's first few, the place hardly matters.


def features_of(candidates: Candidates) -> Features:
    """Those that need no word table."""
    return _coverage(candidates) | _make_up(candidates) | _grammar(candidates) | _surroundings(candidates)


def _coverage(candidates: Candidates) -> Features:
    """Whether the phrase speaks for the whole group, and for no other."""
    sample, entries = candidates.sample, candidates.entries  # (words, candidates)
    seats, usual = sample.seats[candidates.group], gaps(candidates.edges) / candidates.phrase_uses
    texts_with_last = sample.corpus.text_frequency[sample.entry_term[entries[-1]]]
    share = candidates.phrase_holders / seats
    return {
        "there is a query": np.full(len(candidates), bool(sample.corpus.lexicon.query)),
        "log members": np.log(seats),
        "log members with the phrase": np.log(candidates.phrase_holders),
        "one member has the phrase": candidates.phrase_holders == 1,
        "share with the phrase": share,
        "lag behind the commonest phrase": np.maximum(candidates.commonest[candidates.group] / seats - share, 0),
        "share with all its words": np.sqrt(candidates.coverage),
        "share of those with the phrase": share / candidates.coverage,
        "share with its commonest word": (sample.coverage * sample.informative)[entries].max(axis=0),
        "share with its only word": candidates.coverage * ~candidates.is_word[1],
        "share of all texts with its last word": np.sqrt(texts_with_last / len(sample.corpus)),
        "highest precision": (sample.precision * sample.informative)[entries].max(axis=0),
        "usual wording": usual,
        "log usual wording": np.log(usual),
    }


def _make_up(candidates: Candidates) -> Features:
    """How long the phrase is, and what kinds of word it has."""
    sample, is_word = candidates.sample, candidates.is_word
    corpus, token = sample.corpus, sample.token[candidates.words]  # (words, candidates)
    kind = corpus.term_kind[corpus.token_term[token]]
    any_kind = np.bitwise_or.reduce(kind)
    stop_words = np.maximum(token[1:] - token[:-1] - 1, 0)  # After each word but the last.
    role = np.where(stop_words > 0, sample.roles[corpus.token_form[token[:-1] + 1]], -1)  # Of the first of them.
    return {
        "one word": ~is_word[1],
        "words over three": is_word[3:].sum(axis=0),
        "informative words": (sample.informative[candidates.entries] & is_word).sum(axis=0),
        "query word": any_kind & QUERY > 0,
        "number": any_kind & NUMBER > 0,
        "opens with a generic word": kind[0] & GENERIC > 0,
        "ends in a generic word": kind[-1] & GENERIC > 0,
        "stop words": stop_words.sum(axis=0),
        "possessive": (role == POSSESSIVE).any(axis=0),
        "conjunction": (role == AND).any(axis=0),
        "stop word of a clause": ((role == 0) | (role == BEFORE_VERB)).any(axis=0),
    }


def _grammar(candidates: Candidates) -> Features:
    """Whether it is a noun phrase, or a verb with its object."""
    sample, is_word = candidates.sample, candidates.is_word
    corpus, is_phrase = sample.corpus, is_word[1]
    word = word_classes(corpus, sample.roles, corpus.token_form[sample.token[candidates.words]])  # (words, candidates)
    head = 0 if corpus.lexicon.languages.main in HEAD_FIRST else -1
    has_plural = np.bincount(candidates.phrase, word.plural[head])[candidates.phrase] > 0
    inflected = np.maximum(word.oblique[0], word.oblique[-1])
    plainest = np.ones(candidates.phrase.max() + 1, np.float32)
    np.minimum.at(plainest, candidates.phrase, inflected)
    return {
        "log letters": np.log((word.letters * is_word).sum(axis=0)),
        "abbreviations": (word.abbreviation * is_word).sum(axis=0),
        "name": word.name.min(axis=0),
        "head is a noun": word.noun[head],
        "head is plural": word.plural[head],
        "singular beside a plural": has_plural & (word.plural[head] == 0),
        "head is vague": word.vague[head],
        "one noun": np.sqrt(word.noun[head]) * ~is_phrase,
        "ends in an adjective": word.adjective[-1],
        "ends in a gerund": word.gerund[-1],
        "opens with a noun": word.noun[0] * is_phrase,
        "opens with an adjective": word.adjective[0] * is_phrase,
        "opens with a participle": word.participle[0],
        "later verb": ((word.verb + word.participle) * is_word)[1:].max(axis=0),
        "gerund inside": (word.gerund[1:-1] * is_word[2:]).max(axis=0),
        "inflected": inflected,
        "inflected beside a plainer wording": inflected - plainest[candidates.phrase],
    }


def _surroundings(candidates: Candidates) -> Features:
    """What stands around the phrase, as shares of its uses: whether it is whole, and used as a heading."""
    sample, uses, (start, end) = candidates.sample, candidates.uses, candidates.tokens.T
    corpus, form, capital = sample.corpus, sample.corpus.token_form, sample.corpus.form_capitalised
    before, after, text = form[start - 1], form[end + 1], corpus.token_text[start]
    role_before, place = sample.roles[before], start - corpus.text_starts[text]
    opens_capital, ends_capital = capital[form[start]], capital[form[end]]
    # Only stop words lie between these two and the phrase.
    word_before, word_after = form[sample.token[uses.first - 1]], form[sample.token[uses.last + 1]]
    goes_on = after == word_after
    by_use = {
        "follows an article": (role_before == ARTICLE) | (role_before == POSSESSIVE),
        "follows a number": corpus.form_kind[before] & NUMBER > 0,
        "follows a link": role_before == LINK,
        "follows what verbs follow": role_before == BEFORE_VERB,
        "opens a clause": before == 0,
        "ends a clause": after == 0,
        "same word before": uses.same_before,
        "same word right after": uses.same_after * goes_on,
        "ends in a capitalised word": ends_capital,
        "continues capitalised words": capital[before] & opens_capital,
        "cuts a name or a compound": np.maximum(
            uses.same_before * (capital[word_before] & opens_capital),
            uses.same_after * ((capital[word_after] & ends_capital) | (goes_on & (corpus.form_kind[after] == 0))),
        ),
        "in the first field": start < corpus.field_ends[text, 0],
        "log place in its text": np.log(_OPENING + place),
    }
    shares = dict(zip(by_use, candidates.share_of_uses(np.array(list(by_use.values()), np.float32)), strict=True))
    in_titles = shares["in the first field"] * gaps(candidates.edges) / sample.seats[candidates.group]
    return shares | {"share of titles with it": np.minimum(in_titles, 1)}


def meaning_features(candidates: Candidates, meanings: Meanings, phrased: Phrased) -> Features:
    """Whether the phrase means what the members do, whichever words they use."""
    group, informative = candidates.group, candidates.sample.informative[candidates.entries]
    cosines, word_cosines = phrased.cosines(meanings.centres)
    best = np.zeros(len(meanings.centres), np.float32)
    np.maximum.at(best, group, cosines)
    return {
        "meaning is known": np.ones(len(group)),
        "cohesion": meanings.cohesion[group],
        "cosine": cosines,
        "lag behind the best cosine": best[group] - cosines,
        "lowest cosine of a word": np.where(informative, word_cosines, 1).min(axis=0),
        "cosine of its last word": word_cosines[-1],
        "cosine with the nearest subject": phrased.cosines(meanings.subjects[meanings.nearness.argmax(axis=1)])[0],
        "nearness of that subject": meanings.nearness.max(axis=1)[group],
    }
