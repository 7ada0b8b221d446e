"""The bad rows of a file, collected so that one refusal names them all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from greenroom_contracts.errors import Invalid


class RowErrors(list[tuple[str, str]]):
    """Each is a place, such as "row 3", and the reason."""

    def add(self, place: str, reason: str) -> None:
        self.append((place, reason))

    @contextmanager
    def catching(self, place: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self.add(place, Invalid.because(error).detail)
        except (ValueError, Invalid) as error:
            self.add(place, str(error))

    def raise_if_any(self, most_named: int = 20) -> None:
        in_order = sorted(self, key=lambda each: [int(number) for number in re.findall(r"\d+", each[0])])
        if named := in_order[:most_named]:
            more = f"; and {len(self) - len(named)} more" if len(self) > len(named) else ""
            errors = [{"field": place, "message": reason} for place, reason in named]
            raise Invalid(f"Nothing was imported. {'; '.join(map(': '.join, named))}{more}", errors=errors)
