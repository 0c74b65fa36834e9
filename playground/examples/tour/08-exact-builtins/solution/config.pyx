from collections.abc import Mapping


def configure(settings: Mapping):
    return "configured"
