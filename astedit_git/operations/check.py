"""Finds what repeating the rules would change, and saves nothing."""

from ..config.wanted import Rules
from ..planning.context import Context
from ..planning.request import Scope, resolve
from ..plans.plan import Plan
from .preview import make_plan


def check(context: Context, rules: Rules, scope: Scope) -> Plan:
    context.warn_if_recovery_is_due()
    request = resolve(context.repository, rules._replace(repeat=True), scope)
    return make_plan(context, request).plan
