#!/bin/sh
# Write .env, with a fresh random value for every secret that docker-compose.yml needs.
set -eu

if [ -e .env ]; then
    echo ".env exists. It holds the passwords of your databases, so it is left alone." >&2
    exit 1
fi

umask 077
for name in STACKPROOF_SECRETS REDIS_PASSWORD POSTGRES_PASSWORD \
    ACCOUNT_DB_PASSWORD REPLAY_DB_PASSWORD SCORING_DB_PASSWORD; do
    echo "$name=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"
done >.env
echo "Wrote .env. Keep a copy with your backups."
