"""Whose an entry is, by the way that Canvas, Moodle and Gradescope name their downloads."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import yaml

from .entries import MEGABYTE, Entry
from .submissions import share_an_exercise

# doejane_101_9001_work.ipynb has the student's number, and then the file's.
CANVAS = re.compile(
    r"(?:(?P<name>[^\sA-Z]+?)_)??(?P<late>LATE_|late_)?(?P<id>[1-9]\d+|anon_[A-Za-z\d]{5})_"
    r"(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# Ann Lee_501_assignsubmission_file_ is a folder, or else the file's name follows.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
GRADESCOPE = "submission_metadata.yml"
LARGEST_METADATA = 100 * MEGABYTE


@dataclass(frozen=True)
class Claim:
    """An entry, under the name that its student gave it, and that student."""

    entry: Entry
    platform: str
    name: str
    id: str = ""
    note: str = ""


Claims = dict[str, list[Claim]]  # by the entry's name in the download; a group has several


def _are_versions(names: Sequence[str]) -> bool:
    """As work.zip and the folder work/ are, or work.ipynb and work (1).ipynb."""
    stems = sorted(name.partition(".")[0] for name in names)
    return all(stem.startswith(stems[0]) for stem in stems)


def _canvas(entries: Sequence[Entry]) -> Claims:
    named = [(entry, found) for entry in entries if (found := CANVAS.fullmatch(entry.name))]
    uploads = defaultdict(list)
    for _, found in named:
        if found["upload"]:
            uploads[found["name"], found["id"], found["upload"]].append(found["file"])
    # Canvas numbers each file. So hw_2027_1_ann and hw_2027_1_bob only look like its names.
    if not all(map(_are_versions, uploads.values())):
        return {}
    # So do cs_229_4711_ann and cs_229_4712_bob, which would make the whole class one student.
    owners = {(found["name"], found["id"]) for _, found in named}
    if len(owners) == 1 and len(uploads) > 1 and share_an_exercise([entry for entry, _ in named]):
        return {}
    claims = {}
    for entry, found in named:
        note = "Canvas says that it was late." if found["late"] else ""
        own = replace(entry, name=found["file"])
        claims[entry.name] = [Claim(own, "Canvas", found["name"] or found["id"], found["id"], note)]
    return claims


def _moodle(entries: Sequence[Entry]) -> Claims:
    claims = {}
    for entry in entries:
        if found := MOODLE.fullmatch(entry.name):
            own = replace(entry, name=found["file"])
            claims[entry.name] = [Claim(own, "Moodle", found["name"], found["id"] or "")]
    return claims


def _submitters(metadata: Entry) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each submission's entry, with the name and the id of each of its students."""
    if metadata.size > LARGEST_METADATA:
        raise ValueError(f"{GRADESCOPE} may have {LARGEST_METADATA // MEGABYTE} MB.")
    try:
        # This loader builds only text, lists and dictionaries, whatever Ruby's tags ask for.
        for name, about in yaml.load(metadata.read(), yaml.CBaseLoader).items():
            people = about.get(":submitters") or []
            yield name, [(one[":name"], one.get(":sid") or one.get(":email", "")) for one in people]
    except (AttributeError, KeyError, TypeError, yaml.YAMLError):
        raise ValueError(f"{GRADESCOPE} is damaged. Export the submissions again.") from None


def _gradescope(entries: Sequence[Entry]) -> Claims:
    by_name = {entry.name: entry for entry in entries}
    if GRADESCOPE not in by_name:
        return {}
    claims: Claims = {GRADESCOPE: []}
    for submission, people in _submitters(by_name[GRADESCOPE]):
        entry = by_name.get(submission, Entry(submission, members=list))
        own = replace(entry, name="") if entry.members else entry
        note = f"A group: {', '.join(name for name, _ in people)}." if people[1:] else ""
        people = people or [(submission, "")]  # a scan that nobody has matched to a student
        claims[submission] = [Claim(own, "Gradescope", *person, note) for person in people]
    return claims


def claims_on(entries: Sequence[Entry]) -> Claims:
    return _canvas(entries) | _moodle(entries) | _gradescope(entries)


def is_a_download(entries: Sequence[Entry], stands_alone: bool) -> bool:
    """Whether a folder with these entries is a platform's, and not one student's.

    A student may keep a folder that a platform has named, or name files as Canvas does by chance.
    """
    claims = claims_on(entries)
    every = list(itertools.chain(*claims.values()))
    if not every or (every[0].platform == "Canvas" and 2 * len(claims) <= len(entries)):
        return False
    return stands_alone or len({claim.name for claim in every}) > 1
