"""Shares a batch among workers, each a process with a sandbox of its own.

The command keeps all that there must be only one of: the ledger, the record, the user, the secrets
and the model. A worker asks it before a row's first input, so one that is cut off can do no harm.
"""
