"""A configuration's skills, policy numbers and profile fields, as parts that can be compared and swapped."""

from collections.abc import Iterable, Mapping

from greenroom_contracts.config.configurations import (
    MAX_POLICIES,
    MAX_SKILLS,
    Content,
    Policy,
    Profile,
    Skill,
)
from greenroom_contracts.errors import LimitReached
from greenroom_contracts.values import Item

Part = Skill | Policy | str


def parts_of(configuration: Content) -> dict[Item, Part]:
    return {
        **{Item(kind="skill", id=skill.id): skill for skill in configuration.skills},
        **{Item(kind="policy", id=policy.key): policy for policy in configuration.policies},
        **{Item(kind="profile", id=field): text for field, text in configuration.profile if text is not None},
    }


def with_parts(configuration: Content, edits: Mapping[Item, Part | None]) -> Content:
    """None removes a part. Parts are kept in order of id, so that equal content has an equal hash."""
    parts = sorted({**parts_of(configuration), **edits}.items(), key=lambda pair: pair[0].id)
    skills = [part for _, part in parts if isinstance(part, Skill)]
    policies = [part for _, part in parts if isinstance(part, Policy)]
    if len(skills) > MAX_SKILLS:
        raise LimitReached(f"A workspace may have {MAX_SKILLS} skills at most.")
    if len(policies) > MAX_POLICIES:
        raise LimitReached(f"A workspace may have {MAX_POLICIES} policy numbers at most.")
    profile = Profile.model_validate({item.id: part for item, part in parts if isinstance(part, str)})
    return Content(snapshot=configuration.snapshot, skills=skills, policies=policies, profile=profile)


def parts_as_in(source: Content, items: Iterable[Item]) -> dict[Item, Part | None]:
    parts = parts_of(source)
    return {item: parts.get(item) for item in items if item.kind != "entry"}


def differing(before: Content, after: Content) -> list[Item]:
    old, new = parts_of(before), parts_of(after)
    return [item for item in old | new if old.get(item) != new.get(item)]


def title_of(item: Item, part: Part) -> str:
    match part:
        case Skill():
            return part.name
        case Policy():
            return part.label
        case str():
            return f"Profile: {item.id}"


def text_of(part: Part) -> str:
    """The part in full, to be read in a diff."""
    match part:
        case Skill():
            return (
                f"{part.name} ({'on' if part.enabled else 'off'})\n"
                f"When to use: {part.when_to_use}\n"
                f"Question types: {', '.join(part.question_types) or 'any'}\n\n{part.instructions}"
            )
        case Policy():
            return f"{part.label}: {part.value} {part.unit}".rstrip()
        case str():
            return part
