"""Models of the elements and tags that a pack can define."""

from typing import Literal

from sim.content.models.fields import Defence, Definition


class OwnElement(Definition):
    """A custom damage element, in addition to the ten built-in ones."""

    defence: Literal[Defence, "none"]  # the defence that applies against it


class DeclaredTag(Definition):
    """A tag that conditions may reference even if nothing has it."""
