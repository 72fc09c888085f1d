"""Asking for passwords and codes, and showing those that are shown only once."""

import sys
from collections.abc import Sequence

import click

from stackproof.cli.failures import Failure
from stackproof.cli.printing import say


def ask_secret(prompt: str, *, twice: bool = False) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True))
    if line := sys.stdin.readline().rstrip("\r\n"):
        return line
    raise Failure(f"standard input holds no {prompt.lower()}")


def show_recovery_codes(codes: Sequence[str], *, err: bool = False) -> None:
    if codes:
        say("Keep these recovery codes. Each replaces a forgotten password once:", err=True)
    for code in codes:
        say(code, err=err)
