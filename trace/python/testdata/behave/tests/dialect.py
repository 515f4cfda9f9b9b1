from behave import given, register_type, then, when

__all__ = ["given", "then", "typed", "when"]


def typed(pattern, **types):
    register_type(**types)
    return pattern
