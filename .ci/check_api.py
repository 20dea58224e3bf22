"""Fails if code written against the release would meet a missing name or a changed argument."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import griffe

RELEASE = "083a66f9e7b4194a9d6119c69e309c32cee18085"
RELEASED = ("rules", "sheets", "app.cli.main", "app.shell.ZoidsheetApp.__init__")
"""Each of these is held, with every public name inside it."""
PACKAGES = sorted({path.split(".")[0] for path in RELEASED})


def load(root: Path) -> dict[str, griffe.Module]:
    loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)
    return {name: loader.load(name, try_relative_path=False) for name in PACKAGES}


def drop_unreleased(parent: griffe.Object) -> None:
    for name, member in list(parent.members.items()):
        if any(path.startswith(f"{member.path}.") for path in RELEASED):
            drop_unreleased(member)
        elif member.is_alias and member.target_path.split(".")[0] not in PACKAGES:
            continue  # A base class from another library is known by its import.
        elif member.path not in RELEASED:
            del parent.members[name]


def definition(member: griffe.Object | griffe.Alias) -> griffe.Object:
    """What a name stands for, through imports and through assignments like `Old = New`."""
    target = member.final_target if member.is_alias else member
    if target.is_attribute and isinstance(target.value, griffe.ExprName):
        return definition(target.modules_collection[target.value.canonical_path])
    return target


def follow_aliases(old: griffe.Object, new: griffe.Object) -> None:
    """Put each moved or renamed definition back under its old name.

    By itself, griffe skips the arguments of a moved function, and takes `Old = New` for a class
    that has become a variable.
    """
    for name, was in old.members.items():
        if was.is_alias or was.is_attribute or name not in new.members:
            continue
        try:
            new.members[name] = definition(new.members[name])
        except (KeyError, griffe.AliasResolutionError):
            del new.members[name]
        else:
            follow_aliases(was, new.members[name])


def breakages(old_root: Path, new_root: Path) -> Iterator[str]:
    current = load(new_root)
    for name, old in load(old_root).items():
        if name not in RELEASED:
            drop_unreleased(old)
        follow_aliases(old, current[name])
        for breakage in griffe.find_breaking_changes(old, current[name]):
            if breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
                values = (breakage.old_value, breakage.new_value)
                argument = next((v.name for v in values if isinstance(v, griffe.Parameter)), None)
                place = f"{breakage.obj.path}({argument})" if argument else breakage.obj.path
                yield f"{place}: {breakage.kind.value}"


def main() -> None:
    checkout = Path(__file__).resolve().parent.parent
    archive = subprocess.run(
        ["git", "archive", RELEASE, *PACKAGES], cwd=checkout, stdout=subprocess.PIPE
    )
    if archive.returncode:
        sys.exit(f"This needs commit {RELEASE}. In a shallow clone, run `git fetch --unshallow`.")
    with TemporaryDirectory() as release:
        subprocess.run(["tar", "-xf", "-", "-C", release], input=archive.stdout, check=True)
        if found := list(breakages(Path(release), checkout)):
            sys.exit("\n".join([f"These break the API released in {RELEASE[:7]}:", *found]))
    print(f"The API released in {RELEASE[:7]} is intact.")


if __name__ == "__main__":
    main()
