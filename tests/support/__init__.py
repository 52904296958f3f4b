from pathlib import Path

SUPPORT = Path(__file__).parent
ROOT = SUPPORT.parents[1]

# Seconds. A first run pulls the model and reads its examples, at 10 tokens a second on an old CPU.
MODEL_PATIENCE = 1800
