"""The demo: a made-up outdoor shop, a release that passes and one that is blocked."""

from greenroom_cli.demo.story import show

__all__ = ["show"]
