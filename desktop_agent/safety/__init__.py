"""The confirmation layer: risk, rules, approval, secrets and stopping."""
