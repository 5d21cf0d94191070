-- A CSV row for each seat of each Points deal that has no log. records.sql covers the rest.
-- Run it with: psql -Xq -v ON_ERROR_STOP=1 -v from=DATE -v until=DATE -f seats.sql
SET client_encoding = 'UTF8';
SET TIME ZONE 'Asia/Kolkata';  -- Days begin in this zone. Keep it the same in records.sql.

COPY (
    SELECT 'deal-' || d.id AS deal_id,
           to_json(d.ended_at) #>> '{}' AS at,  -- ISO 8601, as in records.sql.
           g.variant, g.point_value, g.rake_percent, d.wild_joker,
           count(*) OVER (PARTITION BY d.id) AS seat_count,
           s.player, s.result AS outcome, s.groups, s.points, s.amount
    FROM deals d
    JOIN games g ON g.id = d.game_id
    JOIN seats s ON s.deal_id = d.id
    WHERE g.variant = 'points' AND NOT d.has_log
      AND d.ended_at >= :'from' AND d.ended_at < :'until'
    ORDER BY d.id, s.seat_no
) TO STDOUT WITH (FORMAT csv, HEADER);
