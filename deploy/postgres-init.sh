#!/bin/sh
# Run once by the postgres image, on an empty volume: a role and a database for each service,
# which the other services' roles cannot enter.
set -e

create() {
    psql --quiet --no-psqlrc --set ON_ERROR_STOP=1 --username postgres \
        --set name="$1" --set password="$2" <<'SQL'
CREATE ROLE :"name" LOGIN PASSWORD :'password';
CREATE DATABASE :"name" OWNER :"name";
REVOKE ALL ON DATABASE :"name" FROM PUBLIC;
SQL
}

create account "$ACCOUNT_DB_PASSWORD"
create replay "$REPLAY_DB_PASSWORD"
create scoring "$SCORING_DB_PASSWORD"
