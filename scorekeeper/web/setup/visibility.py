"""Styles that hide each field while it does not apply, so that set-up needs no script for that."""

from scorekeeper.engine.rules.declaring import Switch, Term
from scorekeeper.engine.rules.settings import FOR_MONEY, SETTINGS, WITH_A_COUNTY
from scorekeeper.web.shared.house_rules import FIELDS
from scorekeeper.web.shared.questions import QUESTIONS


def hiding_rules() -> str:
    conditions = {field.name: field.when for field in FIELDS}
    conditions |= {"cash": FOR_MONEY, "county_word": WITH_A_COUNTY}
    conditions |= {f"about-{question.name}": question.when for question in QUESTIONS}
    selectors = [
        f'.setup:not(:has({", ".join(map(_holding, clause))})) [data-field="{name}"]'
        for name, when in conditions.items()
        for clause in when.clauses
    ]
    selectors += [
        f'[data-no-knock] [data-field="{field.name}"]' for field in FIELDS if field.prices_the_knock
    ]
    return f"{', '.join(selectors)} {{ display: none; }}"


def _holding(term: Term) -> str:
    name, value = term
    if value is False:
        # Without a placeholder there is no telling, and it is better to show too much.
        return f'[name="{name}"]:is(:placeholder-shown, [placeholder=""])'
    if value is not True:
        return f'[name="{name}"][value="{value}"]:checked'
    is_set = ":checked" if isinstance(SETTINGS[name], Switch) else ":not(:placeholder-shown)"
    return f'[name="{name}"]{is_set}'
