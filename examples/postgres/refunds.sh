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
# Both queries see one snapshot, so a deal whose has_log changes meanwhile is exported once.
psql -XqAt -v ON_ERROR_STOP=1 -v from="$from" -v until="$until" \
    -v seats="$out/seats.csv" -v records="$out/records.jsonl" \
    -c 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' \
    -c '\o :seats' -f "$here/seats.sql" \
    -c '\o :records' -f "$here/records.sql" \
    -c 'COMMIT'

# audit takes an empty file for a failed export. Here it means no logged deal and no Pool game.
if [ -s "$out/records.jsonl" ]; then
    set -- "$out/records.jsonl" "$@"
fi

status=0
rummy-referee audit "$out/seats.csv" "$@" \
    --outcome won=winner --outcome lost=loser --outcome packed=drop \
    --outcome bad_declare=wrong_show --outcome timed_out=missed_turns \
    --output "$out/findings.csv" --report "$out/report.html" \
    --refunds "$out/incomplete.csv" || status=$?

# 1 only means that not all were upheld. 2 means unreadable input, and 3 an unfinished audit.
if [ "$status" -gt 1 ]; then
    echo "The audit failed with status $status, so there is no refund list." >&2
    exit "$status"
fi
mv -- "$out/incomplete.csv" "$out/refunds.csv"
