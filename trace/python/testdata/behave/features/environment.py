import logging

from store import Store

unseen = []


def before_scenario(context, scenario):
    logging.info(
        "starting %s at %s",
        scenario.name,
        scenario,
    )
    context.store = Store()
    if "titled" in scenario.tags:
        unseen.append(scenario.name)
    if "choosy" in scenario.tags and scenario.name.startswith("Slow"):
        unseen.append("slow")
    if "tagged" in scenario.tags:
        unseen.extend(scenario.tags)
    if "cleaned" in scenario.tags:
        context.add_cleanup(unseen.clear)
    if "foreseen" in scenario.tags:
        unseen.append(len(scenario.steps))


def before_step(context, step):
    if "keyworded" in context.tags:
        unseen.append(step.keyword)


def after_scenario(context, scenario):
    if "audited" in scenario.tags:
        assert context.store.audit()
    if "watched" in scenario.tags:  # noqa: SIM102
        if context.store._notes == ["broken"]:
            raise AssertionError
    if "signed" in scenario.tags:
        unseen.append(scenario.name)
    if scenario.status == "failed":
        unseen.append(scenario.name)
