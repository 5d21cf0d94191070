"""What the operator sets: environment variables, and the files that they name."""

from service.config.environment import (
    VARIABLES,
    Config,
    ConfigError,
    operator_config_from_environment,
)

__all__ = ["VARIABLES", "Config", "ConfigError", "operator_config_from_environment"]
