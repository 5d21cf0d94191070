#!/bin/sh
# Audits the play from the day FROM up to, but not including, the day UNTIL.
# psql takes its connection from PGHOST, PGDATABASE and the other PG* variables.
set -eu

if [ $# -lt 3 ]; then
    echo "Usage: $0 FROM UNTIL NEW_FOLDER [AUDIT_OPTION...]" >&2
    exit 2
fi
from=$1 until=$2 out=$3
shift 3
here=$(dirname -- "$0")

# The folder must be new, so that an old list is never taken for this run's.
mkdir -- "$out"

# Export to files, not a pipe: if psql fails, the script stops before anything is audited.
# Both queries see one snapshot, and days begin in the zone that PGTZ names.
PGTZ=${PGTZ:-Asia/Kolkata} PGCLIENTENCODING=UTF8 psql -Xq --csv -v ON_ERROR_STOP=1 \
    -v from="$from" -v until="$until" -v seats="$out/seats.csv" -v payouts="$out/payouts.csv" \
    -c 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' \
    -c '\o :seats' -f "$here/seats.sql" -c '\o :payouts' -f "$here/payouts.sql"

status=0
rummy-referee audit "$out/seats.csv" "$out/payouts.csv" --config "$here/audit.toml" "$@" \
    --output "$out/findings.csv" --report "$out/report.html" \
    --refunds "$out/incomplete.csv" || status=$?

# 1 only means that not all were upheld. 2 means unreadable input, and 3 an unfinished audit.
if [ "$status" -gt 1 ]; then
    echo "The audit failed with status $status, so there is no refund list." >&2
    exit "$status"
fi
mv -- "$out/incomplete.csv" "$out/refunds.csv"
