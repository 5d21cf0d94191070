"""The features that need a library which is not always installed."""


def how_to_get(feature: str, extra: str) -> str:
    return (
        f"{feature} needs an extra. Use the image that is built with --target full, "
        f"or in a checkout, run: pip install '.[{extra}]'"
    )
