"""What bddup asks of this process. Glue may change the environment, so it is read once."""

import os

_get = os.environ.get

STREAM = _get("BDDUP_STREAM", "")
PLAN = _get("BDDUP_PLAN", "")
# A file of step texts, if the glue is only to be loaded and matched against them.
SURVEY = _get("BDDUP_SURVEY", "")
PARENT = _get("BDDUP_PARENT", "")
VALUES = bool(_get("BDDUP_VALUES"))

ROOT = _get("BDDUP_ROOT", "")
API = _get("BDDUP_API", "")
GLUE = _get("BDDUP_GLUE", "")
# The folder for rewritten code, and a name for this version of the probe.
CODE_CACHE = _get("BDDUP_CODE_CACHE", "")
PROBE = os.path.basename(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
# Set if pytest's other tests are to be left out.
ONLY_SCENARIOS = bool(_get("BDDUP_ONLY_SCENARIOS"))
# A file that is to get pytest's name for each scenario.
NODE_IDS = _get("BDDUP_NODE_IDS", "")

MUTANTS = bool(_get("BDDUP_MUTANTS"))
MUTANT = _get("BDDUP_MUTANT", "")
REACHED = _get("BDDUP_REACHED", "")
JOBS = _get("BDDUP_JOBS", "")
