from pathlib import Path

SUPPORT = Path(__file__).parent
ROOT = SUPPORT.parents[1]
