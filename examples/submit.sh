#!/bin/sh
# Signs up and submits a recorded run, with curl alone:  examples/submit.sh USERNAME PASSWORD [FILE]
# The name and password go into JSON as they are, so here they cannot hold " or \.
set -eu

api="${STACKPROOF_URL:-http://127.0.0.1:8000}/api/v1"
username="${1:?give a username}"
password="${2:?give a password}"
run="${3:-$(dirname "$0")/run.json}"

# Prints the answer, or else the server's reason for refusing.
call() {
  answer=$(curl --silent --show-error --fail-with-body "$@") || { echo "$answer" >&2; exit 1; }
  printf '%s\n' "$answer"
}

account=$(call "$api/accounts" --header 'Content-Type: application/json' \
  --data "{\"username\": \"$username\", \"password\": \"$password\", \"bot\": true}")
token=$(printf %s "$account" | sed 's/.*"token": *"\([^"]*\)".*/\1/')

call "$api/runs?wait=30" --header 'Content-Type: application/json' \
  --header "Authorization: Bearer $token" --data-binary "@$run"
