"""Requires SQLCipher, the engine and the sandbox only where they have wheels, and tags ours so.

Markers cannot tell Alpine from Debian, nor 32-bit Raspberry Pi OS from its 64-bit kernel. There pip
would start a Rust or C++ build, and its failure would keep even the boards from installing.
"""

from fnmatch import fnmatchcase

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import sys_tags


def dependencies(config, tags):
    """`tags` are those of the wheels that the installing Python takes."""
    listed = list(config["everywhere"])
    for part in config["where-built"]:
        if any(fnmatchcase(str(tag), wheel) for tag in tags for wheel in part["wheels"]):
            listed += part["dependencies"]
    return listed


class WhereBuilt(MetadataHookInterface):
    """The hook that `tool.hatch.metadata.hooks.custom` configures."""

    def update(self, metadata):
        """Fill in the dependencies for the Python that is installing."""
        metadata["dependencies"] = dependencies(self.config, list(sys_tags()))


def wheel_tag(tags):
    """Choose the closest tag that names the C library: Alpine takes a bare `linux` one too."""
    exact = (tag for tag in tags if tag.platform != "any" and not tag.platform.startswith("linux"))
    return str(next(exact, tags[0]))


class ForThisPlatform(BuildHookInterface):
    """Keeps the wheel off machines on which its dependencies would be wrong."""

    def initialize(self, version, build_data):
        """Tag the wheel for the Python that builds it."""
        build_data["tag"] = wheel_tag(list(sys_tags()))
