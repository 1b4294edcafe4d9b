import re

import numpy as np

import gapviz as gv


def mistakes(learner, stream):
    return gv.classify(learner, *stream).expected_mistakes


def top_label_errors(learner, stream):
    run = gv.classify(learner, *stream)
    return np.mean(run.scores.argmax(1) != run.labels)


def sentence(picture, *values):
    return picture.draw().update(*values)


def numbers_in(text):
    return [float(number) for number in re.findall(r"(?<![\w.])\d+(?:\.\d+)?", text)]


def numbers(picture):
    """For a setting of the controls, the numbers in the picture's sentence."""
    update = picture.draw().update
    found = lambda text: re.findall(r"-?\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", "", text))
    return lambda *setting: [float(number) for number in found(update(*setting))]
